"""Find the slides that overflow, or whose text is too small to project."""

from playwright.sync_api import Page

from tools.course.slides.pages import THEME_DIRECTORY

# In pixels, on a slide that is 720 px tall: 18 and 15 points on a 7.5 inch slide.
MIN_TEXT_SIZE, MIN_LABEL_SIZE = 24, 20


def find_readability_problems(page: Page) -> list[str]:
    """Return a message, with its file and line, for each problem on the open page."""
    script = (THEME_DIRECTORY / "readability.js").read_text(encoding="utf-8")
    return list(page.evaluate(script, [MIN_TEXT_SIZE, MIN_LABEL_SIZE]))
