"""Enumerate the candidate programs for one function of a notebook.

A statement after the function may complete it (a helper), correct it, or reuse one of
its global names for an unrelated calculation. The source does not say which, so each
interpretation becomes a candidate program, and the function gets the marks of the best
one. Statements before the function's first definition are in every candidate.
"""

import builtins
from collections.abc import Collection, Iterator
from itertools import product

from tools.course.grading.statements import Statement, select_dependencies

Program = tuple[Statement, ...]


def generate_programs(
    complete_program: Program, function_name: str, provided_names: Collection[str]
) -> Iterator[Program]:
    """Yield subsequences of ``complete_program``, likeliest first, with duplicates.

    ``provided_names`` are the functions that come from the instructor's solution.
    """
    definition_ends = [
        index + 1
        for index, statement in enumerate(complete_program)
        if function_name in statement.bound_names
    ]
    first_end = definition_ends[0]
    # The notebook up to each definition, and then up to each later statement.
    prefix_ends = [*reversed(definition_ends)]
    prefix_ends += range(first_end + 1, len(complete_program) + 1)
    for end in prefix_ends:
        yield select_dependencies(
            complete_program[:end], [function_name], provided_names
        )
    # No prefix is correct if one name is reused before another is defined or corrected.
    for later_statements in _combine_versions(complete_program, first_end):
        yield select_dependencies(
            complete_program[:first_end] + later_statements,
            [function_name],
            provided_names,
        )


def _combine_versions(program: Program, start: int) -> Iterator[Program]:
    """Yield subsequences of ``program[start:]`` with a separate cutoff for each name."""
    earlier_statements, later_statements = program[:start], program[start:]
    initial_names = {*dir(builtins), "np", "*"}.union(
        *(s.bound_names for s in earlier_statements)
    )
    used_names = initial_names.union(*(s.referenced_names for s in program))
    histories = []
    for name in sorted(used_names):
        if writes := [
            s for s in later_statements if name in s.bound_names | s.mutated_names
        ]:
            min_count = 0 if name in initial_names else 1
            histories.append([writes[:n] for n in range(min_count, len(writes) + 1)])
    for combination in product(*histories):
        included = {statement for writes in combination for statement in writes}
        yield tuple(
            statement for statement in later_statements if statement in included
        )
