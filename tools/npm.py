"""Run the command of a pinned npm package. Biome gets the repository's scripts.

python -m tools.npm biome check --write
"""

import argparse

from tools.common.npm import run_package_command
from tools.common.paths import ROOT

LINTED_DIRECTORIES = ROOT / "tools", ROOT / "rocauc"


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.npm", description=__doc__)
    parser.add_argument("package", help="a package of tools/web/package.json")
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    paths = LINTED_DIRECTORIES if options.package == "biome" else ()
    run_package_command(options.package, *options.arguments, *paths)


if __name__ == "__main__":
    main()
