"""Build the student version of each assignment from the instructor's copy."""

from pathlib import Path

import nbformat

from tools.course.assignments.source import load_assignment
from tools.course.copies import copy_missing_originals
from tools.course.files import get_submission_directory, recreate_directory

ORIGINALS_DIRECTORY = Path(__file__).parent


def prepare_sources(course_directory: Path) -> list[Path]:
    """Copy any missing assignment, and list the instructor's source notebooks.

    Even an unedited copy is never updated. Students may already have it, and marking
    depends on its hidden tests, its rubric and its text.
    """
    return copy_missing_originals(
        ORIGINALS_DIRECTORY, course_directory / "assignments", ".ipynb"
    )


def build_assignments(course_directory: Path, output_directory: Path) -> list[Path]:
    """Write the student versions, and return their paths."""
    assignments = [load_assignment(path) for path in prepare_sources(course_directory)]
    directory = recreate_directory(output_directory / "assignments")
    for assignment in assignments:
        nbformat.write(
            assignment.create_student_version(), directory / f"{assignment.name}.ipynb"
        )
        get_submission_directory(course_directory, assignment.name).mkdir(
            parents=True, exist_ok=True
        )
    return sorted(directory.iterdir())
