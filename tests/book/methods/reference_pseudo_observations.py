"""The sections "Pseudo-observations" and "Average precision" of book/methods.md."""

from dataclasses import replace

import numpy as np

from .reference_auc import compute_logit_interval
from .reference_variances import (
    CLASSES,
    POSITIVE,
    Sample,
    compute_class_mean,
    compute_critical_value,
    compute_effective_sizes,
    compute_jackknife,
    compute_union,
    list_sampling_units,
    normalize_weights,
)


def add_pseudo_observations(sample, k, score, count, sizes):
    """Add `count` pseudo-observations to class `k`, whose N_k is ``sizes[k]``."""
    weights = sample.weights[sample.classes == k]
    case_count = int(count * len(weights) / sizes[k] + 0.5)
    return Sample(
        np.append(sample.classes, [k] * case_count),
        np.append(sample.scores, [score] * case_count),
        np.append(sample.weights, [weights.mean()] * case_count),
        None,
    )


def list_extreme_augmentations(sample, count, sizes):
    return [
        add_pseudo_observations(sample, k, score, count, sizes)
        for k in CLASSES
        for score in (sample.scores.min(), sample.scores.max())
    ]


def find_median_score(sample, k):
    in_class = sample.classes == k
    order = np.argsort(sample.scores[in_class])
    cumulative = np.cumsum(normalize_weights(sample)[in_class][order])
    return sample.scores[in_class][order][np.argmax(cumulative > 0.5 + 1e-12)]


def list_contaminated_augmentations(sample, count, sizes):
    return [
        add_pseudo_observations(
            sample, k, find_median_score(sample, 1 - k), count, sizes
        )
        for k in CLASSES
    ]


def compute_largest_shift(values, estimate, side):
    """Return how far `values` reach beyond `estimate` on `side`. NaN is skipped."""
    return np.nanmax([0, *(side * (np.array(values) - estimate))])


def compute_precisions(sample):
    """Return each C_i and P_i."""
    at_least = sample.scores[None, :] >= sample.scores[:, None]
    C = at_least @ sample.weights
    return C, at_least @ (sample.weights * (sample.classes == POSITIVE)) / C


def compute_average_precision(sample):
    return compute_class_mean(sample, compute_precisions(sample)[1])


def compute_average_precision_interval(sample, alpha):
    AP = compute_average_precision(sample)
    C, P = compute_precisions(sample)
    w, positive = sample.weights, sample.classes == POSITIVE
    in_sum = positive & (sample.scores[None, :] <= sample.scores[:, None])
    influences = np.where(
        positive, P - AP + in_sum @ (w * (1 - P) / C), -(in_sum @ (w * P / C))
    ) / np.average(positive, weights=w)
    pooled = replace(sample, classes=np.zeros_like(sample.classes))
    V = max(
        compute_jackknife(s, influences).variance for s in list_sampling_units(pooled)
    )

    z = compute_critical_value(alpha / 2)
    augmented = list_extreme_augmentations(sample, 2, compute_effective_sizes(sample))
    values = [compute_average_precision(s) for s in augmented]
    widened = []
    for side, bound in zip((-1, 1), compute_logit_interval(AP, V, z)):
        b = compute_largest_shift(values, AP, side)
        widened.append(np.clip(AP + side * np.hypot(bound - AP, z**2 * b / 4), 0, 1))
    c = compute_critical_value(alpha / 2, compute_jackknife(sample, influences).df)
    return compute_union([widened, compute_logit_interval(AP, V, c)])
