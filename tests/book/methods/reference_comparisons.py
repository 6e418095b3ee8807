"""The section "Tests of a difference" of book/methods.md, for AUCs."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import stats

from .reference_variances import (
    CLASSES,
    Sample,
    compute_auc,
    compute_class_mean,
    compute_critical_value,
    compute_effective_sizes,
    compute_jackknife,
    compute_midranks,
    compute_placements,
    compute_published_variance,
    list_sampling_units,
)


@dataclass(frozen=True)
class Moments:
    """The inputs of a test: d, V, K and nu."""

    difference: float
    variance: float
    third_moment: float = 0
    df: float = np.inf


def compute_test(moments, alpha, alternative="two-sided", limit=1):
    """Return the fields of a Comparison, or None if the test is undefined."""
    d, V, df = moments.difference, moments.variance, moments.df
    if V == 0 and d != 0:
        return None
    slope = moments.third_moment / V if V else 0
    standard_error = np.sqrt(V + max(0, -slope * d))
    z = d / standard_error if V else 0
    c = compute_critical_value(alpha / 2 if alternative == "two-sided" else alpha, df)
    # Each margin x is the positive root of x**2 = c**2 * (V + max(0, side * slope) * x).
    low, high = (
        d + side * np.roots([1, -(c**2) * max(0, side * slope), -(c**2) * V]).max()
        for side in (-1, 1)
    )
    survival = stats.norm.sf if np.isinf(df) else lambda x: stats.t.sf(x, df)
    if alternative == "greater":
        p_value, high = survival(z), np.inf
    elif alternative == "less":
        p_value, low = survival(-z), -np.inf
    else:
        p_value = 2 * survival(abs(z))
    return {
        "difference": d,
        "standard_error": standard_error,
        "z": z,
        "df": df,
        "p_value": p_value,
        "low": max(low, -limit),
        "high": min(high, limit),
    }


def compute_variance_floors(rank_distances, sizes):
    """Return each F_k from D_k and N_k."""
    return (4 * rank_distances + 0.9**sizes) / sizes**2


def compute_rank_distances(sample, midrank_differences):
    """Return each D_k, which is a mean over the other class."""
    return np.array(
        [compute_class_mean(sample, midrank_differences**2, 1 - k) for k in CLASSES]
    )


def compute_adjusted_moments(d, sample, values, rank_distances, get_sizes, inflation=1):
    """Return V*, K and nu. `get_sizes(unit_index)` is N_k by case (0) or cluster (1)."""
    candidates = []
    for unit_index, by_unit in enumerate(list_sampling_units(sample)):
        jackknife = compute_jackknife(by_unit, values)
        floors = compute_variance_floors(rank_distances, get_sizes(unit_index))
        shortfall = np.maximum(0, floors - inflation * jackknife.components).sum()
        V = inflation * jackknife.variance + shortfall
        candidates.append(Moments(d, V, jackknife.third_moment, jackknife.df))
    larger = max(candidates, key=lambda moments: moments.variance)
    return replace(larger, df=candidates[-1].df)


def compute_unit_sizes(sample, unit_index):
    return compute_effective_sizes(list_sampling_units(sample)[unit_index])


def compute_paired_sizes(a, b, unit_index=-1):
    """Return the smaller of the two scores' N_k."""
    return np.minimum(
        compute_unit_sizes(a, unit_index), compute_unit_sizes(b, unit_index)
    )


def compute_paired_moments(a, b, method):
    values = compute_placements(a) - compute_placements(b)
    d = compute_auc(a) - compute_auc(b)
    if method == "delong":
        return Moments(d, compute_published_variance(a, values))
    distances = compute_rank_distances(a, compute_midranks(a) - compute_midranks(b))
    if abs(d) > 1e-12 and np.ptp(values) < 1e-12 and np.max(distances) < 1e-24:
        return Moments(d, 0)
    return compute_adjusted_moments(
        d, a, values, distances, lambda index: compute_paired_sizes(a, b, index)
    )


def adjust_p_values(p_values):
    """Apply Holm's method."""
    adjusted, previous = np.empty(len(p_values)), 0
    for j, index in enumerate(np.argsort(p_values), start=1):
        previous = max(previous, (len(p_values) - j + 1) * p_values[index])
        adjusted[index] = min(previous, 1)
    return adjusted


def compute_single_moments(sample, method):
    """Return one sample's contribution to an unpaired test."""
    A, placements = compute_auc(sample), compute_placements(sample)
    if method == "delong":
        V = compute_published_variance(sample, placements)
        return Moments(A, V, df=len(sample.scores) - 1)
    return compute_adjusted_moments(
        A, sample, placements, 1 / 12, lambda index: compute_unit_sizes(sample, index)
    )


def compute_unpaired_moments(sample_a, sample_b, method):
    a, b = (compute_single_moments(sample, method) for sample in (sample_a, sample_b))
    V = a.variance + b.variance
    denominator = a.variance**2 / a.df + b.variance**2 / b.df
    df = V**2 / denominator if denominator else np.inf
    has_clusters = sample_a.clusters is not None or sample_b.clusters is not None
    if method == "delong" and has_clusters:
        df = np.inf
    return Moments(a.difference - b.difference, V, a.third_moment - b.third_moment, df)


def compute_subgroup_moments(a, b, method):
    if a.clusters is None:
        return compute_unpaired_moments(a, b, method)
    four_classes = Sample(
        np.concatenate([a.classes, b.classes + 2]),
        np.concatenate([a.scores, b.scores]),
        np.concatenate([a.weights, b.weights]),
        np.concatenate([a.clusters, b.clusters]),
    )
    values = np.concatenate([compute_placements(a), -compute_placements(b)])
    d = compute_auc(a) - compute_auc(b)
    if method == "delong":
        return Moments(d, compute_published_variance(four_classes, values))

    def get_sizes(unit_index):
        return np.concatenate([compute_unit_sizes(s, unit_index) for s in (a, b)])

    return compute_adjusted_moments(d, four_classes, values, 1 / 12, get_sizes)
