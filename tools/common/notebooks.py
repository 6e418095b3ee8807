"""List and read the notebooks of the book and of the assignments."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from tools.common.paths import BOOK_DIRECTORY, ROOT

BOOK_NOTEBOOKS = sorted(BOOK_DIRECTORY.glob("*.ipynb"))
ASSIGNMENT_NOTEBOOKS = sorted(
    (ROOT / "tools" / "course" / "assignments").glob("*.ipynb")
)
ALL_NOTEBOOKS = BOOK_NOTEBOOKS + ASSIGNMENT_NOTEBOOKS


def read_notebook(path: Path) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    return notebook


def get_outputs(cell: NotebookNode, mime_type: str) -> list[str]:
    """Return the stored outputs of `cell` that have the type `mime_type`."""
    bundles = (output.get("data", {}) for output in cell.get("outputs", ()))
    return [bundle[mime_type] for bundle in bundles if mime_type in bundle]
