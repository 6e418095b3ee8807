"""Update the spreadsheet of marks, preserving the instructor's edits.

A hidden sheet records the values last written to each entry's row. A cell with any other
value is an override. Rows are located by entry number and columns by heading, so both
may be sorted, moved and inserted.
"""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, cast

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import coordinate_to_tuple
from openpyxl.worksheet.datavalidation import DataValidation

from tools.course.assignments.assignment import Assignment
from tools.course.files import CourseFileError
from tools.course.grading.entries import (
    COMMENT_COLUMN,
    ENTRY_COLUMN,
    FILE_COLUMN,
    ID_COLUMN,
    NAME_COLUMN,
    NOTES_COLUMN,
    TOTAL_COLUMN,
    Entry,
    check_student_id,
    format_cell_text,
    is_number,
)
from tools.course.grading.submissions import Submission, is_same_id
from tools.course.grading.workbook import (
    BACKUP_DIRECTORY,
    read_cached_values,
    save_workbook,
)

MARKS_SHEET, RECORDS_SHEET = "Marks", "Last run"
COLUMN_WIDTHS = {
    ENTRY_COLUMN: 7,
    ID_COLUMN: 14,
    NAME_COLUMN: 22,
    TOTAL_COLUMN: 8,
    COMMENT_COLUMN: 30,
    NOTES_COLUMN: 70,
    FILE_COLUMN: 40,
}
INPUT_FILL = PatternFill("solid", fgColor="FFF8DC")
MAX_MARKS_SUFFIX = re.compile(r"\s*\(of [\d.]+\)$")
TOTAL_FORMULA_PATTERN = re.compile(r'=IF\(COUNT\(([^()]*)\)=\d+,SUM\(\1\),""\)')


@dataclass
class Record:
    """An entry's state. The field names are the JSON keys in saved spreadsheets."""

    written: dict[str, Any] = field(default_factory=dict)
    digest: str = ""
    typed: dict[str, str] = field(default_factory=dict)
    digest_when_typed: str = ""


