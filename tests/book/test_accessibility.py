"""Check each kind of page with axe-core, and use it by keyboard alone.

test_analysing.py checks the analyse page, in which it has already loaded Python.
"""

import re

import pytest
from playwright.sync_api import expect

from rocauc import datasets
from rocauc.report import report
from tests.book.accessibility import (
    HAS_VISIBLE_FOCUS,
    assert_no_violations,
    tab_to_element,
)

TIMEOUT_MS = 300_000  # for a page to load on a busy machine
DESKTOP_VIEWPORT = {"width": 1280, "height": 800}
PHONE_VIEWPORT = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def shared_page(browser):
    with browser.new_page(reduced_motion="reduce") as page:
        page.set_default_timeout(TIMEOUT_MS)
        yield page


@pytest.fixture
def page(shared_page):
    shared_page.set_viewport_size(DESKTOP_VIEWPORT)
    return shared_page


def test_chapter_has_no_violations(page, url):
    page.set_viewport_size(PHONE_VIEWPORT)
    page.goto(f"{url}book/04-ties.html")
    page.locator(".exercise[data-kind=code]").first.scroll_into_view_if_needed()
    page.locator(".cm-content").first.wait_for()
    assert_no_violations(page)


def test_report_has_no_violations(page):
    result = report(
        datasets.example_file(), label="outcome", positive="yes", scores="model_a"
    )
    page.set_viewport_size(PHONE_VIEWPORT)
    page.goto("about:blank")
    page.set_content(result.to_html())
    assert_no_violations(page)


def test_keyboard_operates_chapter_controls(page, url):
    page.goto(f"{url}book/04-ties.html")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to main")).to_be_in_viewport()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator("main :focus")).to_have_count(1)

    tab_to_element(page, ".fold > summary").press("Enter")
    assert page.evaluate(HAS_VISIBLE_FOCUS)
    expect(page.locator(".fold[open]")).to_have_count(1)

    slider = tab_to_element(page, ".rocauc-figure input")
    initial_value = slider.input_value()
    slider.press("Home" if initial_value != "0" else "End")
    expect(slider).not_to_have_value(initial_value)

    tab_to_element(page, ".cm-content").press("Escape")
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_text("Run")
    assert page.evaluate(HAS_VISIBLE_FOCUS)


def test_keyboard_operates_phone_navigation(page, url):
    page.set_viewport_size(PHONE_VIEWPORT)
    page.goto(f"{url}book/04-ties.html")
    for toggle in ".primary-toggle", ".secondary-toggle":
        tab_to_element(page, toggle).press("Enter")
        expect(tab_to_element(page, "dialog a.internal")).to_be_in_viewport()
        page.keyboard.press("Escape")
        expect(page.locator(f"{toggle}:focus")).to_have_count(1)


def test_search_by_keyboard_has_no_violations(page, url):
    page.goto(f"{url}book/04-ties.html")
    tab_to_element(page, ".search-button-field").press("Enter")
    expect(page.locator("dialog input")).to_be_focused()
    page.keyboard.type("ties\n")
    page.locator("#section-results a").first.wait_for()
    assert_no_violations(page)
    tab_to_element(page, "#section-results a").press("Enter")
    expect(page).to_have_url(re.compile("/book/"))
