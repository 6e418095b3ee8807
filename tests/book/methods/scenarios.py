"""Seeded small data sets, for each sampling design and each distribution of scores."""

from dataclasses import dataclass

import numpy as np

from .reference_variances import list_case_rows, make_sample

DESIGNS = [
    "independent",
    "weights",
    "clusters",
    "frequencies",
    "reversed",
    "combined",
    "equal_weights",
    "few_clusters",
    "one_class_clusters",
]
# The number of rows, the positives' mean score, and the step that scores are rounded to.
DISTRIBUTIONS = {
    "small": (24, 2, None),
    "large": (150, 1, None),
    "ties": (48, 1.2, 1),
    "below_chance": (36, -2, None),
    "separated": (24, 20, None),
    "all_tied": (24, 0, 1000),
}


@dataclass(frozen=True)
class Scenario:
    """Labels, three correlated scores, and the keyword arguments of the design."""

    y_true: np.ndarray
    scores: np.ndarray
    folds: np.ndarray
    design: dict

    def make_sample(self, score_index=0):
        return make_sample(self.y_true, self.scores[score_index], **self.design)

    def list_case_rows(self):
        return list_case_rows(len(self.y_true), **self.design)


def make_scenario(design_name, distribution_name, seed=0):
    row_count, shift, step = DISTRIBUTIONS[distribution_name]
    rng = np.random.default_rng([seed, row_count, DESIGNS.index(design_name)])
    y_true = np.arange(row_count) < 0.4 * row_count
    groups = rng.integers(row_count // 3, size=row_count)
    if design_name == "few_clusters":
        groups = np.arange(row_count) % 2
    elif design_name == "one_class_clusters":
        groups = 2 * (np.arange(row_count) // 2 % (row_count // 6)) + y_true
    shared_noise = rng.normal(size=row_count)[groups]
    scores = 0.7 * (shared_noise + rng.normal(size=(3, row_count)))
    scores += np.outer([1, 0.6, 0.3], shift * y_true)
    if step:
        scores = np.round(scores / step) * step
    weights = {"sample_weight": rng.uniform(0.3, 3, row_count)}
    weights["sample_weight"][1] = 0
    frequencies = {"frequency_weight": rng.integers(1, 4, row_count)}
    clusters, reverse = {"groups": groups}, {"lower_is_positive": True}
    design = {
        "independent": {},
        "weights": weights,
        "clusters": clusters,
        "frequencies": frequencies,
        "reversed": reverse,
        "combined": weights | clusters | frequencies | reverse,
        "equal_weights": {"sample_weight": np.full(row_count, 2.0)},
        "few_clusters": clusters,
        "one_class_clusters": clusters,
    }[design_name]
    if "lower_is_positive" in design:
        scores = -scores
    folds = np.arange(row_count) % 5 % 3  # three folds of unequal sizes
    return Scenario(y_true, scores, folds, design)
