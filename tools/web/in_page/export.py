"""Export a report from the page, where a canvas rasterizes the figures.

python-docx needs lxml, which has no Pyodide wheel on PyPI. In place of the Word document,
the page gives HTML that pastes into Word.
"""

import io
from base64 import b64decode, b64encode
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from rocauc.report import Report
from rocauc.report.export import build_manuscript, render_files
from rocauc.report.export.clipboard import embed_images, render_html, render_plain_text
from rocauc.report.export.manuscript import Manuscript
from rocauc.report.export.png import convert_to_pixels, record_dpi

from .table import analyze_table, catch_input_errors

FORMAT_NAMES = {
    "svg": "SVG",
    "png": "PNG",
    "csv": "CSV",
    "tex": "LaTeX",
    "html": "HTML",
}
MEDIA_TYPES = {
    "SVG": "image/svg+xml",
    "PNG": "image/png",
    "CSV": "text/csv",
    "LaTeX": "application/x-tex",
    "HTML": "text/html",
}


def _list_files(manuscript: Manuscript) -> list[dict[str, Any]]:
    rows: list[tuple[str, Any, tuple[str, str]]]
    rows = [("Whole manuscript", None, ("html", "tex"))]
    rows += [
        (f"Figure {number}. {figure.title}", figure, ("svg", "png"))
        for number, figure in enumerate(manuscript.figures, 1)
    ]
    rows += [
        (f"Table {number}. {table.caption}", table, ("csv", "tex"))
        for number, table in enumerate(manuscript.tables, 1)
    ]
    return [
        {
            "title": title,
            "files": [
                {"name": manuscript.get_file_name(item, s), "format": FORMAT_NAMES[s]}
                for s in suffixes
            ],
        }
        for title, item, suffixes in rows
    ]


@catch_input_errors
def prepare_export(**options: Any) -> dict[str, Any]:
    return create_draft(analyze_table(**options))


def create_draft(report: Report) -> dict[str, Any]:
    """Return everything but the PNG files, and the `figures` to make them from."""
    manuscript = build_manuscript(report._analysis, report._option_names)
    files = render_files(manuscript, ("svg", "csv", "tex"))
    characters = (c for c in manuscript.figure_characters if not c.isascii())
    return {
        "figures": [
            {
                "name": manuscript.get_file_name(figure, "png"),
                "svg": figure.drawing.svg,
                "width": convert_to_pixels(figure.drawing.width_mm),
                "height": convert_to_pixels(figure.drawing.height_mm),
            }
            for figure in manuscript.figures
        ],
        "characters": "".join(sorted(characters)),
        "downloads": _list_files(manuscript),
        "files": {name: b64encode(data).decode() for name, data in files.items()},
        "html": render_html(manuscript),
        "html_name": manuscript.get_file_name(None, "html"),
        "archive_name": manuscript.get_file_name(None, "zip"),
        "text": render_plain_text(manuscript),
    }


def finish_export(draft: dict[str, Any], images: dict[str, str]) -> dict[str, Any]:
    """Complete `draft` with `images`: the canvas's PNG of each figure, in base64."""
    pngs = {name: record_dpi(b64decode(image)) for name, image in images.items()}
    html = embed_images(draft["html"], pngs)
    files = {name: b64decode(data) for name, data in draft["files"].items()}
    files |= pngs | {draft["html_name"]: html.encode()}
    with ZipFile(buffer := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return {
        "files": [
            file
            | {
                "title": row["title"],
                "type": MEDIA_TYPES[file["format"]],
                "base64": b64encode(files[file["name"]]).decode(),
            }
            for row in draft["downloads"]
            for file in row["files"]
        ],
        "archive": {
            "name": draft["archive_name"],
            "type": "application/zip",
            "base64": b64encode(buffer.getvalue()).decode(),
        },
        "html": html,
        "text": draft["text"],
    }
