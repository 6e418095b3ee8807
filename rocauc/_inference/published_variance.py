"""The published variance of an AUC in each design, for ``method="delong"``.

Each is a linearization: a sum of squared, weighted residuals of the placement values.
Applied to differences of placements, it is the variance of a paired difference.
"""

import numpy as np

from rocauc._inference.variance import (
    Observations,
    build_case_units,
    build_cluster_units,
    check_two_per_class,
    count_cases,
    estimate_variances,
    sum_squares,
)
from rocauc._types import Array
from rocauc._validation.inputs import ValidatedInputs


def get_published_method(
    *, is_weighted: bool, is_clustered: bool, has_folds: bool
) -> str:
    """Return the name of the variance that `method="delong"` uses in this design."""
    name = "LeDell" if has_folds else "Obuchowski" if is_clustered else "DeLong"
    return f"weighted {name}" if is_weighted else name


def estimate_linearized_variance(*classes: Observations) -> float:
    """Return DeLong's variance, or Obuchowski's (1997) if `classes` have clusters."""
    if classes[0].weights is None and classes[0].clusters is None:
        return estimate_variances(*classes)[0].variance
    case_counts = list(map(count_cases, classes))
    check_two_per_class("cases", case_counts)
    case_units = list(map(build_case_units, classes))
    if classes[0].clusters is None:
        return sum(
            n / (n - 1) * sum_squares(units.weighted_residuals, units.frequencies)
            for n, units in zip(case_counts, case_units)
        )

    cluster_units = build_cluster_units(classes, case_units)
    is_present = np.array([units.normalized_weights > 0 for units in cluster_units])
    cluster_counts = is_present.sum(axis=1).tolist()
    check_two_per_class("groups", cluster_counts)
    residuals = [units.weighted_residuals for units in cluster_units]
    squares = list(map(sum_squares, residuals))
    cross_products = sum_squares(np.sum(residuals, axis=0)) - sum(squares)
    total_count = int(is_present.any(axis=0).sum())
    variance = sum(n / (n - 1) * square for n, square in zip(cluster_counts, squares))
    return max(variance + total_count / (total_count - 1) * cross_products, 0.0)


def estimate_ledell_variance(inputs: ValidatedInputs, placements: Array) -> float:
    """Return the variance of LeDell, Petersen and van der Laan (2015).

    `placements` holds each row's placement within its fold.
    """
    assert inputs.folds is not None
    folds, is_positive = inputs.folds.codes, inputs.is_positive
    ones = np.ones(len(folds))
    weights = ones if inputs.weights is None else inputs.weights
    frequencies = (ones if inputs.frequencies is None else inputs.frequencies) * (
        weights > 0
    )
    row_weights, cells = weights * frequencies, 2 * folds + is_positive
    fold_aucs = np.bincount(cells, row_weights * placements) / np.bincount(
        cells, row_weights
    )
    class_totals = np.bincount(is_positive, row_weights)[is_positive.astype(np.intp)]
    residuals = weights / class_totals * (placements - fold_aucs[cells])

    # Each fold counts equally, however many sampling units it has.
    clusters, fold_count = inputs.clusters, len(inputs.folds.levels)
    if clusters is None:
        unit_counts = np.bincount(folds, frequencies)
    else:
        pairs = np.unique(
            (clusters.astype(np.int64) * fold_count + folds)[frequencies > 0]
        )
        unit_counts = np.bincount((pairs % fold_count).astype(np.intp))
    residuals *= np.sqrt(unit_counts.mean() / unit_counts)[folds]
    if clusters is None:
        return sum_squares(residuals, frequencies)
    cluster_residuals: Array = np.bincount(clusters, residuals * frequencies)
    return sum_squares(cluster_residuals)
