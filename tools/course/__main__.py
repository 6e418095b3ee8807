"""Build everything that an instructor needs, and list the outputs."""

import argparse
import secrets
from collections.abc import Callable, Collection
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Browser
from playwright.sync_api import Error as BrowserError

from tools import pdf
from tools.common.book_build import build_book
from tools.common.browser import launch_chromium
from tools.common.paths import ROOT, SITE_DIRECTORY
from tools.course.assignments.build import build_assignments
from tools.course.bundle import build_bundle
from tools.course.files import (
    COURSE_DIRECTORY,
    OUTPUT_DIRECTORY,
    CourseFileError,
    read_text,
    shorten_path,
)
from tools.course.paper.build import build_paper
from tools.course.slides.build import build_slides

PARTS = ("assignments", "paper", "slides", "book")
OUTPUT_DESCRIPTIONS = {
    "slides": "a deck for each meeting, with speaker's notes",
    "paper/handouts": "worksheets and exams",
    "paper/keys": "their answers",
    "assignments": "the student versions",
    "*.zip": "for students: the module, chapters and assignments",
    "*.pdf": "the book",
}
SOURCE_DESCRIPTIONS = {
    "slides": "the decks, as text",
    "paper": "the worksheets and exams, as text",
    "assignments": "questions, solutions and hidden tests",
    "handed-in/*": "put the students' notebooks here, and run make marks",
}


def build_course(
    course_directory: Path,
    output_directory: Path,
    seed: int | None,
    parts: Collection[str] = PARTS,
) -> None:
    """Build each of `parts`. A part that fails does not stop the others."""
    output_directory.mkdir(parents=True, exist_ok=True)
    failures, browser, browser_message = [], None, ""
    with ExitStack() as stack:
        try:
            browser = stack.enter_context(launch_chromium())
        except (SystemExit, BrowserError) as error:
            browser_message = f"\nNo PDF was made. {error}"
        builders: dict[str, Callable[[], object]] = {
            "assignments": lambda: build_bundle(
                output_directory, build_assignments(course_directory, output_directory)
            ),
            "paper": lambda: build_paper(
                course_directory,
                output_directory,
                read_or_create_seed(course_directory) if seed is None else seed,
                browser,
            ),
            "slides": lambda: build_slides(course_directory, output_directory, browser),
        }
        if browser:
            builders["book"] = lambda: _print_book(output_directory, browser)
        for part in (part for part in builders if part in parts):
            print(f"Building the {part}", flush=True)
            try:
                builders[part]()
                continue
            except (SystemExit, BrowserError) as error:
                reason = str(error)
            except OSError as error:
                reason = f"{error}. If that file is open, close it and try again."
            failures.append(f"Could not build the {part}.\n{reason}")
            print(failures[-1], flush=True)  # the other parts can take minutes
    _print_paths("Built, and replaced each time", output_directory, OUTPUT_DESCRIPTIONS)
    _print_paths(
        "Yours to edit; an edited file is never replaced",
        course_directory,
        SOURCE_DESCRIPTIONS,
    )
    print(browser_message)
    if failures:
        raise SystemExit("\n".join(failures))


def read_or_create_seed(course_directory: Path) -> int:
    """Return the course's random seed. A fixed default would let anyone build the key."""
    path = course_directory / "seed.txt"
    if not path.exists():
        course_directory.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{secrets.randbelow(10**9)}\n", encoding="utf-8")
        print(f"Drew a new seed for the papers, and saved it in {shorten_path(path)}.")
    try:
        return int(read_text(path))
    except ValueError:
        raise CourseFileError(
            path, "The seed must be an integer. Correct it, or delete the file."
        ) from None


def _print_book(output_directory: Path, browser: Browser) -> None:
    try:
        for warning in build_book(ROOT):
            print(warning)
    except RuntimeError as error:
        raise SystemExit(str(error)) from error
    pdf.print_editions(SITE_DIRECTORY, output_directory, browser)


def _print_paths(title: str, directory: Path, descriptions: dict[str, str]) -> None:
    """Print the paths that match each glob pattern in `descriptions`, as a table."""
    rows = {
        str(shorten_path(path)): description
        for pattern, description in descriptions.items()
        for path in sorted(directory.glob(pattern))
    }
    print(f"\n{title}:")
    for path, description in rows.items():
        print(f"  {path:{max(map(len, rows))}}  {description}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m tools.course", description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="build only this part")
    parser.add_argument("--seed", type=int, help="build another variant of the exam")
    arguments = parser.parse_args()
    build_course(
        COURSE_DIRECTORY,
        OUTPUT_DIRECTORY,
        arguments.seed,
        [arguments.part] if arguments.part else PARTS,
    )
