"""Parse a numeric column, whose cells must all use one notation."""

import math
from array import array
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from rocauc._types import Array
from rocauc.report._dataset import Column
from rocauc.report._errors import InputError
from rocauc.report._text import quote_text
from rocauc.report.read.cells import (
    MAX_EXACT_INTEGER,
    ParsedNumber,
    format_cell,
    parse_number,
)

LocatedCell = tuple[int, Any]  # a row number and a cell
SAMPLE_CELL_COUNT = 100  # parsed one by one, to detect the column's notation


class NumericColumn:
    """Collects numbers. `decimal_mark` is the user's option; `separator` is the file's."""

    def __init__(
        self, name: str, decimal_mark: str | None, separator: str | None
    ) -> None:
        self.name, self.decimal_mark, self.separator = name, decimal_mark, separator
        self.quoted_name = quote_text(name)
        self.floats = array("d")
        self.float32_count = 0  # of the values that came from float32 arrays
        self.large_integers: dict[int, int] = {}  # by index; a float would round them
        self.censored_cells: dict[ParsedNumber, LocatedCell] = {}  # such as <0.01
        self.na_replacements: dict[str, str] = {}  # each missing value seen, to "nan"
        self.notations: set[str] = set()
        self.observed_marks: set[str] = set()
        # By mark: the first cell in which it may separate thousands.
        self.ambiguous_cells: dict[str, LocatedCell] = {}
        self.has_thousands_separator = False  # unambiguously, in any cell
        # By mark: the indices of the ambiguous cells, and their values as thousands.
        self.alternative_values = {mark: (array("q"), array("d")) for mark in ".,"}
        self.slow_batch_count = 0

    @property
    def is_plain_decimal(self) -> bool:
        """Whether every cell so far is a plain decimal, which `loadtxt` can parse."""
        if (
            self.notations != {"plain"}
            or self.na_replacements
            or self.slow_batch_count > 1
        ):
            return False
        expected_mark = self.decimal_mark or ("." if self.separator == "," else "")
        return (self.observed_marks or {expected_mark}) == {"."}

    def add(self, cells: Sequence[Any], row_numbers: Sequence[int]) -> None:
        self._add_cells(cells, row_numbers)

    def _add_cells(self, cells: Sequence[Any], row_numbers: Sequence[int]) -> None:
        """Parse `cells` in one NumPy call where that is safe, and otherwise one by one."""
        if isinstance(cells, np.ndarray):
            return self._add_array(cells)
        if not self.floats and len(cells) > SAMPLE_CELL_COUNT:
            self._add_cells(cells[:SAMPLE_CELL_COUNT], row_numbers)
            cells = cells[SAMPLE_CELL_COUNT:]
            row_numbers = row_numbers[SAMPLE_CELL_COUNT:]
        if (bulk_cells := self._prepare_bulk_cells(cells)) is not None:
            with suppress(ValueError, OverflowError):
                values = np.array(bulk_cells, dtype=float)
                if not (abs(values) >= MAX_EXACT_INTEGER).any():
                    return self.floats.frombytes(values.tobytes())
        self.slow_batch_count += 1
        for located_cell in zip(row_numbers, cells):
            self.floats.append(self._parse_cell(located_cell))

    def _add_array(self, values: Array) -> None:
        """Add numbers that the reader has parsed, and that float64 holds exactly."""
        if values.dtype == np.float32:
            self.float32_count += len(values)
        if not self.observed_marks and (values % 1 > 0).any():
            self.observed_marks.add(".")
        self.floats.frombytes(values.astype(float, copy=False).tobytes())

    def _prepare_bulk_cells(self, cells: Sequence[Any]) -> Sequence[Any] | None:
        """Return `cells` for NumPy to parse, or None if they may use a new notation."""
        if self.notations != {"plain"}:
            return None
        if self.separator is None:  # a workbook, or a table in memory
            return cells if set(map(type, cells)) <= {float, int} else None
        if self.na_replacements:
            cells = list(map(self.na_replacements.get, cells, cells))
        text = "".join(cells)
        if not text.isascii() or any(c in text for c in {*"_.,"} - self.observed_marks):
            return None  # NumPy would read 1_25 as 125
        return [cell.replace(",", ".") for cell in cells] if "," in text else cells

    def _parse_cell(self, located_cell: LocatedCell) -> float:
        try:
            number = parse_number(cell := located_cell[1], self.decimal_mark)
        except ValueError:
            advice = "Correct it, or empty the cell and use --drop-missing."
            raise self._build_cell_error(
                located_cell, "is not a finite number", advice
            ) from None
        if number is None:
            if isinstance(cell, str):
                self.na_replacements[cell] = "nan"
            return math.nan

        self.notations.add(number.notation)
        # Where commas separate the cells, 1.234 has a decimal point.
        if number.is_ambiguous and (number.decimal_mark, self.separator) != (".", ","):
            self._record_ambiguous(number, located_cell)
        elif number.decimal_mark:
            self.observed_marks.add(number.decimal_mark)
            self.has_thousands_separator |= number.has_thousands_separator
        if len(self.notations) > 1 or len(self.observed_marks) > 1:
            reason = "is not written like the column's other numbers"
            raise self._build_cell_error(
                located_cell, reason, "Write them all in one way."
            )
        if number.inequality:
            self.censored_cells.setdefault(number, located_cell)
            return -math.inf if number.inequality in "<≤" else math.inf  # a placeholder
        if isinstance(number.value, int) and abs(number.value) >= MAX_EXACT_INTEGER:
            self.large_integers[len(self.floats)] = number.value
            return 0.0
        return float(number.value)

    def _record_ambiguous(
        self, number: ParsedNumber, located_cell: LocatedCell
    ) -> None:
        """Store the other value of a cell such as 1,234, for `finish` to choose."""
        self.ambiguous_cells.setdefault(number.decimal_mark, located_cell)
        if number.decimal_mark not in self.observed_marks and not number.inequality:
            indices, values = self.alternative_values[number.decimal_mark]
            indices.append(len(self.floats))
            values.append(
                _parse_as_thousands(located_cell[1], number.decimal_mark).value
            )

    def _resolve_ambiguous(self, mark: str) -> None:
        """Read `mark` as the separator of thousands, if another cell uses it so."""
        if not self.has_thousands_separator:
            raise self._build_cell_error(
                self.ambiguous_cells[mark],
                "could have a decimal mark or a separator of thousands",
                "Set --decimal to point or comma, whichever is the decimal mark.",
            )
        for index, value in zip(*self.alternative_values[mark]):
            self.floats[index] = value
        for number in list(self.censored_cells):
            if number.is_ambiguous and number.decimal_mark == mark:
                located_cell = self.censored_cells.pop(number)
                resolved = _parse_as_thousands(located_cell[1], mark)
                self.censored_cells.setdefault(resolved, located_cell)

    def finish(self) -> Column:
        """Return the column, with NaN for missing values. Large integers stay exact."""
        for mark in sorted(self.ambiguous_cells.keys() - self.observed_marks):
            self._resolve_ambiguous(mark)
        values: Array = np.frombuffer(self.floats, dtype=float)
        if self.float32_count == len(values):
            values = values.astype(np.float32)  # so a threshold compares as in NumPy
        if self.large_integers:
            values = values.astype(object)
            values[list(self.large_integers)] = list(self.large_integers.values())
        unit = "%" if "percent" in self.notations else ""
        return Column(self.name, values, unit, self._substitute_censored(values))

    def _substitute_censored(self, values: Array) -> dict[float, str]:
        """Replace each side's censored results with one value just beyond the limit."""
        spellings = {}
        for sign, symbols, direction in (1, "<≤", "below"), (-1, ">≥", "above"):
            candidates = [n for n in self.censored_cells if n.inequality in symbols]
            if not candidates:
                continue
            innermost = max(
                candidates,
                key=lambda number: (sign * number.value, number.inequality in "≤≥"),
            )
            substitute, placeholder = float(innermost.value), -sign * math.inf
            if innermost.inequality in "<>":
                substitute = math.nextafter(substitute, placeholder)
            others = values[(values != placeholder) & (values == values)]  # NaN != NaN
            if (sign * others <= sign * substitute).any():
                raise self._build_cell_error(
                    self.censored_cells[innermost],
                    f"cannot be ranked against the column's other values {direction} "
                    "that limit",
                    "Write those in the same way, or replace the limits with numbers.",
                )
            values[values == placeholder] = substitute
            spellings[substitute] = format_cell(self.censored_cells[innermost][1])
        return spellings

    def _build_cell_error(
        self, located_cell: LocatedCell, reason: str, advice: str
    ) -> InputError:
        row_number, cell = located_cell
        location = f"Row {row_number} of {self.quoted_name}"
        text = quote_text(format_cell(cell))
        return InputError(f"{location} holds {text}, which {reason}.", advice)


def _parse_as_thousands(cell: Any, thousands_separator: str) -> ParsedNumber:
    number = parse_number(cell, "." if thousands_separator == "," else ",")
    assert number is not None  # the cell is a number under either decimal mark
    return number
