"""Detect figure text that is too small, overlaps or is clipped, in a browser."""

from pathlib import Path

from playwright.sync_api import Page, ViewportSize

from rocauc.plot.svg import PHONE_HEIGHT

DESKTOP_VIEWPORT: ViewportSize = {"width": 1280, "height": 900}
PHONE_VIEWPORT: ViewportSize = {"width": 375, "height": 667}
MIN_FONT_SIZE = 12  # pixels
SCRIPT_PATH = Path(__file__).with_suffix(".js")

# The body has the width of the book's text column in both viewports.
PAGE_TEMPLATE = """<!doctype html><html data-theme="{theme}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<body style="margin: 0 auto; padding: 0 28px; max-width: 740px; font-family: sans-serif;
--pst-color-background: #121212; background: {background}">{html}"""


def load_figures(page: Page, html: str, theme: str = "light") -> None:
    """Replace the content of `page` with `html`, laid out as in the book."""
    background = "#121212" if theme == "dark" else "white"
    page.set_content(
        PAGE_TEMPLATE.format(theme=theme, background=background, html=html)
    )


def find_legibility_errors(page: Page) -> list[str]:
    """Check the figures of `page` at every combination of their range inputs."""
    errors: list[str] = page.evaluate(
        SCRIPT_PATH.read_text(encoding="utf-8"),
        {"minFontSize": MIN_FONT_SIZE, "maxPhoneHeight": PHONE_HEIGHT},
    )
    return errors
