"""Print both editions of the built book to _build, for `make pdf`."""

from tools.common.browser import launch_chromium
from tools.common.paths import BUILD_DIRECTORY, SITE_DIRECTORY
from tools.pdf import EDITIONS, print_editions

if __name__ == "__main__":
    with launch_chromium() as browser:
        print_editions(SITE_DIRECTORY, BUILD_DIRECTORY, browser)
    print("The PDFs are", " and ".join(f"_build/{name}" for name in EDITIONS) + ".")