class Spreadsheet:
    def __init__(self, path: Path, assignment: Assignment) -> None:
        self.path, self.assignment = path, assignment
        self.max_marks = assignment.marks | {
            TOTAL_COLUMN: sum(assignment.marks.values())
        }
        if reserved_names := assignment.marks.keys() & COLUMN_WIDTHS.keys():
            raise SystemExit(
                f"The spreadsheet reserves the column '{min(reserved_names)}'. "
                f"Rename that part of {assignment.name}."
            )
        self.workbook = _open_workbook(path)
        self.sheet = self.workbook[MARKS_SHEET]
        self.records = {
            cast(int, number): Record(**json.loads(str(text)))
            for number, text in self.workbook[RECORDS_SHEET].iter_rows(values_only=True)
        }
        self.cached_values = read_cached_values(path)
        self.warnings: list[str] = []  # about the columns, for the instructor
        self.columns = self._find_columns()
        self.rows = self._find_rows() if self.records else {}
        self._check_parts()
        self._add_missing_columns()

    def update_entries(self, submissions: list[Submission]) -> list[Entry]:
        numbers = self._match_entries(submissions)
        for number in self.rows.keys() - set(numbers):
            note = "Its file was removed. Delete this row if it should not count."
            self._write_values(number, {NOTES_COLUMN: note})
        for number, submission in zip(numbers, submissions):
            self._write_results(number, submission)
        for number in self.rows:
            if not self._is_overridden(number, TOTAL_COLUMN):
                self._write_total_formula(number)
        entries = [
            Entry(number, submission, self._read_row(number))
            for number, submission in zip(numbers, submissions)
        ]
        for entry in entries:
            notes = entry.submission.notes
            notes[:0] = check_student_id(entry, entries)
            notes += self._check_overrides(entry.number, entry.submission.digest)
            self._write_values(entry.number, {NOTES_COLUMN: " ".join(notes)[:2000]})
        return entries

    def save(self) -> None:
        for row, (number, record) in enumerate(self.records.items(), start=1):
            self.workbook[RECORDS_SHEET].cell(row, 1, number)
            self.workbook[RECORDS_SHEET].cell(row, 2, json.dumps(asdict(record)))
        totals = {
            self._get_cell(number, TOTAL_COLUMN).coordinate: self._compute_total(number)
            for number in self.rows
            if not self._is_overridden(number, TOTAL_COLUMN)
        }
        # Cached results of the instructor's formulas are stale if any input changed.
        cached_values = {} if self._has_changed(totals) else self.cached_values
        cached_values[MARKS_SHEET] = cached_values.get(MARKS_SHEET, {}) | totals
        save_workbook(self.workbook, self.path, cached_values)

    def _has_changed(self, totals: dict[str, float | None]) -> bool:
        """Whether any value but a note differs from the one in the saved file."""
        values: dict[str, object] = {
            cell.coordinate: cell.value
            for row in self.sheet.iter_rows(min_row=2)
            for cell in row
            if cell.data_type not in ("f", "e")
            and cell.column != self.columns[NOTES_COLUMN]
        }
        saved_values = self.cached_values.get(MARKS_SHEET, {})
        return any(
            format_cell_text(value) != format_cell_text(saved_values.get(coordinate))
            for coordinate, value in (values | totals).items()
        )

    def _find_rows(self) -> dict[int, int]:
        entry_numbers = {str(number): number for number in self.records}
        rows: dict[int, int] = {}
        for row in range(2, self.sheet.max_row + 1):
            cell = self.sheet.cell(row, self.columns[ENTRY_COLUMN])
            number = entry_numbers.get(str(cell.value).strip().removesuffix(".0"))
            if number in rows:
                raise CourseFileError(
                    self.path,
                    f"Rows {rows[number]} and {row} are both entry {number}. "
                    f"Clear the '{ENTRY_COLUMN}' cell of one.",
                )
            if number:
                rows[number] = row
        return rows

    def _find_columns(self) -> dict[str, int]:
        columns = {
            MAX_MARKS_SUFFIX.sub("", str(cell.value).strip()): cell.column
            for cell in reversed(self.sheet[1])  # the first duplicate takes precedence
            if cell.value is not None
        }
        if self.records and ENTRY_COLUMN not in columns:
            raise CourseFileError(
                self.path, f"Row 1 must hold the headings, including '{ENTRY_COLUMN}'."
            )
        return columns

    def _check_parts(self) -> None:
        """Reject a possibly renamed part, and warn of an added or removed one."""
        if not self.rows:
            return
        missing_parts = [p for p in self.assignment.marks if p not in self.columns]
        orphaned_parts = self._find_orphaned_parts()
        if missing_parts and orphaned_parts:
            old_names, new_names = (
                "', '".join(parts) for parts in (orphaned_parts, missing_parts)
            )
            raise CourseFileError(
                self.path,
                f"It has marks under '{old_names}', which {self.assignment.name} does not "
                f"have, and no column '{new_names}'. Nothing was changed. For a renamed "
                "part, type the assignment's name for it over the heading. For a new "
                "part, type its name in row 1 of an empty column. Then mark again.",
            )
        self.warnings += [
            f"Added the column '{name}'. A total is blank until every part has a mark."
            for name in missing_parts
        ]
        self.warnings += [
            f"Totals omit the column '{name}', which is not in {self.assignment.name}."
            for name in orphaned_parts
        ]

    def _find_orphaned_parts(self) -> list[str]:
        """Return the headings of former parts that still hold the instructor's marks."""
        summed_columns = {
            coordinate_to_tuple(coordinate)[1]
            for number in (self.rows if TOTAL_COLUMN in self.columns else ())
            if (
                match := TOTAL_FORMULA_PATTERN.fullmatch(
                    str(self._get_cell(number, TOTAL_COLUMN).value)
                )
            )
            for coordinate in re.findall(r"[A-Z]+\d+", match[1])
        }
        return [
            name
            for name, column in self.columns.items()
            if name not in {*self.max_marks, *COLUMN_WIDTHS}
            and (
                column in summed_columns
                or MAX_MARKS_SUFFIX.search(
                    str(self.sheet.cell(1, column).value).strip()
                )
            )
            and any(self._is_overridden(number, name) for number in self.rows)
        ]

    def _add_missing_columns(self) -> None:
        marks = self.assignment.marks
        for name in (
            ENTRY_COLUMN,
            ID_COLUMN,
            NAME_COLUMN,
            *marks,
            TOTAL_COLUMN,
            COMMENT_COLUMN,
            NOTES_COLUMN,
            FILE_COLUMN,
        ):
            if name not in self.columns:
                self.columns[name] = self.sheet.max_column + 1 if self.columns else 1
                self._add_column(name, self.columns[name])
            if name in self.max_marks:
                heading = f"{name}\n(of {self.max_marks[name]:g})"
                self.sheet.cell(1, self.columns[name], heading)

    def _add_column(self, name: str, column: int) -> None:
        heading = self.sheet.cell(1, column, name)
        heading.font, heading.alignment = Font(bold=True), Alignment(wrap_text=True)
        letter = heading.column_letter
        self.sheet.column_dimensions[letter].width = COLUMN_WIDTHS.get(
            name, len(name) + 3
        )
        if maximum := self.assignment.marks.get(name):
            validation = DataValidation(
                "decimal", "0", f"{maximum:g}", showErrorMessage=True
            )
            validation.error = f"Type a mark from 0 to {maximum:g}."
            validation.add(f"{letter}2:{letter}10000")
            self.sheet.add_data_validation(validation)

    def _match_entries(self, submissions: list[Submission]) -> list[int]:
        """Return each submission's entry number, never that of another student."""

        def get_id(number: int) -> str:
            return format_cell_text(self._get_cell(number, ID_COLUMN).value)

        def is_same_file(number: int, submission: Submission) -> bool:
            record = self.records[number]
            is_anonymous = not record.written[ID_COLUMN] and not (
                submission.student_id and get_id(number)
            )
            return record.written[FILE_COLUMN] == submission.file and (
                is_anonymous or is_same_student(number, submission)
            )

        def is_same_student(number: int, submission: Submission) -> bool:
            record = self.records[number]
            return record.digest == submission.digest or any(
                is_same_id(old_id, submission.student_id)
                for old_id in (record.written[ID_COLUMN], get_id(number))
            )

        numbers: dict[int, int] = {}
        unmatched_numbers = list(self.rows)
        for is_match in (is_same_file, is_same_student):
            for index, submission in enumerate(submissions):
                matches = [
                    number
                    for number in unmatched_numbers
                    if is_match(number, submission)
                ]
                if matches and index not in numbers:
                    numbers[index] = matches[0]
                    unmatched_numbers.remove(matches[0])
        return [numbers.get(i) or self._add_row() for i in range(len(submissions))]

    def _add_row(self) -> int:
        number = max(self.records, default=0) + 1
        self.records[number] = Record()
        used_rows = (
            row
            for row, values in enumerate(self.sheet.values, start=1)
            if any(value is not None for value in values)
        )
        self.rows[number] = max(used_rows) + 1
        self._get_cell(number, ENTRY_COLUMN).value = number
        return number

    def _write_results(self, number: int, submission: Submission) -> None:
        marks = {
            result.question.name: result.marks for result in submission.function_results
        }
        values = {q.name: marks.get(q.name) for q in self.assignment.questions}
        texts = {
            ID_COLUMN: submission.student_id,
            NAME_COLUMN: submission.name,
            FILE_COLUMN: submission.file,
        }
        self._write_values(number, values | texts)
        # With the text format, a typed id keeps its leading zeros.
        self._get_cell(number, ID_COLUMN).number_format = "@"
        for name in (*(part.name for part in self.assignment.rubric), COMMENT_COLUMN):
            if (cell := self._get_cell(number, name)).fill.fill_type is None:
                cell.fill = INPUT_FILL

    def _write_total_formula(self, number: int) -> None:
        # Blank until every part has a mark, so a missing mark is not counted as 0.
        parts = [
            self._get_cell(number, name).coordinate for name in self.assignment.marks
        ]
        references = ",".join(parts)
        formula = f'=IF(COUNT({references})={len(parts)},SUM({references}),"")'
        self._get_cell(number, TOTAL_COLUMN).value = formula

    def _compute_total(self, number: int) -> float | None:
        """Return the result of the formula that ``_write_total_formula`` writes."""
        marks = [self._get_cell(number, name).value for name in self.assignment.marks]
        return round(sum(marks), 10) if all(map(is_number, marks)) else None

    def _read_row(self, number: int) -> dict[str, Any]:
        row = {name: self._get_cell(number, name).value for name in self.columns}
        if not self._is_overridden(number, TOTAL_COLUMN):
            row[TOTAL_COLUMN] = self._compute_total(number)
        return row

    def _check_overrides(self, number: int, digest: str) -> list[str]:
        record, notes, overrides = self.records[number], [], {}
        for name, maximum in self.max_marks.items():
            if self._is_overridden(number, name):
                overrides[name] = str(value := self._get_cell(number, name).value)
                if not (is_number(value) and 0 <= value <= maximum):
                    notes.append(f"{name} must be a number from 0 to {maximum:g}.")
        # Compare only the values, since a part may have been renamed.
        if list(overrides.values()) != list(record.typed.values()):
            record.digest_when_typed = record.digest
        record.typed, record.digest = overrides, digest
        if overrides and record.digest_when_typed != digest:
            notes.append("The file has changed since you typed its marks.")
        return notes

    def _get_cell(self, number: int, name: str) -> Any:
        return self.sheet.cell(self.rows[number], self.columns[name])

    def _is_overridden(self, number: int, name: str) -> bool:
        value = self._get_cell(number, name).value
        if name == TOTAL_COLUMN and TOTAL_FORMULA_PATTERN.fullmatch(str(value)):
            return False
        return value not in (None, "", self.records[number].written.get(name))

    def _write_values(self, number: int, values: dict[str, Any]) -> None:
        written = self.records[number].written
        for name, value in values.items():
            cell = self._get_cell(number, name)
            if not self._is_overridden(number, name):
                _set_cell_value(cell, value)
            elif name in self.assignment.marks:
                continue
            elif name == NOTES_COLUMN and value not in ("", written.get(name)):
                _set_cell_value(cell, f"{cell.value} Since then: {value}")
            written[name] = value


def _set_cell_value(cell: Any, value: Any) -> None:
    cell.value = None if value == "" else value
    if value and isinstance(value, str):  # never a formula or a number
        cell.data_type, cell.number_format, cell.quotePrefix = "s", "@", True


def _open_workbook(path: Path) -> Workbook:
    if not path.exists():
        workbook = Workbook()
        (sheet,) = workbook.worksheets
        sheet.title, sheet.freeze_panes = MARKS_SHEET, "D2"
        sheet.row_dimensions[1].height = 32
        workbook.create_sheet(RECORDS_SHEET).sheet_state = "hidden"
        return workbook
    try:
        workbook = load_workbook(path, rich_text=True)
        workbook[MARKS_SHEET], workbook[RECORDS_SHEET]  # KeyError if one is missing
    except Exception as error:
        raise CourseFileError(
            path,
            f"It was not modified: expected a workbook with the sheets '{MARKS_SHEET}' and "
            f"'{RECORDS_SHEET}' ({error}). Restore a backup from '{BACKUP_DIRECTORY}', or "
            "move the file to start a new one.",
        ) from error
    return workbook
