"""Mark the submissions of each assignment, and write the spreadsheet and feedback."""

import argparse
import io
import sys
from pathlib import Path

from tools.course.assignments.assignment import Assignment
from tools.course.assignments.build import prepare_sources
from tools.course.assignments.source import load_assignment
from tools.course.files import (
    COURSE_DIRECTORY,
    OUTPUT_DIRECTORY,
    get_submission_directory,
    shorten_path,
)
from tools.course.grading import feedback
from tools.course.grading.entries import NOTES_COLUMN
from tools.course.grading.spreadsheet import Spreadsheet
from tools.course.grading.submissions import list_files, mark_submissions


def mark_course(
    course_directory: Path, output_directory: Path, assignment_name: str | None = None
) -> None:
    sources = {path.stem: path for path in prepare_sources(course_directory)}
    if assignment_name and assignment_name not in sources:
        raise SystemExit(
            f"No assignment is named {assignment_name}. Use {' or '.join(sources)}."
        )
    submission_directories = {
        name: get_submission_directory(course_directory, name) for name in sources
    }
    for directory in submission_directories.values():
        directory.mkdir(parents=True, exist_ok=True)
    directory_list = " or ".join(
        str(shorten_path(directory)) for directory in submission_directories.values()
    )
    for path in list_files(get_submission_directory(course_directory, "")):
        if not any(map(path.is_relative_to, submission_directories.values())):
            print(f"Not marked: {shorten_path(path)}. Move it into {directory_list}.")
    names = [
        name
        for name in sources
        if list_files(submission_directories[name])
        and (not assignment_name or name == assignment_name)
    ]
    if not names:
        raise SystemExit(
            f"There is nothing to mark. Put the notebooks in {directory_list}."
        )
    for name in names:
        _mark_assignment(
            load_assignment(sources[name]),
            course_directory,
            output_directory / "marks" / name,
        )


def _mark_assignment(
    assignment: Assignment, course_directory: Path, output_directory: Path
) -> None:
    path = course_directory / "marks" / f"{assignment.name}.xlsx"
    Spreadsheet(path, assignment)  # validate it before the slow marking step
    submissions = []
    print(f"Marking {assignment.name} ", end="", flush=True)
    for submission in mark_submissions(
        assignment, get_submission_directory(course_directory, assignment.name)
    ):
        submissions.append(submission)
        print(".", end="", flush=True)
    spreadsheet = Spreadsheet(path, assignment)
    entries = spreadsheet.update_entries(submissions)
    spreadsheet.save()
    feedback.write_feedback(assignment, entries, output_directory)

    marked_count = sum(bool(submission.function_results) for submission in submissions)
    print(f"\nMarked {marked_count} of {len(submissions)} files.")
    for warning in spreadsheet.warnings:
        print(warning)
    for entry in entries:
        function_notes = {
            note
            for result in entry.submission.function_results
            for note in result.notes
        }
        if notes := [
            note for note in entry.submission.notes if note not in function_notes
        ]:
            print(f"  Entry {entry.number}, {entry.submission.file}:", *notes)
    if noted_count := sum(bool(submission.notes) for submission in submissions):
        print(
            f"Read the column '{NOTES_COLUMN}', which has notes on {noted_count} of them."
        )
    print(f"\nMarks            {shorten_path(path)}")
    print(f"Written answers  {shorten_path(output_directory / 'written.html')}")
    print(f"Feedback         {shorten_path(output_directory / 'feedback')}\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m tools.course.marks",
        description="Mark the notebooks in course/handed-in.",
    )
    parser.add_argument("assignment", nargs="?", help="mark only this assignment")
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name may not be encodable
        sys.stdout.reconfigure(errors="replace")
    mark_course(COURSE_DIRECTORY, OUTPUT_DIRECTORY, parser.parse_args().assignment)
