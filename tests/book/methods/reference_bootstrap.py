"""The sections "The bootstrap" and "Any statistic" of book/methods.md.

A statistic or rule is a function from a Sample to a number, or to NaN where undefined.
"""

import numpy as np

from .reference_comparisons import Moments, compute_paired_sizes
from .reference_pseudo_observations import (
    add_pseudo_observations,
    compute_largest_shift,
    list_contaminated_augmentations,
    list_extreme_augmentations,
)
from .reference_variances import (
    CLASSES,
    compute_critical_value,
    compute_effective_sizes,
    compute_smaller_class_df,
    compute_union,
    normalize_weights,
)


def compute_percentile_interval(replicates, alpha):
    return np.quantile(replicates, [alpha / 2, 1 - alpha / 2])


def compute_order_statistics(replicates, alpha):
    """Return Q- and Q+."""
    ordered = np.sort(replicates)
    j = int(len(ordered) * alpha / 2 + 1e-9)
    return ordered[j], ordered[-1 - j]


def compute_widened_interval(sample, statistic, replicates, alpha, bias_multiplier=3):
    T = statistic(sample)
    percentiles = compute_order_statistics(replicates, alpha)
    if np.isinf(T):
        return percentiles
    bias = np.where(np.isinf(replicates), 0, replicates - T).mean()
    h = compute_smaller_class_df(sample)
    expansion = (
        compute_critical_value(alpha / 2, h) / compute_critical_value(alpha / 2)
    ) * np.sqrt(1 + 1 / h)
    sizes = compute_effective_sizes(sample)
    extreme, contaminated = (
        [statistic(augmented) for augmented in list_augmentations(sample, 3, sizes)]
        for list_augmentations in (
            list_extreme_augmentations,
            list_contaminated_augmentations,
        )
    )
    tail_count = int(len(replicates) * np.exp(-3) / 2) + 1
    bounds = []
    for side, Q in zip((-1, 1), percentiles):
        a = max(0, side * (Q - T - bias)) * expansion
        b_extreme, b_contaminated = (
            compute_largest_shift(values, T, side) * -np.log(alpha) / 3
            for values in (extreme, contaminated)
        )
        opposite_tail = np.sort(side * replicates)[:tail_count]
        b = b_extreme if len(set(opposite_tail)) == 1 else b_contaminated
        margin = np.hypot(a, b) + bias_multiplier * max(0, -side * bias)
        bounds.append(T + side * max(b_extreme, margin))
    values = np.array([T, *replicates, *extreme])
    if not ((values < 0) | (values > 1)).any():
        return tuple(np.clip(bounds, 0, 1))
    return tuple(bounds)


def compute_out_of_bag_rates(rows, out_of_bag_counts, thresholds):
    """Return TPR and FPR. `out_of_bag_counts` has the shape (resamples, rows)."""
    weights = out_of_bag_counts * rows.weights
    predicted = rows.scores[None, :] >= thresholds[:, None]
    return [
        np.average(
            predicted[:, rows.classes == k], weights=weights[:, rows.classes == k]
        )
        for k in CLASSES
    ]


def compute_threshold_interval(sample, rule, resamples, thresholds, alpha):
    scores_below = [
        max(resample.scores[resample.scores < threshold], default=-np.inf)
        for resample, threshold in zip(resamples, thresholds)
    ]
    upper_percentile = compute_order_statistics(thresholds, alpha)[1]
    intervals = [(compute_order_statistics(scores_below, alpha)[0], upper_percentile)]
    low, high = compute_widened_interval(sample, rule, thresholds, alpha, 0)
    if low < high:
        intervals.append((low, high))
    low, high = np.clip(
        compute_union(intervals), sample.scores.min(), sample.scores.max()
    )
    return low, np.inf if np.inf in (rule(sample), upper_percentile) else high


def list_quantile_cases(sample, k):
    """Return the indices of 25 cases of class `k`, from the highest score down."""
    indices = np.flatnonzero(sample.classes == k)
    indices = indices[np.argsort(-sample.scores[indices], kind="stable")]
    cumulative = np.cumsum(normalize_weights(sample)[indices])
    return [indices[np.argmax(cumulative >= (j + 0.5) / 25 - 1e-12)] for j in range(25)]


def compute_bootstrap_moments(a, b, statistic, differences, method):
    """Return the inputs of the test, from the replicated `differences`."""
    d = statistic(a) - statistic(b)
    sample_variance = np.var(differences, ddof=1)
    if method == "delong":
        return Moments(d, sample_variance)
    scores = [(sample, compute_effective_sizes(sample)) for sample in (a, b)]
    changes = [
        statistic(augmented) - statistic(sample)
        for sample, sizes in scores
        for augmented in list_extreme_augmentations(sample, 3, sizes)
    ]
    E = np.nanmax(np.abs(changes)) / 3

    paired_sizes = compute_paired_sizes(a, b)

    def compute_change(k, index):
        first, second = (
            statistic(add_pseudo_observations(s, k, s.scores[index], 1, paired_sizes))
            for s in (a, b)
        )
        return first - second - d

    floor = 0
    for k in CLASSES:
        indices = list_quantile_cases(a, 1 - k) + list_quantile_cases(b, 1 - k)
        D = np.nanmean([compute_change(k, index) ** 2 for index in indices])
        floor += 4 * D + 0.9 ** paired_sizes[k] * E**2
    h = compute_smaller_class_df(a)
    return Moments(
        d,
        max(sample_variance * (1 + 1 / h), floor),
        np.mean((differences - differences.mean()) ** 3),
        np.inf if a.clusters is None else h,
    )
