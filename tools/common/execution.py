"""Execute notebook cells in this process and in any order, without a kernel."""

import ast
import io
import tempfile
import warnings
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stdout
from dataclasses import dataclass
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
from nbformat import NotebookNode

from tools.common.cells import describe_cell, is_code


@dataclass(frozen=True)
class CellOutput:
    text: str
    figure_checksums: list[int]


class CellDependency(NamedTuple):
    """A global variable that one cell assigned and another read."""

    name: str
    writer_index: int
    reader_index: int


class TrackingNamespace(dict[str, Any]):
    """Globals that record which cells assign and read each name."""

    def __init__(self) -> None:
        super().__init__(__name__="__main__")
        self.cell_index = 0
        self.writer_indices: dict[str, list[int]] = defaultdict(list)
        self.dependencies: set[CellDependency] = set()

    def __setitem__(self, name: str, value: Any) -> None:
        self.writer_indices[name].append(self.cell_index)
        super().__setitem__(name, value)

    def __getitem__(self, name: str) -> Any:
        value = super().__getitem__(name)
        indices = self.writer_indices.get(name)
        if indices and indices[-1] != self.cell_index:
            self.dependencies.add(CellDependency(name, indices[-1], self.cell_index))
        return value


class CellExecutionError(Exception):
    """A cell raised an exception. The message identifies the cell."""


class NotebookRunner:
    """Execute a notebook's cells in one shared namespace."""

    def __init__(self, cells: list[NotebookNode]) -> None:
        self.cells = cells
        self.namespace = TrackingNamespace()

    def run_all(self) -> dict[int, CellOutput]:
        """Run the code cells in order, and return their outputs by cell index."""
        return {
            index: self.run_cell(index)
            for index, cell in enumerate(self.cells)
            if is_code(cell)
        }

    def run_cell(self, index: int) -> CellOutput:
        self.namespace.cell_index = index
        try:
            return execute_source(self.cells[index].source, self.namespace)
        except Exception as error:
            location = describe_cell(self.cells, index)
            raise CellExecutionError(f"{location}: {error!r}") from error


def execute_source(source: str, namespace: dict[str, Any]) -> CellOutput:
    """Execute `source` as Jupyter does: display its last expression and its plots."""
    module = ast.parse(source)
    last_expression = None
    if isinstance(last_statement := module.body[-1], ast.Expr):
        last_expression = ast.Expression(last_statement.value)
        module.body.pop()
    value: Any = None
    with redirect_stdout(io.StringIO()) as stdout, _use_headless_backend():
        exec(compile(module, "<cell>", "exec"), namespace)
        if last_expression:
            value = eval(compile(last_expression, "<cell>", "eval"), namespace)
        if value is not None and not source.rstrip().endswith(";"):
            print(repr(value))
        checksums = [_compute_pixel_checksum(number) for number in plt.get_fignums()]
    if hasattr(value, "_repr_html_"):
        checksums.append(zlib.crc32((value._repr_html_() or "").encode()))
    return CellOutput(stdout.getvalue(), checksums)


@contextmanager
def enter_temporary_directory() -> Iterator[None]:
    """Change to an empty temporary directory, for cells that write files."""
    with tempfile.TemporaryDirectory() as directory, chdir(directory):
        yield


@contextmanager
def _use_headless_backend() -> Iterator[None]:
    plt.switch_backend("agg")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
        try:
            yield
        finally:
            plt.close("all")


def _compute_pixel_checksum(figure_number: int) -> int:
    pixels = io.BytesIO()
    plt.figure(figure_number).savefig(pixels, format="raw", dpi=50)
    return zlib.crc32(pixels.getvalue())
