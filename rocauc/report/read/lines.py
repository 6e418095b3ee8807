"""Split lines of text into cells, with NumPy's `loadtxt`."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain, islice, repeat
from typing import Any

import numpy as np

from rocauc.report.read import limits
from rocauc.report.read.cells import MAX_EXACT_INTEGER

_load_text = partial(np.loadtxt, quotechar='"', comments=None, ndmin=1)


def split_block(
    lines: list[str],
    separator: str,
    width: int,
    text_indices: list[int],
    float_indices: set[int],
) -> dict[int, Any]:
    """Return columns by index: lists of text, and arrays of floats.

    Raise ValueError unless each line is one row of `width` cells and no float is rounded.
    """
    text, line_count = "".join(lines), len(lines)
    if (stripped := _build_padding_stripper(separator)(text)) != text:
        lines = stripped.split("\n")[:line_count]
    dtypes = dict.fromkeys(text_indices, "O") | dict.fromkeys(float_indices, "f8")
    # The zero-length string type discards the other columns.
    dtype = [(str(index), dtypes.get(index, "U0")) for index in range(width)]
    # An unclosed quote consumes the extra line at the end, which changes the row count.
    rows: Any = _load_text([*lines, lines[0]], dtype, delimiter=separator)[:-1]
    if len(rows) != line_count:
        raise ValueError("a quoted cell spans several lines")
    columns = {index: rows[str(index)] for index in dtypes}
    if any((abs(columns[index]) >= MAX_EXACT_INTEGER).any() for index in float_indices):
        raise ValueError("float64 may have rounded a large integer")
    return columns | {index: columns[index].tolist() for index in text_indices}


def iterate_rows(
    lines: Iterable[str], separator: str, next_lines: Iterable[str] = ()
) -> Iterator[list[str]]:
    """Yield rows of any length. A quoted cell may continue into `next_lines`."""
    strip_padding = _build_padding_stripper(separator)
    for line in (lines := map(strip_padding, lines)):
        if '"' not in line:  # nothing to parse
            yield line.rstrip("\n").split(separator) if line.strip() else []
        else:
            remaining_lines = chain([line], lines, map(strip_padding, next_lines))
            row_lines = islice(
                _pad_if_truncated(remaining_lines), limits.MAX_LINES_PER_ROW
            )
            yield _load_text(
                row_lines, object, delimiter=separator, max_rows=1
            ).tolist()


def _pad_if_truncated(lines: Iterable[str]) -> Iterator[str]:
    """Yield `lines` up to the size limit for a row, and from there only empty lines.

    An unclosed quote thus reaches the line limit, where RowValidator reports its row
    number, without loading the rest of the file.
    """
    total_length = 0
    for line in lines:
        yield line
        total_length += len(line)
        if total_length > limits.MAX_LINE_BYTES:
            yield from repeat("\n")


@cache
def _build_padding_stripper(separator: str) -> Callable[[str], str]:
    """Return a function that removes spaces that would be empty cells or hide a quote."""
    if separator == " ":
        return partial(re.compile(r"(?m) (?:(?<![^ \n] ) *| *$)").sub, "")
    return partial(re.compile(rf' (?<![^{separator}\n] ) *(?=")').sub, "")
