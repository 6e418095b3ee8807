"""Fixtures that build the book, serve it under a sub-path, and open browser pages."""

import json
import os
import threading
from dataclasses import dataclass
from pathlib import Path

import pytest
from filelock import FileLock

from tools.common.book_build import build_book
from tools.common.server import SiteServer


@dataclass(frozen=True)
class BuildResult:
    site_directory: Path
    warnings: list[str]


@pytest.fixture(scope="session")
def build_result(tmp_path_factory):
    """One build, shared by all xdist workers."""
    directory = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        directory = directory.parent
    warnings_path = directory / "warnings.json"
    with FileLock(directory / "build.lock"):
        if not warnings_path.exists():
            warnings_path.write_text(json.dumps(build_book(directory)))
    warnings = json.loads(warnings_path.read_text())
    return BuildResult(directory / "_build" / "html", warnings)


@pytest.fixture(scope="session")
def site(build_result):
    """The directory of the built site."""
    return build_result.site_directory


@pytest.fixture(scope="session")
def url(site):
    """The base URL of the served site, with a trailing slash."""
    with SiteServer(site.parent, 0) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"{server.url}{site.name}/"
        server.shutdown()


@pytest.fixture(scope="module")  # reused, because cached scripts load much faster
def phone_page(browser):
    with browser.new_page(
        viewport={"width": 360, "height": 740}, has_touch=True
    ) as page:
        yield page


@pytest.fixture(scope="module")
def no_script_page(browser):
    """A page with JavaScript disabled, which loads much faster."""
    with browser.new_page(java_script_enabled=False) as page:
        yield page
