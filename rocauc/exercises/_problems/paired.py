"""DeLong's test of two AUCs on the same sample."""

import numpy as np

from rocauc import ROC, UndefinedStatisticError, compare
from rocauc.exercises._problem import Inputs, Problem, generate_samples


def generate_paired_scores() -> Inputs:
    """Yield samples in which `score_b` perturbs `score_a`, and z is defined and nonzero."""
    rng = np.random.default_rng(0)
    for sample in generate_samples(min_class_size=2):
        y_true, score_a = sample["y_true"], sample["y_score"]
        score_b = np.add(score_a, rng.integers(-2, 3, len(score_a))).tolist()
        aucs_differ = ROC(y_true, score_a).auc != ROC(y_true, score_b).auc
        if aucs_differ and has_nonzero_variance(y_true, score_a, score_b):
            yield {"y_true": y_true, "score_a": score_a, "score_b": score_b}


def has_nonzero_variance(
    y_true: list[int], score_a: list[int], score_b: list[int]
) -> bool:
    try:
        compare(y_true, score_a, score_b, method="delong")
    except UndefinedStatisticError:  # every placement changed by the same amount
        return False
    return True


PROBLEMS = {
    "paired_z": Problem(
        lambda y_true, score_a, score_b: (
            compare(y_true, score_a, score_b, method="delong").z
        ),
        generate_paired_scores,
    ),
}
