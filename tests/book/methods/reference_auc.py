"""The section "The AUC interval" of book/methods.md."""

import numpy as np
from scipy import special

from .reference_variances import (
    compute_auc,
    compute_critical_value,
    compute_effective_sizes,
    compute_jackknife,
    compute_placements,
    compute_published_variance,
    compute_union,
    list_sampling_units,
)


def compute_wilson_lower_bound(p, N, c):
    """Return W(p, N, c)."""
    margin = c * np.sqrt(p * (1 - p) / N + c**2 / (4 * N**2))
    return (p + c**2 / (2 * N) - margin) / (1 + c**2 / N)


def compute_wald_interval(A, V, alpha):
    margin = compute_critical_value(alpha / 2) * np.sqrt(V)
    return max(A - margin, 0), min(A + margin, 1)


def compute_logit_interval(A, V, c):
    if A == 1:
        return 1, 1
    margin = c * np.sqrt(V) / (A * (1 - A))
    return tuple(special.expit(special.logit(A) + np.array([-margin, margin])))


def compute_floored_interval(A, V, components, sizes, c):
    """Return the default interval for one sampling unit."""
    if A < 0.5:
        low, high = compute_floored_interval(1 - A, V, components, sizes, c)
        return 1 - high, 1 - low
    if V == 0 and A < 1:
        margin = (1 - special.ndtr(-c) ** (1 / sizes.min())) / 2
        return max(A - margin, 0), min(A + margin, 1)
    low, high = compute_logit_interval(A, V, c)
    denominator = A * (1 - A) * components.sum()
    observed = V * components / denominator if denominator else 0
    phi = (2 * A - 1) ** 2 / (2 * sizes) * 10 / (10 + sizes * (1 - A))
    rho = np.maximum(observed, phi).sum()
    return min(low, compute_wilson_lower_bound(A, 1 / rho, c)), high


def compute_default_auc_interval(sample, alpha):
    intervals = []
    for by_unit in list_sampling_units(sample):
        jackknife = compute_jackknife(by_unit, compute_placements(sample))
        intervals.append(
            compute_floored_interval(
                compute_auc(sample),
                jackknife.variance,
                jackknife.components,
                compute_effective_sizes(by_unit),
                compute_critical_value(alpha / 2, jackknife.df),
            )
        )
    return compute_union(intervals)


def compute_published_auc_interval(sample, alpha):
    V = compute_published_variance(sample, compute_placements(sample))
    return compute_wald_interval(compute_auc(sample), V, alpha)
