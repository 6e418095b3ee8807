"""One score's placements in input order, to pair them with another score's."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rocauc._core.parallel import split_into_blocks
from rocauc._core.sorted_sample import SortedSample
from rocauc._core.survival_function import SurvivalFunction
from rocauc._inference.placements import (
    compute_cv_variance_inflation,
    compute_midranks,
    compute_placements,
    concatenate_folds,
    get_effective_class_sizes,
)
from rocauc._inference.variance import Observations, check_two_per_class
from rocauc._types import Array, FloatArray
from rocauc._validation.inputs import ValidatedInputs, sort_folds

MAX_INT32_ROWS = 2**30  # below this, twice a count of rows fits in int32


class RowPlacements(NamedTuple):
    """Everything that a paired test needs from one score, in 8 bytes per row."""

    score_index: int
    placements: Array
    """Each row's placement, times its class's entry in `denominators`."""
    denominators: list[float]
    weights: FloatArray | None
    """The sampling weights, rescaled so that the folds count equally."""
    sorted_rows: list[list[Array]]
    """For each fold and class, the row indices in order of ascending score."""
    class_sizes: list[tuple[float, ...]]
    variance_inflation: float


def compute_row_placements(inputs: ValidatedInputs, score_index: int) -> RowPlacements:
    sample = inputs.sort_score(score_index, with_indices=inputs.folds is None)
    check_two_per_class("cases", [survival.case_count for survival in sample.classes])
    folds = [sample] if inputs.folds is None else sort_folds(inputs, score_index)
    class_sizes = get_effective_class_sizes(sample)
    inflation = compute_cv_variance_inflation(folds)
    classes = concatenate_folds(list(map(compute_placements, folds)))
    row_count = len(inputs.is_positive)
    dtype = np.int32 if row_count < MAX_INT32_ROWS else np.intp
    sorted_rows = [[rows.astype(dtype) for rows in fold.row_indices] for fold in folds]
    del sample, folds  # free the sorted scores

    weights = None
    if classes[0].weights is not None:
        weights = np.zeros(row_count)
        for observations, rows in zip(classes, zip(*sorted_rows)):
            weights[np.concatenate(rows)] = observations.weights
    return RowPlacements(
        score_index,
        _scatter_doubled(classes, sorted_rows, row_count),
        [2 * observations.denominator for observations in classes],
        weights,
        sorted_rows,
        class_sizes,
        inflation,
    )


def compute_row_midranks(inputs: ValidatedInputs, placements: RowPlacements) -> Array:
    """Return each row's midrank, times the other class's entry in `denominators`."""

    def build_survival(rows: Array) -> SurvivalFunction:
        _, scores, weights, _, frequencies = inputs.select_columns(
            placements.score_index, rows
        )
        return SurvivalFunction(scores, weights, frequencies)

    folds = (
        SortedSample(build_survival(positive_rows), build_survival(negative_rows))
        for positive_rows, negative_rows in placements.sorted_rows
    )
    classes = concatenate_folds(list(map(compute_midranks, folds)))
    return _scatter_doubled(classes, placements.sorted_rows, len(inputs.is_positive))


def _scatter_doubled(
    classes: Sequence[Observations], sorted_rows: list[list[Array]], row_count: int
) -> Array:
    """Return twice the values, in input order. Twice a count of pairs is an integer."""
    is_count = classes[0].weights is None and classes[0].frequencies is None
    values = np.zeros(
        row_count, np.int32 if is_count and row_count < MAX_INT32_ROWS else float
    )
    for observations, fold_rows in zip(classes, zip(*sorted_rows)):
        rows = fold_rows[0] if len(fold_rows) == 1 else np.concatenate(fold_rows)
        for block in split_into_blocks(len(rows)):
            doubled = (2 * observations.values[block]).astype(values.dtype, copy=False)
            values[rows[block].astype(np.intp)] = doubled
    return values
