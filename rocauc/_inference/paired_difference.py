"""The difference between two AUCs on the same cases, with its variance."""

from typing import Any

import numpy as np

from rocauc._core.parallel import map_parallel
from rocauc._core.sorting import select_masked
from rocauc._inference.difference_tests import DifferenceEstimate
from rocauc._inference.published_variance import (
    estimate_ledell_variance,
    estimate_linearized_variance,
    get_published_method,
)
from rocauc._inference.row_placements import RowPlacements, compute_row_midranks
from rocauc._inference.variance import (
    Observations,
    VarianceEstimate,
    compute_mean,
    estimate_variances,
)
from rocauc._inference.variance_floor import apply_variance_floors, could_reach_floor
from rocauc._types import Array, BoolArray, FloatArray
from rocauc._validation.inputs import ValidatedInputs


def estimate_paired_difference(
    inputs: ValidatedInputs, a: RowPlacements, b: RowPlacements, method: str
) -> DifferenceEstimate:
    """Subtract the placements case by case, and estimate the variance of their mean."""
    classes = subtract_placements(inputs, a, b)
    difference = compute_mean(classes[0])
    is_clustered, has_folds = inputs.clusters is not None, inputs.folds is not None
    if method == "delong":
        if has_folds:
            differences = (a.placements - b.placements) / a.denominators[0]
            variance = estimate_ledell_variance(inputs, differences)
        else:
            variance = estimate_linearized_variance(*classes)
        name = get_published_method(
            is_weighted=inputs.weights is not None,
            is_clustered=is_clustered,
            has_folds=has_folds,
        )
        return DifferenceEstimate(difference, variance, name)

    estimates = estimate_variances(*classes)
    del classes  # free these before the next arrays are made
    estimates = [estimate.inflate(a.variance_inflation) for estimate in estimates]
    floored, is_constant = apply_paired_floors(inputs, a, b, estimates)
    if difference and is_constant:  # keep the variance at 0: the test is undefined
        floored = estimates
    largest = max(floored, key=lambda estimate: estimate.variance)
    name = get_adjusted_method(is_clustered=is_clustered, has_folds=has_folds)
    return DifferenceEstimate(
        difference, largest.variance, name, estimates[-1].df, largest.third_moment
    )


def subtract_placements(
    inputs: ValidatedInputs, a: RowPlacements, b: RowPlacements
) -> list[Observations]:
    """Return the positives' and the negatives' differences, each in input order."""
    return _split_by_class(
        inputs, a.placements - b.placements, a.weights, a.denominators
    )


def apply_paired_floors(
    inputs: ValidatedInputs,
    a: RowPlacements,
    b: RowPlacements,
    estimates: list[VarianceEstimate],
) -> tuple[list[VarianceEstimate], bool]:
    """Return the floored `estimates`, and whether the differences are constant.

    They are constant if the placements' differences have no variance, and the midranks'
    differences are all 0.
    """
    class_sizes = [list(map(min, *pair)) for pair in zip(a.class_sizes, b.class_sizes)]
    if not any(map(could_reach_floor, estimates, class_sizes)):
        return estimates, False
    mean_squares = _compute_midrank_mean_squares(inputs, a, b)
    floored = [
        apply_variance_floors(estimate, sizes, mean_squares)
        for estimate, sizes in zip(estimates, class_sizes)
    ]
    return floored, not any([*mean_squares, *(e.variance for e in estimates)])


def _compute_midrank_mean_squares(
    inputs: ValidatedInputs, a: RowPlacements, b: RowPlacements
) -> list[float]:
    """Return the mean squared difference of a pseudo-observation in each class."""
    # A positive that scored like a negative would have that negative's midrank as
    # its placement, and the reverse.
    midranks_a, midranks_b = map_parallel(
        lambda rows: compute_row_midranks(inputs, rows),
        (a, b),
        row_count=len(a.placements),
    )
    midranks = _split_by_class(
        inputs, midranks_a - midranks_b, a.weights, a.denominators[::-1]
    )
    return list(map(_compute_mean_square, midranks[::-1]))


def build_class_masks(
    inputs: ValidatedInputs, weights: FloatArray | None
) -> list[BoolArray]:
    """Mark the positives, and the negatives, omitting rows of weight 0."""
    masks = [inputs.is_positive, ~inputs.is_positive]
    for column in weights, inputs.frequencies:
        masks = masks if column is None else [mask & (column > 0) for mask in masks]
    return masks


def get_adjusted_method(*, is_clustered: bool, has_folds: bool = False) -> str:
    """Return the name of the default test in this design."""
    if has_folds:
        return "adjusted cross-validation"
    return "adjusted cluster jackknife" if is_clustered else "adjusted DeLong"


def _split_by_class(
    inputs: ValidatedInputs,
    differences: Array,
    weights: FloatArray | None,
    denominators: list[float],
) -> list[Observations]:
    """Return each class's `differences` with its design, omitting rows of weight 0."""
    masks = build_class_masks(inputs, weights)
    columns: list[list[Any]] = [
        [None, None] if column is None else select_masked(masks, column)
        for column in (differences, weights, inputs.clusters, inputs.frequencies)
    ]
    classes = []
    for values, class_weights, clusters, frequencies, denominator in zip(
        *columns, denominators
    ):
        values = values.astype(float, copy=False)
        if weights is not None:  # the same weights, summed in another order
            values[np.abs(values) < 1e-12 * denominator] = 0
        classes.append(
            Observations(values, class_weights, clusters, denominator, frequencies)
        )
    return classes


def _compute_mean_square(observations: Observations) -> float:
    """Return the weighted mean of the squared values. This overwrites them."""
    values = observations.values
    values /= observations.denominator
    values *= values
    return compute_mean(observations._replace(denominator=1))
