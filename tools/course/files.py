"""Paths and file access for the instructor's directory and the output directory."""

import shutil
from pathlib import Path

from tools.common.paths import BUILD_DIRECTORY, ROOT

COURSE_DIRECTORY = ROOT / "course"
OUTPUT_DIRECTORY = BUILD_DIRECTORY / "course"


class CourseFileError(SystemExit):
    """An error in one of the instructor's files. It exits without a traceback."""

    def __init__(
        self, path: Path, message: str, line_number: int | None = None
    ) -> None:
        location = f":{line_number}" if line_number else ""
        super().__init__(f"{shorten_path(path)}{location}: {message}")


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line_number = error.object.count(b"\n", 0, error.start) + 1
        raise CourseFileError(path, "Save this file as UTF-8.", line_number) from error


def recreate_directory(directory: Path) -> Path:
    """Empty or create `directory`, so that no stale output can be handed out."""
    if directory.exists():
        shutil.rmtree(directory)
    directory.mkdir(parents=True)
    return directory


def get_submission_directory(course_directory: Path, assignment_name: str) -> Path:
    return course_directory / "handed-in" / assignment_name


def shorten_path(path: Path) -> Path:
    """Return `path` relative to the working directory, if it is inside it."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
