"""One row of the spreadsheet of marks: its fixed columns, its values and its id."""

from dataclasses import dataclass
from typing import Any

from tools.course.grading.submissions import (
    Submission,
    is_same_id,
    remove_control_characters,
)

ENTRY_COLUMN = "Entry"
ID_COLUMN = "Student id"
NAME_COLUMN = "Name"
TOTAL_COLUMN = "Total"
COMMENT_COLUMN = "Comment"
NOTES_COLUMN = "To check"
FILE_COLUMN = "File"


@dataclass(frozen=True)
class Entry:
    """A submission and its row's values by heading, with the total computed."""

    number: int
    submission: Submission
    row: dict[str, Any]

    @property
    def student_id(self) -> str:
        """The id in the spreadsheet, which the instructor may have typed."""
        return format_cell_text(self.row[ID_COLUMN])

    @property
    def student_name(self) -> str:
        return format_cell_text(self.row[NAME_COLUMN])


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def format_cell_text(value: object) -> str:
    """Return a cell's value as text. A spreadsheet may store the id 42 as 42.0."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else remove_control_characters(str(value)).strip()


def check_student_id(entry: Entry, entries: list[Entry]) -> list[str]:
    """Return notes on an id that is missing, numeric, or shared with another entry."""
    if not entry.student_id:
        return [f"It has no student id. Type it under '{ID_COLUMN}'."]
    notes = [
        f"Same id as {other.submission.file}: only one should count."
        for other in entries
        if other is not entry and is_same_id(entry.student_id, other.student_id)
    ]
    if is_number(entry.row[ID_COLUMN]):
        notes.append("Its id is stored as a number, without leading zeros. Retype it.")
    return notes
