"""Print the rendered book to PDF, in editions with and without solutions."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment, FileSystemLoader
from playwright.sync_api import Browser
from pypdf import PdfReader

from tools.common.paths import BOOK_DIRECTORY
from tools.pdf.chapters import read_chapters

TEMPLATE_DIRECTORIES = Path(__file__).parent, BOOK_DIRECTORY / "_static"
# File name of each edition, and whether it includes the solutions.
EDITIONS = {"roc-and-auc.pdf": True, "roc-and-auc-no-solutions.pdf": False}


def print_editions(
    site_directory: Path, output_directory: Path, browser: Browser
) -> None:
    for filename, include_solutions in EDITIONS.items():
        print_book(
            browser,
            site_directory,
            output_directory / filename,
            include_solutions=include_solutions,
        )


def print_book(
    browser: Browser,
    site_directory: Path,
    output_path: Path,
    *,
    include_solutions: bool = True,
    page_names: Sequence[str] = (),
) -> None:
    """Print the pages in `page_names` to `output_path`, or all pages if it is empty."""
    site_directory = site_directory.resolve()
    environment = Environment(
        loader=FileSystemLoader(TEMPLATE_DIRECTORIES), autoescape=True
    )
    html = environment.get_template("book.html").render(
        chapters=read_chapters(site_directory, include_solutions, page_names),
        static_url=(site_directory / "_static").as_uri(),
        include_solutions=include_solutions,
    )
    with TemporaryDirectory() as directory, browser.new_page() as page:
        html_path = Path(directory, "book.html")
        html_path.write_text(html, encoding="utf-8")
        page.emulate_media(media="print")
        page.goto(html_path.as_uri(), timeout=0)
        page.evaluate("prepareLayout()")
        if page.evaluate("isJapaneseFontMissing()"):
            print(
                f"In {output_path.name}, Japanese words print as boxes. Install a "
                "Japanese font, such as Noto Sans CJK, and print it again."
            )
        # The DOM does not expose page numbers, so read them from a first pass.
        first_pass = page.pdf(prefer_css_page_size=True)
        page.evaluate("setContentsPageNumbers", _read_destination_pages(first_pass))
        page.pdf(
            path=output_path,
            prefer_css_page_size=True,
            print_background=True,
            outline=True,
            tagged=True,
        )


def _read_destination_pages(pdf: bytes) -> dict[str, int]:
    """Return the one-based page number of each link target in `pdf`."""
    reader = PdfReader(BytesIO(pdf))
    return {
        name.lstrip("/"): page_index + 1
        for name, destination in reader.named_destinations.items()
        if (page_index := reader.get_destination_page_number(destination)) is not None
    }
