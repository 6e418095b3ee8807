"""An assignment: its questions, hidden tests and rubric, and its student version."""

import ast
import copy
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from nbformat import NotebookNode

BLANK_STUDENT_CELL = 'NAME = ""\nSTUDENT_ID = ""'


@dataclass(frozen=True)
class HiddenTest:
    marks: float
    description: str
    inputs: list[tuple[Any, ...]]
    expected: list[Any]


@dataclass(frozen=True)
class Question:
    name: str
    tests: list[HiddenTest]

    @property
    def marks(self) -> float:
        return sum(test.marks for test in self.tests)


@dataclass(frozen=True)
class Criterion:
    name: str
    description: str
    marks: float


@dataclass(frozen=True)
class Assignment:
    name: str
    source: NotebookNode
    questions: list[Question]
    rubric: list[Criterion]
    model_answer: Callable[[str], str]

    @property
    def marks(self) -> dict[str, float]:
        """The maximum marks of each function and each rubric criterion."""
        function_marks = {question.name: question.marks for question in self.questions}
        return function_marks | {
            criterion.name: criterion.marks for criterion in self.rubric
        }

    def create_student_version(self) -> NotebookNode:
        notebook = copy.deepcopy(self.source)
        notebook.cells = [
            cell for cell in notebook.cells if not has_tag(cell, "hidden")
        ]
        for cell in notebook.cells:
            if has_tag(cell, "student"):
                cell.source = BLANK_STUDENT_CELL
            elif has_tag(cell, "answer"):
                function = find_last_function(cell)
                cell.source = (
                    f"def {function.name}({ast.unparse(function.args)}):\n"
                    f"    return None  # your code here, for "
                    f"{self.marks[function.name]:g} marks"
                )
            cell.metadata = {}
            if cell.cell_type == "code":
                cell.outputs, cell.execution_count = [], None
        return notebook


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", ())


def find_last_function(cell: NotebookNode) -> ast.FunctionDef:
    for node in reversed(ast.parse(cell.source).body):
        if isinstance(node, ast.FunctionDef):
            return node
    raise ValueError("A cell tagged 'answer' has no function. Remove the tag.")
