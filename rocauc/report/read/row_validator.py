"""Validate the rows of a text table, so that no row is lost and no column shifted."""

import re
from collections.abc import Iterable, Iterator, Sequence

from rocauc.report._errors import InputError
from rocauc.report._text import quote_text
from rocauc.report.read.cells import is_missing_value, is_number, normalize_label
from rocauc.report.read.header import Header, Rows
from rocauc.report.read.limits import MAX_LINES_PER_ROW, check_column_count

ID_COLUMN_PATTERN = re.compile(
    r"id\b|\bn[or]\b|num|name|case|patient|subject|sample|record|row|index|#"
)


def _is_named_role(role: str | int) -> bool:
    """In a preview, every role is an index."""
    return isinstance(role, str)


class RowValidator:
    """Checks each row against the structure that the first rows of the file show."""

    def __init__(self, header: Header, sample_rows: Rows, separator: str) -> None:
        self._sample_rows = sample_rows[header.row_number :]
        rows = [
            row for row in self._sample_rows if any(row) and "\n" not in "".join(row)
        ]
        self.separator = separator
        self.header = self._shift_for_row_names(header, rows)
        self.labels = self.header.collect_labels(rows)
        self.short_row_numbers: list[int] = []
        width = len(self.header.cells)
        self.is_mostly_full = sum(len(row) >= width for row in rows) > 0.75 * len(rows)
        may_be_short = separator != " " and not self.is_mostly_full
        last_index = max(self.header.column_indices.values())
        self.min_width = last_index + 1 if may_be_short else width
        """A row of fewer cells has to be padded, noted or rejected."""
        self.first_row_by_width: dict[int, int] = {}
        """For rows that are not blank. A short row counts as the header's width."""

    def record_width(self, width: int, row_number: int) -> None:
        width = max(width, len(self.header.cells))
        if width not in self.first_row_by_width:
            check_column_count(width)
            self.first_row_by_width[width] = row_number
            self.check_surplus_fields(self._sample_rows)

    def check_surplus_fields(self, rows: Iterable[Sequence[str]]) -> None:
        """Reject a row with more fields than one of `rows` that ends in an empty cell.

        Empty surplus fields are usually trailing separators. But if the last column
        can be empty, an unquoted separator may have pushed it past the header.
        """
        header_width = len(self.header.cells)
        max_width = max(self.first_row_by_width, default=0)
        if max_width <= header_width:
            return
        last_index = max(self.header.column_indices.values())
        for row in rows:
            if not last_index < len(row) < max_width or not "".join(row).strip():
                continue
            if not "".join(row[header_width - 1 :]).strip():
                width = max(len(row), header_width)
                first_rows = self.first_row_by_width.items()
                raise self._build_long_row_error(
                    min(n for w, n in first_rows if w > width)
                )

    def _build_long_row_error(self, row_number: int) -> InputError:
        return InputError(
            f"Row {row_number} has more cells than the header.",
            "Put quotation marks round any value that holds "
            f"{quote_text(self.separator)}, delete any spare one at the end of the row, "
            "and give every column a name.",
        )

    def _shift_for_row_names(self, header: Header, rows: Rows) -> Header:
        """Shift `header` by one column if the rows start with R's unnamed row names."""
        if set(map(len, rows)) != {len(header.cells) + 1}:
            return header
        column_indices = {
            role: index + 1 for role, index in header.column_indices.items()
        }
        shifted = header._replace(
            cells=["", *header.cells],
            headings=["", *header.headings],
            column_indices=column_indices,
        )

        def has_plausible_labels(candidate: Header) -> bool:
            # A preview has no label column, nor has a table with a column per class.
            if "label" not in candidate.column_indices:
                return candidate is shifted and any(row[-1].strip() for row in rows)
            labels = candidate.collect_labels(rows)
            return 1 <= sum(not is_missing_value(label) for label in labels) <= 3

        def contains_ids(index: int) -> bool:
            cells = {row[index] for row in rows}
            has_fractions = any(is_number(c) and not c.strip().isdigit() for c in cells)
            return len(cells) == len(rows) and not has_fractions

        first_heading = header.cells[0].casefold()
        has_id_heading = ID_COLUMN_PATTERN.search(first_heading) and not contains_ids(1)
        if not contains_ids(0) or has_id_heading or not has_plausible_labels(shifted):
            return header
        # An empty last cell may be a spare separator, and a comma may be a decimal mark.
        if not any(row[-1].strip() for row in rows) or (
            self.separator == "," and has_plausible_labels(header)
        ):
            raise InputError(
                "Every row has one cell more than the header, so it is not clear which "
                "name goes with which column.",
                "Give every column a name, a first one of row names too; or put "
                f"quotation marks round any value that holds {quote_text(self.separator)}.",
            )
        return shifted

    def check_unclosed_quote(self, row: list[str], row_number: int) -> None:
        """Raise if a quoted cell spans lines that look like further cases."""
        lines = self.separator.join(row).split("\n")
        if len(lines) > MAX_LINES_PER_ROW or self._contains_cases(lines, row_number):
            raise InputError(
                f"Row {row_number} opens a quotation mark, so the rows below it would be "
                "read as one cell.",
                "Delete that mark, or close it in the same row.",
            )

    def _contains_cases(self, lines: list[str], row_number: int) -> bool:
        if len(lines) == 1 or not any(map(_is_named_role, self.header.column_indices)):
            return False
        if row_number <= self.header.row_number:
            return any(map(self._is_case_line, lines))
        # One case is the row's own. Spaces give no way to count the cells.
        return self.separator == " " or sum(map(self._is_case_line, lines)) > 1

    def _is_case_line(self, line: str) -> bool:
        cells = line.split(None if self.separator == " " else self.separator)
        if "label" not in self.header.column_indices:
            indices = self.header.column_indices.values()
            return any(is_number(cells[i]) for i in indices if i < len(cells)) and (
                len(cells) == len(self.header.cells)
            )
        label_index = self.header.column_indices["label"]
        score_index = self.header.column_indices[0]
        if len(cells) <= max(label_index, score_index):
            return False
        score = cells[score_index]
        if not is_number(score) and not is_missing_value(normalize_label(score)):
            return False
        if normalize_label(cells[label_index]) in self.labels:
            return True
        return len(self.labels) < 2 and len(cells) == len(self.header.cells)

    def pad_rows(
        self, rows: list[list[str]], first_row_number: int
    ) -> Iterator[list[str]]:
        """Pad short rows with empty cells. Reject long rows and unclosed quotes."""
        width = len(self.header.cells)
        for row_number, row in enumerate(rows, start=first_row_number):
            if "\n" in (text := "".join(row)):
                self.check_unclosed_quote(row, row_number)
            if text.strip():
                self.record_width(len(row), row_number)
            if len(row) > width and "".join(row[width:]).strip():
                raise self._build_long_row_error(row_number)
            if len(row) < width and text.strip():
                if self.separator == " ":
                    raise InputError(
                        f"Row {row_number} has fewer cells than the header, and spaces "
                        "do not show which is missing.",
                        "Write NA in each empty cell.",
                    )
                if self.is_mostly_full and len(self.short_row_numbers) < 5:
                    self.short_row_numbers.append(row_number)
            yield row + [""] * (width - len(row)) if len(row) < width else row
