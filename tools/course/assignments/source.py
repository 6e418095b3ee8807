"""Load the instructor's notebook. Reject one that would leak an answer or mark wrongly."""

import copy
import io
import re
from collections.abc import Iterator
from contextlib import redirect_stdout
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from tools.course.assignments.assignment import (
    Assignment,
    Criterion,
    HiddenTest,
    Question,
    find_last_function,
    has_tag,
)
from tools.course.files import CourseFileError, read_text
from tools.course.grading.runner import convert_to_floats

CELL_TAGS = ("student", "answer", "hidden", "rubric")
RUBRIC_ROW_PATTERN = re.compile(r"\s*\|?([^|]+)\|(.+)\|\s*(\d+(?:\.\d+)?)\s*\|?\s*")


def load_assignment(path: Path) -> Assignment:
    """Run the notebook at `path`: its solutions give its hidden tests' expected values."""
    try:
        source = _read_notebook(path)
        namespace = _execute_notebook(source)
        answer_names = [
            find_last_function(cell).name
            for cell in source.cells
            if has_tag(cell, "answer")
        ]
        _check_answers(answer_names, list(namespace.get("tests", {})))
        _check_tags(source, answer_names)
        questions = [_build_question(name, namespace) for name in answer_names]
        rubric = list(_parse_rubric(source))
        if not rubric and "model_answer" in namespace:
            raise ValueError(
                "No cell tagged 'rubric' has a table. Tag it, or delete model_answer."
            )
        part_names = [*answer_names, *(criterion.name for criterion in rubric)]
        if duplicates := [name for name in part_names if part_names.count(name) > 1]:
            raise ValueError(f"Two parts are called {duplicates[0]}. Rename one.")
    except ValueError as error:
        raise CourseFileError(path, str(error)) from error
    model_answer = namespace.get("model_answer", lambda student_id: "")
    return Assignment(path.stem, source, questions, rubric, model_answer)


def _read_notebook(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.reads(read_text(path), as_version=4)
    except Exception as error:  # nbformat raises many exception types
        raise ValueError(
            f"It is not a readable notebook ({error.__cause__ or error}). Correct it, or "
            "move it away to get the book's version."
        ) from error
    return notebook


def _execute_notebook(source: NotebookNode) -> dict[str, Any]:
    namespace: dict[str, Any] = {}
    for cell_number, cell in enumerate(source.cells, start=1):
        if cell.cell_type == "code":
            try:
                with redirect_stdout(io.StringIO()):
                    exec(cell.source, namespace)
            except Exception as error:
                raise ValueError(
                    f"Cell {cell_number} fails with {error!r}. Correct it in JupyterLab, "
                    "in plain Python with no % or ! lines."
                ) from error
    return namespace


def _check_answers(answer_names: list[str], tested_names: list[str]) -> None:
    for name in (*answer_names, *tested_names):
        if answer_names.count(name) != 1 or name not in tested_names:
            raise ValueError(
                f"{name} needs one cell tagged 'answer', and a list tests[\"{name}\"]."
            )


def _check_tags(source: NotebookNode, answer_names: list[str]) -> None:
    """Reject a missing or misspelt tag, which would expose a solution to students."""
    function_pattern = "|".join([*answer_names, "model_answer"])
    pattern_by_required_tag = {
        "hidden": rf"tests\b|def ({function_pattern})\(",
        "student": "STUDENT_ID *=",
    }
    for cell_number, cell in enumerate(source.cells, start=1):
        tags = set(cell.metadata.get("tags", ()))
        for tag in tags.difference(CELL_TAGS):
            if suggestions := get_close_matches(tag.lower(), CELL_TAGS):
                raise ValueError(
                    f"Cell {cell_number} is tagged '{tag}'. Tag it '{suggestions[0]}'."
                )
        if cell.cell_type == "code" and tags.isdisjoint(CELL_TAGS[:3]):
            for tag, pattern in pattern_by_required_tag.items():
                if re.search(f"(?m)^({pattern})", cell.source):
                    raise ValueError(
                        f"Students would see cell {cell_number}. Tag it '{tag}'."
                    )


def _build_question(name: str, namespace: dict[str, Any]) -> Question:
    tests = []
    for test_number, test in enumerate(namespace["tests"][name], start=1):
        try:
            marks, description, inputs = test
            inputs = [tuple(arguments) for arguments in inputs]
            expected = convert_to_floats(
                [namespace[name](*copy.deepcopy(arguments)) for arguments in inputs]
            )
            if not inputs or "nan" in repr(expected):  # no answer equals NaN
                raise ValueError("no number to compare with")
            tests.append(HiddenTest(float(marks), description, inputs, expected))
        except Exception as error:
            raise ValueError(
                f"Test {test_number} of {name} fails on your own solution, with {error!r}. "
                "A test is (marks, description, a list of tuples of arguments), and "
                "a solution returns numbers."
            ) from error
    return Question(name, tests)


def _parse_rubric(source: NotebookNode) -> Iterator[Criterion]:
    for cell in (cell for cell in source.cells if has_tag(cell, "rubric")):
        lines = [line for line in cell.source.splitlines() if "|" in line]
        for row in lines[2:]:  # skip the header and delimiter rows
            if not (match := RUBRIC_ROW_PATTERN.fullmatch(row)):
                raise ValueError(
                    f"Write the rubric's row {row[:30]!r} as | Part | A full answer | 2 |."
                )
            yield Criterion(match[1].strip(), match[2].strip(), float(match[3]))
