"""Averages of one-vs-rest AUCs."""

import numpy as np

from rocauc import roc_auc_score
from rocauc.exercises._problem import Inputs, Problem


def generate_three_class_samples() -> Inputs:
    rng = np.random.default_rng(0)
    for size in np.repeat(range(3, 8), 8):
        labels = [0, 1, 2, *rng.integers(3, size=size - 3).tolist()]
        scores = rng.integers(1, 6, (size, 3))
        yield {"y_true": labels, "y_score": scores.tolist()}


PROBLEMS = {
    "micro_auc": Problem(
        lambda y_true, y_score: roc_auc_score(
            y_true, y_score, multi_class="ovr", average="micro"
        ),
        generate_three_class_samples,
    ),
    "weighted_auc": Problem(
        lambda y_true, y_score: roc_auc_score(
            y_true, y_score, multi_class="ovr", average="weighted"
        ),
        generate_three_class_samples,
    ),
}
