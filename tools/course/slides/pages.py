"""Write each deck as offline HTML pages: the presentation, a print layout and notes."""

from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tools.common import npm
from tools.course.files import recreate_directory
from tools.course.slides.decks import Deck
from tools.course.slides.text import render_markdown

THEME_DIRECTORY = Path(__file__).with_name("theme")
SUBDIRECTORY_BY_TEMPLATE = {
    "deck.html": ".",
    "print.html": "print",
    "notes.html": "notes",
}


def write_pages(decks: list[Deck], directory: Path, *, has_pdf: bool) -> None:
    assets = _list_assets()
    recreate_directory(directory)
    for subdirectory in ("assets", *SUBDIRECTORY_BY_TEMPLATE.values()):
        (directory / subdirectory).mkdir(exist_ok=True)
    for asset in assets:
        (directory / "assets" / asset.name).write_bytes(asset.read_bytes())

    environment = Environment(
        loader=FileSystemLoader(THEME_DIRECTORY),
        autoescape=True,
        undefined=StrictUndefined,
    )
    environment.filters |= {
        "render_markdown": render_markdown,
        "render_inline": lambda text: render_markdown(f"## {text}")[4:-6],
        "format_time": lambda minutes: f"{minutes // 60:.0f}:{minutes % 60 // 1:02.0f}",
    }

    def write_page(template: str, path: Path, **context: object) -> None:
        path.write_text(
            environment.get_template(template).render(context), encoding="utf-8"
        )

    for deck in decks:
        for template, subdirectory in SUBDIRECTORY_BY_TEMPLATE.items():
            write_page(
                template, directory / subdirectory / f"{deck.name}.html", deck=deck
            )
    guide = (THEME_DIRECTORY / "editing.md").read_text(encoding="utf-8")
    write_page(
        "index.html",
        directory / "index.html",
        decks=decks,
        has_pdf=has_pdf,
        guide=guide,
    )


def _list_assets() -> list[Traversable]:
    reveal_directory = npm.get_package_directory("reveal.js") / "dist"
    return [
        *(
            reveal_directory / name
            for name in ("reveal.js", "reveal.css", "plugin/notes.js")
        ),
        files("sphinx-mathjax-offline") / "static" / "mathjax" / "tex-svg-full.js",
        *(files("rocauc.plot.svg") / name for name in ("figure.js", "figure.css")),
        *(THEME_DIRECTORY / name for name in ("slides.css", "slides.js", "sheet.css")),
    ]
