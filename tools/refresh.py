"""Re-run notebooks and store their outputs, without metadata that varies by run."""

import argparse
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from tools.common.cells import get_tag
from tools.common.notebooks import ALL_NOTEBOOKS, read_notebook

NOTEBOOK_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
HIGH_DPI_OPTION = "--InlineBackend.figure_formats=retina"


def refresh_notebook(path: Path) -> None:
    notebook = read_notebook(path)
    NotebookClient(
        notebook,
        record_timing=False,
        coalesce_streams=True,
        extra_arguments=[HIGH_DPI_OPTION],
    ).execute(cwd=path.parent)  # as in JupyterLab, so that book/matplotlibrc applies
    notebook.metadata = NOTEBOOK_METADATA
    for cell in notebook.cells:
        cell.metadata = _build_cell_metadata(cell)
    nbformat.write(notebook, path)


def _build_cell_metadata(cell: NotebookNode) -> dict[str, Any]:
    """Keep the tags of `cell`, and collapse a check cell in JupyterLab."""
    metadata = {"tags": cell.metadata.tags} if get_tag(cell) else {}
    if get_tag(cell) == "check":
        metadata["jupyter"] = {"source_hidden": True}
    return metadata


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.refresh", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: all")
    for path in parser.parse_args().notebooks or ALL_NOTEBOOKS:
        print(path.name, flush=True)
        refresh_notebook(path)


if __name__ == "__main__":
    main()
