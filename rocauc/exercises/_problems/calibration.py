"""Expected calibration error, with one bin per distinct probability."""

import numpy as np

from rocauc._types import Array
from rocauc.exercises._problem import Inputs, Problem, generate_samples


def generate_probability_samples() -> Inputs:
    for sample in generate_samples():
        yield sample | {"y_score": [score / 8 for score in sample["y_score"]]}


def compute_calibration_error(y_true: Array, y_score: Array) -> float:
    _, bin_indices = np.unique(y_score, return_inverse=True)
    return float(np.abs(np.bincount(bin_indices, y_score - y_true)).sum() / len(y_true))


PROBLEMS = {
    "calibration_error": Problem(
        compute_calibration_error, generate_probability_samples
    )
}
