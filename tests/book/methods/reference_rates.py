"""The sections of book/methods.md on rates at a threshold and at a specificity."""

from dataclasses import replace

import numpy as np
from scipy import special

from .reference_auc import compute_wilson_lower_bound
from .reference_variances import (
    CLASSES,
    NEGATIVE,
    POSITIVE,
    compute_class_mean,
    compute_critical_value,
    compute_effective_sizes,
    compute_jackknife,
    compute_smaller_class_df,
    compute_union,
    list_sampling_units,
)

# A cell of the confusion matrix is (class, predicted positive).
TP, FN, FP, TN = (
    (POSITIVE, True),
    (POSITIVE, False),
    (NEGATIVE, True),
    (NEGATIVE, False),
)


def compute_proportion_lower_bound(p, N, c, alpha):
    if p == 0:
        return 0
    bound = compute_wilson_lower_bound(p, N, c)
    if p * N <= 3 + 1e-9 or N < 20 - 1e-9:
        bound = min(bound, special.betaincinv(p * N, N - p * N + 1, 0.8 * alpha))
    return bound


def compute_proportion(sample, predicted, numerator_cells, other_cells, alpha):
    """Return a proportion and its bounds, for one sampling unit."""

    def select_cells(cells):
        masks = [(sample.classes == k) & (predicted == flag) for k, flag in cells]
        return np.any(masks, axis=0)

    in_numerator = select_cells(numerator_cells)
    in_denominator = in_numerator | select_cells(other_cells)
    if not in_denominator.any():
        return np.nan, 0, 1
    T = sample.weights[in_denominator].sum()
    p = sample.weights[in_numerator].sum() / T
    t = np.bincount(sample.classes, sample.weights) / compute_effective_sizes(sample)
    t_numerator = max(t[k] for k, _ in numerator_cells)
    t_other = max(t[k] for k, _ in other_cells)
    N = T / ((1 - p) * t_numerator + p * t_other)

    denominator = sample.select_cases(in_denominator)
    by_cluster = sample.clusters is not None
    unit_count = len(set(denominator.clusters)) if by_cluster else in_denominator.sum()
    if unit_count < 2:
        df = compute_jackknife(sample, 1.0 * predicted).df
    else:
        pooled = replace(denominator, classes=np.zeros_like(denominator.classes))
        jackknife = compute_jackknife(pooled, 1.0 * in_numerator[in_denominator])
        df = jackknife.df
        if jackknife.variance > 0:
            observed_size = p * (1 - p) / jackknife.variance + 1
            is_reliable = by_cluster and min(p, 1 - p) * N > 3
            N = observed_size if is_reliable else min(N, observed_size)
    c = compute_critical_value(alpha / 2, df)
    low = compute_proportion_lower_bound(p, N, c, alpha)
    return p, low, 1 - compute_proportion_lower_bound(1 - p, N, c, alpha)


def compute_ratio_lower_bound(numerator, denominator, r):
    (p, p_low, _), (q, _, q_high) = numerator, denominator
    if p_low == 0:
        return 0
    b = p * q - r * (p - p_low) * (q_high - q)
    product = p_low * (2 * p - p_low)
    return product / (b + np.sqrt(b**2 - product * q_high * (2 * q - q_high)))


def compute_ratio_interval(p, q, r):
    reciprocal = compute_ratio_lower_bound(q, p, r)
    return compute_ratio_lower_bound(p, q, r), 1 / reciprocal if reciprocal else np.inf


def compute_unit_rate_intervals(sample, predicted, alpha):
    def compute_rate(numerator_cells, other_cells):
        return compute_proportion(
            sample, predicted, numerator_cells, other_cells, alpha
        )

    tpr, fpr = compute_rate([TP], [FN]), compute_rate([FP], [TN])
    fnr, tnr = compute_rate([FN], [TP]), compute_rate([TN], [FP])
    jackknife = compute_jackknife(sample, 1.0 * predicted)
    V, (V1, V2) = jackknife.variance, jackknife.components
    r = min((V - V1 - V2) / (2 * np.sqrt(V1 * V2)), 0.9) if V1 * V2 else 0
    return {
        "sensitivity": tpr[1:],
        "specificity": tnr[1:],
        "ppv": compute_rate([TP], [FP])[1:],
        "npv": compute_rate([TN], [FN])[1:],
        "f1": [2 * b / (1 + b) for b in compute_rate([TP], [FP, FN])[1:]],
        "lr_positive": compute_ratio_interval(tpr, fpr, r),
        "lr_negative": compute_ratio_interval(fnr, tnr, r),
    }


def compute_rate_intervals(sample, threshold, alpha):
    """Return an interval for each field of PointIntervals."""
    results = [
        compute_unit_rate_intervals(by_unit, sample.scores >= threshold, alpha)
        for by_unit in list_sampling_units(sample)
    ]
    return {name: compute_union([r[name] for r in results]) for name in results[0]}


def compute_roc_points(sample):
    """Return the arrays of TPR and of FPR, from (0, 0) to (1, 1)."""
    thresholds = [np.inf, *np.unique(sample.scores)[::-1]]
    return [
        np.array(
            [compute_class_mean(sample, sample.scores >= t, k) for t in thresholds]
        )
        for k in CLASSES
    ]


def compute_tpr_range(tpr, fpr, x):
    """Return the lowest and the highest TPR of the curve at FPR `x`."""
    x = np.clip(x, 0, 1)
    at_vertex = np.abs(fpr - x) < 1e-12
    if at_vertex.any():
        return tpr[at_vertex].min(), tpr[at_vertex].max()
    end = np.argmax(fpr > x)
    y = np.interp(x, fpr[end - 1 : end + 1], tpr[end - 1 : end + 1])
    return y, y


def estimate_sensitivity(sample, specificity, alpha):
    """Return the estimate and its bounds."""
    x = 1 - specificity
    tpr, fpr = compute_roc_points(sample)
    sizes = compute_effective_sizes(sample)
    df = np.inf if sample.clusters is None else compute_smaller_class_df(sample)
    c = compute_critical_value(alpha / 2, df)
    low, high = 1, 0
    for theta in np.linspace(0, np.pi / 2, 33):
        delta = c * np.sin(theta) * np.sqrt(x * (1 - x) / sizes[NEGATIVE])
        lowest = compute_tpr_range(tpr, fpr, x - delta)[0]
        highest = compute_tpr_range(tpr, fpr, x + delta)[1]
        arguments = sizes[POSITIVE], c * np.cos(theta)
        low = min(low, compute_wilson_lower_bound(lowest, *arguments))
        high = max(high, 1 - compute_wilson_lower_bound(1 - highest, *arguments))
    return compute_tpr_range(tpr, fpr, x)[1], low, high


def estimate_specificity(sample, sensitivity, alpha):
    mirrored = replace(sample, classes=1 - sample.classes, scores=-sample.scores)
    return estimate_sensitivity(mirrored, sensitivity, alpha)
