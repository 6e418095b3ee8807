"""Build students' submissions by filling in the student version."""

import json
from functools import cache

from tools.common.notebooks import ASSIGNMENT_NOTEBOOKS
from tools.course.assignments.assignment import has_tag
from tools.course.assignments.source import load_assignment


@cache
def load_original(number):
    return load_assignment(ASSIGNMENT_NOTEBOOKS[number - 1])


def get_solutions(number):
    source = load_original(number)
    cells = [cell.source for cell in source.source.cells if has_tag(cell, "answer")]
    return {question.name: cell for question, cell in zip(source.questions, cells)}


def create_submission(
    student_id, answers, name="Ann", written_answer="Buy the scans.", number=1
):
    """Return a notebook's JSON. A question that is not in `answers` keeps its stub."""
    notebook = load_original(number).create_student_version()
    for cell in notebook.cells:
        if cell.source.startswith("NAME"):
            cell.source = f"NAME = {name!r}\nSTUDENT_ID = {student_id!r}"
        elif cell.source.startswith("*Replace"):
            cell.source = written_answer
        elif cell.source.startswith("def "):
            cell.source = answers.get(cell.source[4:].split("(")[0], cell.source)
    return json.dumps(notebook)
