"""The section "Notation" of book/methods.md: samples, placements and variances.

The reference modules follow the text of that page, and import nothing from rocauc. They
favour clarity over speed: most steps are quadratic in the number of cases.
"""

from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations

import numpy as np
from scipy import stats

POSITIVE, NEGATIVE = CLASSES = (0, 1)


@dataclass(frozen=True)
class Sample:
    """One entry per case. A higher score means more likely positive."""

    classes: np.ndarray
    scores: np.ndarray
    weights: np.ndarray
    clusters: np.ndarray | None

    def select_cases(self, index):
        clusters = None if self.clusters is None else self.clusters[index]
        return Sample(
            self.classes[index], self.scores[index], self.weights[index], clusters
        )


@dataclass(frozen=True)
class Jackknife:
    """V, each V_k, K, nu and each H_k."""

    variance: float
    components: np.ndarray
    third_moment: float
    df: float
    kish_sizes: np.ndarray


def list_case_rows(row_count, sample_weight=None, frequency_weight=None, **_):
    """Return each case's row index: none for weight 0, and f for frequency f."""
    counts = np.ones(row_count, int) if frequency_weight is None else frequency_weight
    if sample_weight is not None:
        counts = counts * (sample_weight > 0)
    return np.repeat(np.arange(row_count), counts)


def make_sample(y_true, y_score, **design):
    """Build a Sample from the arguments of rocauc.ROC."""
    row_count = len(y_true)
    rows = Sample(
        np.where(y_true, POSITIVE, NEGATIVE),
        np.asarray(y_score, float) * (-1 if design.get("lower_is_positive") else 1),
        design.get("sample_weight", np.ones(row_count)),
        design.get("groups"),
    )
    return rows.select_cases(list_case_rows(row_count, **design))


def list_sampling_units(sample):
    """Return the sample by case and, if it has clusters, by cluster."""
    if sample.clusters is None:
        return [sample]
    return [replace(sample, clusters=None), sample]


@cache
def compute_critical_value(tail_probability, df=np.inf):
    if np.isinf(df):
        return stats.norm.isf(tail_probability)
    return stats.t.isf(tail_probability, df)


def compute_union(intervals):
    return min(low for low, _ in intervals), max(high for _, high in intervals)


def normalize_weights(sample):
    """Return each u_i."""
    return sample.weights / np.bincount(sample.classes, sample.weights)[sample.classes]


def compute_psi(a, b):
    return (a > b) + 0.5 * (a == b)


def compute_placements(sample):
    u, s = normalize_weights(sample), sample.scores
    positive = sample.classes == POSITIVE
    psi = compute_psi(s[positive, None], s[None, ~positive])
    placements = np.empty(len(s))
    placements[positive] = np.average(psi, axis=1, weights=u[~positive])
    placements[~positive] = np.average(psi, axis=0, weights=u[positive])
    return placements


def compute_midranks(sample):
    s = sample.scores
    same_class = sample.classes[:, None] == sample.classes[None, :]
    return normalize_weights(sample) @ (
        compute_psi(s[None, :], s[:, None]) * same_class
    )


def compute_class_mean(sample, values, k=POSITIVE):
    in_class = sample.classes == k
    weights = sample.weights[in_class]
    return (weights * values[in_class]).sum() / weights.sum()


def compute_auc(sample):
    return compute_class_mean(sample, compute_placements(sample))


def compute_unit_sums(sample, values):
    """Return U_gk and R_gk, with a row for each unit and a column for each class."""
    if sample.clusters is None:
        units = np.arange(len(values))
    else:
        units = np.unique(sample.clusters, return_inverse=True)[1]
    class_count = sample.classes.max() + 1
    means = [compute_class_mean(sample, values, k) for k in range(class_count)]
    residuals = values - np.array(means)[sample.classes]
    residuals[np.abs(residuals) < 1e-14] = 0  # rounding error in a constant's mean
    u = normalize_weights(sample)
    U, R = np.zeros((2, units.max() + 1, class_count))
    np.add.at(U, (units, sample.classes), u)
    np.add.at(R, (units, sample.classes), u * residuals)
    R[np.abs(R) < 1e-14] = 0
    return U, R


def compute_jackknife(sample, values):
    """Apply the jackknife to `values`, by cluster if `sample` has clusters."""
    U, R = compute_unit_sums(sample, values)
    G = (U > 0).sum(axis=0)
    e = np.sqrt((G - 1) / G) * R / (1 - U)
    components = (e**2).sum(axis=0)
    kish_sizes = 1 / (U**2).sum(axis=0)
    class_df = np.maximum(kish_sizes - 1, 1)
    if sample.clusters is None:
        df = np.inf
    elif components.any():
        df = min(len(U) - 1, components.sum() ** 2 / (components**2 / class_df).sum())
    else:
        df = min(len(U) - 1, class_df.min())
    totals = e.sum(axis=1)
    return Jackknife((totals**2).sum(), components, (totals**3).sum(), df, kish_sizes)


def compute_effective_sizes(sample):
    """Return each N_k, by cluster if `sample` has clusters."""
    midranks = compute_midranks(sample)
    by_case = compute_jackknife(replace(sample, clusters=None), midranks)
    if sample.clusters is None:
        return by_case.kish_sizes
    by_cluster = compute_jackknife(sample, midranks)
    sizes = by_cluster.kish_sizes.copy()
    for k in np.flatnonzero(by_cluster.components):
        design_effect = by_cluster.components[k] / by_case.components[k]
        sizes[k] = np.clip(
            by_case.kish_sizes[k] / design_effect, sizes[k], by_case.kish_sizes[k]
        )
    return sizes


def compute_smaller_class_df(sample):
    """Return h."""
    return max(compute_jackknife(sample, sample.scores).kish_sizes.min() - 1, 1)


def compute_published_variance(sample, values):
    U, R = compute_unit_sums(sample, values)
    G = (U > 0).sum(axis=0)
    cross_products = sum(first @ second for first, second in combinations(R.T, 2))
    V = (G / (G - 1)) @ (R**2).sum(axis=0) + 2 * len(U) / (len(U) - 1) * cross_products
    return V if V > 1e-15 else 0  # the terms can cancel, up to rounding error
