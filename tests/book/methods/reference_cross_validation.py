"""The section "Cross-validation" of book/methods.md."""

from dataclasses import replace

import numpy as np

from .reference_auc import compute_floored_interval, compute_wald_interval
from .reference_comparisons import (
    Moments,
    compute_adjusted_moments,
    compute_paired_sizes,
    compute_rank_distances,
    compute_unit_sizes,
)
from .reference_variances import (
    compute_class_mean,
    compute_critical_value,
    compute_jackknife,
    compute_midranks,
    compute_placements,
    compute_union,
    list_sampling_units,
    normalize_weights,
)


def apply_within_folds(function, sample, folds):
    values = np.empty(len(folds))
    for fold in np.unique(folds):
        values[folds == fold] = function(sample.select_cases(folds == fold))
    return values


def rescale_weights(sample, folds):
    """Give each class the same total weight in every fold."""
    return replace(sample, weights=apply_within_folds(normalize_weights, sample, folds))


def compute_inflation(sample, folds):
    L = 1
    if sample.clusters is not None:
        L = len(set(zip(sample.clusters, folds))) / len(set(sample.clusters))
    return 1 + max(1, 0.4 * np.sqrt(len(set(folds)) / L))


def compute_ledell_variance(sample, folds, values):
    units = np.arange(len(folds)) if sample.clusters is None else sample.clusters
    unit_counts = {j: len(set(units[folds == j])) for j in set(folds)}
    mean_unit_count = np.mean(list(unit_counts.values()))
    terms = np.empty(len(folds))
    for j, unit_count in unit_counts.items():
        in_fold = folds == j
        fold_mean = compute_class_mean(sample.select_cases(in_fold), values[in_fold])
        u = normalize_weights(sample)[in_fold]
        terms[in_fold] = (
            np.sqrt(mean_unit_count / unit_count) * u * (values[in_fold] - fold_mean)
        )
    return sum(terms[units == g].sum() ** 2 for g in set(units))


def compute_cross_validated_auc(sample, folds, alpha, method):
    """Return the estimate, its standard error and its interval."""
    placements = apply_within_folds(compute_placements, sample, folds)
    rescaled = rescale_weights(sample, folds)
    A = compute_class_mean(rescaled, placements)
    if method == "delong":
        V = compute_ledell_variance(sample, folds, placements)
        return A, np.sqrt(V), compute_wald_interval(A, V, alpha)
    inflation = compute_inflation(sample, folds)
    intervals, variances = [], []
    for unit_index, by_unit in enumerate(list_sampling_units(rescaled)):
        jackknife = compute_jackknife(by_unit, placements)
        variances.append(inflation * jackknife.variance)
        intervals.append(
            compute_floored_interval(
                A,
                variances[-1],
                inflation * jackknife.components,
                compute_unit_sizes(sample, unit_index),
                compute_critical_value(alpha / 2, jackknife.df),
            )
        )
    return A, np.sqrt(max(variances)), compute_union(intervals)


def compute_cross_validated_moments(a, b, folds, method):
    def compute_differences(function):
        first, second = (apply_within_folds(function, s, folds) for s in (a, b))
        return first - second

    values = compute_differences(compute_placements)
    rescaled = rescale_weights(a, folds)
    d = compute_class_mean(rescaled, values)
    if method == "delong":
        return Moments(d, compute_ledell_variance(a, folds, values))
    return compute_adjusted_moments(
        d,
        rescaled,
        values,
        compute_rank_distances(rescaled, compute_differences(compute_midranks)),
        lambda index: compute_paired_sizes(a, b, index),
        compute_inflation(a, folds),
    )
