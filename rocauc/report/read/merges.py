"""Copy the value of a workbook's merged cell to all its rows and columns."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from rocauc.report.read.header import Header

Merge = tuple[tuple[int, int], tuple[int, int]]  # the row and column of two corners


def fill_merged_cells(
    rows: Iterable[list[Any]], merges: list[Merge], header: Header, first_column: int
) -> Iterator[list[Any]]:
    """Yield the rows below the header, with merged values in each requested column.

    A merge across both the label and a score is a section title or a footnote, so its
    value stays in its first column.
    """
    column_indices = header.column_indices
    indices = set(column_indices.values())
    is_preview = "label" not in column_indices
    title_indices = (
        indices if is_preview else {column_indices["label"], column_indices[0]}
    )
    merges_by_top_row: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
    for (top, left), (bottom, right) in merges:
        source = left - first_column
        targets = {i for i in indices if 0 <= source <= i <= right - first_column}
        if targets >= title_indices:
            targets &= {source}
        merges_by_top_row[top] += [(source, target, bottom) for target in targets]

    active: dict[int, tuple[Any, int]] = {}  # by column index: value and last row
    for row_index, row in islice(enumerate(rows), header.row_number, None):
        for source, target, bottom in merges_by_top_row.get(row_index, ()):
            active[target] = row[source], bottom
        for index, (value, bottom) in active.items():
            if row_index <= bottom:
                row[index] = value
        yield row
