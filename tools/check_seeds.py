"""Run a notebook with other random seeds, and report the assertions that fail.

python -m tools.check_seeds book/12-intervals.ipynb 50
"""

import argparse
import sys
from pathlib import Path

from tools.checks.rerun import find_seed_errors
from tools.common.notebooks import read_notebook


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.check_seeds", description=__doc__)
    parser.add_argument("notebook", type=Path)
    parser.add_argument("seed_count", type=int, help="number of other seeds to try")
    options = parser.parse_args()
    cells = read_notebook(options.notebook).cells
    errors = [
        error
        for seed_offset in range(1, options.seed_count + 1)
        for error in find_seed_errors(cells, seed_offset)
    ]
    print(*errors, f"{len(errors)} of {options.seed_count} other seeds fail.", sep="\n")
    sys.exit(bool(errors))


if __name__ == "__main__":
    main()
