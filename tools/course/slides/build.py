"""Build the instructor's decks."""

from functools import partial
from pathlib import Path

from playwright.sync_api import Browser

from tools.course.copies import update_copies
from tools.course.migration import list_released_originals
from tools.course.printing import print_page
from tools.course.slides.decks import ORIGINALS_DIRECTORY, read_decks
from tools.course.slides.pages import write_pages
from tools.course.slides.readability import find_readability_problems


def build_slides(
    course_directory: Path, output_directory: Path, browser: Browser | None
) -> None:
    """Build the decks in ``course_directory/slides``. Write nothing if one has an error."""
    paths = update_copies(
        ORIGINALS_DIRECTORY,
        course_directory / "slides",
        partial(list_released_originals, "slides"),
    )
    decks = read_decks(paths)
    directory = output_directory / "slides"
    write_pages(decks, directory, has_pdf=browser is not None)
    warnings = [warning for deck in decks for warning in deck.warnings]
    if browser:
        with browser.new_page() as page:
            for deck in decks:
                html_path = directory / "print" / f"{deck.name}.html"
                pdf_path = directory / f"{deck.name}.pdf"
                print_page(page, html_path, pdf_path, background=True)
                warnings += find_readability_problems(page)
    for warning in dict.fromkeys(warnings):
        print(warning)
