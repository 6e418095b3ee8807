"""Split a page into sections of prose, and collect the numbers in adjacent code."""

import doctest
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from tools.checks.prose.numbers import Number, extract_literals, extract_values
from tools.common.cells import (
    EXERCISE_PATTERN,
    describe_cell,
    find_exercises,
    get_tag,
    is_code,
)
from tools.common.notebooks import get_outputs, read_notebook

SECTION_START_PATTERN = re.compile(rf"#+ |{EXERCISE_PATTERN.pattern}")
PASSAGE_PATTERN = re.compile(r"(?:```.*?```|.)+?(?=^#+ |\Z)", re.DOTALL | re.MULTILINE)
TIMINGS_HEADING = "## Timings"  # its numbers come from `make bench`, not from a cell


@dataclass(frozen=True)
class CodeValues:
    """Numbers that code prints, and numeric literals in its source."""

    printed: frozenset[Decimal] = frozenset()
    literals: frozenset[Decimal] = frozenset()

    def __or__(self, other: "CodeValues") -> "CodeValues":
        return CodeValues(self.printed | other.printed, self.literals | other.literals)

    def __contains__(self, number: Number) -> bool:
        """Match a literal exactly, or a printed value after rounding."""
        return number.value in self.literals or any(
            map(number.matches_output, self.printed)
        )


@dataclass(frozen=True)
class Passage:
    """The part of one Markdown cell that lies within one section."""

    location: str
    markdown: str
    adjacent_values: CodeValues


def read_cells(path: Path) -> list[NotebookNode]:
    """Return the cells of a notebook, or a Markdown file as a single cell."""
    if path.suffix == ".ipynb":
        return list(read_notebook(path).cells)
    return [new_markdown_cell(path.read_text(encoding="utf-8"))]


def split_sections(cells: list[NotebookNode]) -> list[list[Passage]]:
    """Group the prose of `cells` into sections, at each heading and exercise.

    Within an exercise, only the exercise's own cells count as adjacent.
    """
    sections: list[list[Passage]] = [[]]
    exercise_cells_by_id = {
        id(cell): exercise.cells
        for exercise in find_exercises(cells)
        for cell in exercise.cells
    }
    for index, cell in enumerate(cells):
        if is_code(cell) or cell.source.startswith(TIMINGS_HEADING):
            continue
        adjacent_cells = exercise_cells_by_id.get(id(cell)) or [
            *_iter_nearest_code_cells(reversed(cells[:index])),
            *_iter_nearest_code_cells(cells[index + 1 :]),
        ]
        adjacent_values = collect_code_values(adjacent_cells)
        for markdown in PASSAGE_PATTERN.findall(cell.source):
            if SECTION_START_PATTERN.match(markdown):
                sections.append([])
            values = adjacent_values | _collect_doctest_values(markdown)
            sections[-1].append(Passage(describe_cell(cells, index), markdown, values))
    return sections


def collect_code_values(cells: Iterable[NotebookNode]) -> CodeValues:
    values = CodeValues()
    for cell in cells:
        if not is_code(cell):
            if cell.source.startswith(TIMINGS_HEADING):
                values |= CodeValues(frozenset(extract_values(cell.source)))
            values |= _collect_doctest_values(cell.source)
        elif get_tag(cell) != "exercise":
            texts = [output.get("text", "") for output in cell.outputs]
            texts += get_outputs(cell, "text/plain")
            texts += get_outputs(cell, "text/markdown")
            values |= CodeValues(
                printed=frozenset(extract_values("\n".join(texts))),
                literals=frozenset(extract_literals(cell.source)),
            )
    return values


def _iter_nearest_code_cells(cells: Iterable[NotebookNode]) -> Iterator[NotebookNode]:
    """Yield code cells, up to the first Markdown after an untagged or check cell."""
    has_computation = False
    for cell in cells:
        if is_code(cell):
            yield cell
            has_computation |= get_tag(cell) in (None, "check")
        elif has_computation:
            return


def _collect_doctest_values(markdown: str) -> CodeValues:
    examples = doctest.DocTestParser().get_examples(markdown.replace("```", ""))
    expected_output = "\n".join(example.want for example in examples)
    return CodeValues(frozenset(extract_values(expected_output)))
