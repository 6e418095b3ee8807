"""Launch a headless Chromium, for the PDFs and the browser tests."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

EXECUTABLE_NAMES = (
    "chromium-headless-shell",  # has no browser UI, so it opens a page in less time
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
)
BROWSER_NOT_FOUND_MESSAGE = (
    "No Chromium, Chrome or Edge was found. Install one, or set CHROMIUM to its path."
)

# On Windows and macOS, browsers are installed outside PATH.
WINDOWS_DIRECTORY_VARIABLES = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
WINDOWS_EXECUTABLES = (
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
MACOS_DIRECTORIES = ("/Applications", "~/Applications")
MACOS_APPLICATIONS = ("Google Chrome", "Chromium", "Microsoft Edge")


def find_chromium() -> str | None:
    """Return `$CHROMIUM` if it is set, or else the path of an installed browser."""
    paths = map(shutil.which, (*EXECUTABLE_NAMES, *_iter_default_install_paths()))
    return os.environ.get("CHROMIUM") or next(filter(None, paths), None)


def _iter_default_install_paths() -> Iterator[str]:
    for executable in WINDOWS_EXECUTABLES:
        for variable in WINDOWS_DIRECTORY_VARIABLES:
            if directory := os.environ.get(variable):
                yield str(Path(directory, executable))
    for name in MACOS_APPLICATIONS:
        for directory in MACOS_DIRECTORIES:
            yield os.path.expanduser(f"{directory}/{name}.app/Contents/MacOS/{name}")


@contextmanager
def launch_chromium() -> Iterator[Browser]:
    """Yield a headless browser. Raise `SystemExit` if none is installed."""
    if (path := find_chromium()) is None:
        raise SystemExit(BROWSER_NOT_FOUND_MESSAGE)
    if (executable := shutil.which(path)) is None:
        raise SystemExit(
            f"CHROMIUM is {path}, which is not an executable. Correct or unset it."
        )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
        try:
            yield browser
        finally:
            browser.close()
