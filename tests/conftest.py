"""The `browser` fixture and marker, shared by all tests."""

import os

import pytest

from tools.common.browser import (
    BROWSER_NOT_FOUND_MESSAGE,
    find_chromium,
    launch_chromium,
)


@pytest.hookimpl(tryfirst=True)  # before `-m` deselects tests
def pytest_collection_modifyitems(items):
    """Mark each test that uses `browser`, directly or through another fixture."""
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):  # nbval's items have none
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="module")  # Playwright's event loop must not outlive its tests
def browser():
    if find_chromium() is None and not os.environ.get("CI"):
        pytest.skip(BROWSER_NOT_FOUND_MESSAGE)
    with launch_chromium() as browser:
        yield browser
