"""Print a deck or a worksheet to PDF in Chromium."""

from pathlib import Path

from playwright.sync_api import Page


def open_page(page: Page, html_path: Path) -> None:
    """Load `html_path`, and wait until MathJax has typeset it."""
    page.goto(html_path.resolve().as_uri())
    page.evaluate("window.MathJax?.startup.promise")


def print_page(
    page: Page, html_path: Path, pdf_path: Path, *, background: bool = False
) -> None:
    open_page(page, html_path)
    page.pdf(path=pdf_path, prefer_css_page_size=True, print_background=background)
