"""Check that a notebook's cells can be re-run in any order, and with other seeds."""

import copy
import re

from nbformat import NotebookNode

from tools.common.cells import describe_cell, get_tag, is_code
from tools.common.execution import (
    CellExecutionError,
    NotebookRunner,
    TrackingNamespace,
    enter_temporary_directory,
)

SEED_PATTERN = re.compile(r"(\brng=|\bdefault_rng\(|\brandom_state=)(\d+)")
UNSUPPORTED_SEED_PATTERN = re.compile(r"(?i)\b\w*seed\w* ?(?:= ?|\()\d+|RandomState\(")
HIDDEN_TAGS = ("figure", "check", "exercise")  # cells that a reader does not copy


def find_rerun_errors(cells: list[NotebookNode], seed_offset: int = 0) -> list[str]:
    """Run `cells` in order and then in reverse; return a message for each problem.

    Both passes add `seed_offset` to each seed, so the first also does the work of
    `find_seed_errors`.
    """
    if errors := _find_unsupported_seeds(cells):
        return errors
    runner = NotebookRunner(_offset_seeds(cells, seed_offset))
    with enter_temporary_directory():
        try:
            first_outputs = runner.run_all()
        except CellExecutionError as error:
            return [f"With {seed_offset} added to each seed, {error}"]
        errors = _find_reassigned_names(cells, runner.namespace)
        errors += _find_hidden_dependencies(cells, runner.namespace)
        return errors or [
            f"{describe_cell(cells, index)} gives a different output when re-run. "
            "Create its random generator in the cell, and do not mutate another "
            "cell's objects."
            for index in reversed(first_outputs)
            if runner.run_cell(index) != first_outputs[index]
        ]


def _find_reassigned_names(
    cells: list[NotebookNode], namespace: TrackingNamespace
) -> list[str]:
    """Report names that are shared between cells and assigned in several.

    No single execution order exposes them all, so this uses the recorded reads.
    """
    errors = []
    for name in sorted({dependency.name for dependency in namespace.dependencies}):
        writer_indices = sorted(set(namespace.writer_indices[name]))
        if len(writer_indices) > 1:
            writers = " and ".join(describe_cell(cells, i) for i in writer_indices)
            errors.append(
                f"`{name}` is shared between cells, so only one may assign it, but "
                f"{writers} do. Give each value its own name."
            )
    return errors


def _find_hidden_dependencies(
    cells: list[NotebookNode], namespace: TrackingNamespace
) -> list[str]:
    """Report visible cells that read a name assigned in a hidden cell."""
    return [
        f"{describe_cell(cells, reader_index)} uses `{name}` from "
        f"{describe_cell(cells, writer_index)}, which a reader who copies the page's "
        "code lacks. Assign it in an untagged or setup cell."
        for name, writer_index, reader_index in sorted(namespace.dependencies)
        if get_tag(cells[writer_index]) in HIDDEN_TAGS
        and get_tag(cells[reader_index]) not in HIDDEN_TAGS
    ]


def find_seed_errors(cells: list[NotebookNode], seed_offset: int) -> list[str]:
    """Run `cells` with `seed_offset` added to each seed; return the first error."""
    if errors := _find_unsupported_seeds(cells):
        return errors
    if (reseeded_cells := _offset_seeds(cells, seed_offset)) != cells:
        try:
            with enter_temporary_directory():
                NotebookRunner(reseeded_cells).run_all()
        except CellExecutionError as error:
            return [f"With {seed_offset} added to each seed, {error}"]
    return []


def _find_unsupported_seeds(cells: list[NotebookNode]) -> list[str]:
    """Report seeds that `SEED_PATTERN` does not match."""
    return [
        f"{describe_cell(cells, index)} has `{match[0]}`. Write a seed as "
        "rng=N, default_rng(N) or random_state=N."
        for index, cell in enumerate(cells)
        if is_code(cell) and (match := UNSUPPORTED_SEED_PATTERN.search(cell.source))
    ]


def _offset_seeds(cells: list[NotebookNode], seed_offset: int) -> list[NotebookNode]:
    """Return a copy of `cells` with `seed_offset` added to each seed."""
    reseeded_cells = copy.deepcopy(cells)
    for cell in filter(is_code, reseeded_cells):
        cell.source = SEED_PATTERN.sub(
            lambda match: f"{match[1]}{int(match[2]) + seed_offset}", cell.source
        )
    return reseeded_cells
