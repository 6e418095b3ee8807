"""AUC over the pairs within each subgroup."""

import numpy as np

from rocauc import auc_by
from rocauc.exercises._problem import Inputs, Problem, generate_samples


def generate_subgroup_samples() -> Inputs:
    rng = np.random.default_rng(0)
    for sample in generate_samples():
        y_true = np.array(sample["y_true"])
        by = rng.integers(2, size=len(y_true))
        if np.intersect1d(by[y_true == 1], by[y_true == 0]).size:
            yield sample | {"by": by.tolist()}


PROBLEMS = {
    "within_auc": Problem(
        lambda y_true, y_score, by: auc_by(y_true, y_score, by).within_auc,
        generate_subgroup_samples,
    )
}
