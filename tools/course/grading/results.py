"""A function's result, and the comparison of its return values with the expected ones."""

import math
from dataclasses import dataclass, field
from typing import Any

from tools.course.assignments.assignment import HiddenTest, Question

WRONG_ANSWER = "gave a wrong answer"


@dataclass(frozen=True)
class FunctionResult:
    question: Question
    # One per test; "" is a pass.
    failure_messages: list[str] = field(default_factory=list)
    rejection_reason: str = ""  # if set, the function earns 0
    remarks: tuple[str, ...] = ()

    @property
    def marks(self) -> float:
        outcomes = zip(self.question.tests, self.failure_messages)
        # Rounded, so that a spreadsheet program saves an identical value.
        return round(sum(test.marks for test, failure in outcomes if not failure), 6)

    @property
    def has_full_marks(self) -> bool:
        return self.marks == round(self.question.marks, 6)

    @property
    def notes(self) -> list[str]:
        """Messages for the instructor: all except those for a wrong return value."""
        messages = dict.fromkeys(
            [self.rejection_reason, *self.failure_messages, *self.remarks]
        )
        return [
            f"{self.question.name} {message}."
            for message in messages
            if message not in ("", WRONG_ANSWER)
        ]


def get_failure_message(test: HiddenTest, result: dict[str, Any]) -> str:
    if "failure" in result:
        return str(result["failure"])
    return _compare_values(result["values"], test.expected)


def _compare_values(actual: Any, expected: Any) -> str:
    if isinstance(actual, float) and isinstance(expected, float):
        return (
            ""
            if math.isclose(actual, expected, rel_tol=1e-4, abs_tol=1e-9)
            else WRONG_ANSWER
        )
    if type(actual) is not type(expected) or len(actual) != len(expected):
        return "returned the wrong number of values"
    return next(filter(None, map(_compare_values, actual, expected)), "")
