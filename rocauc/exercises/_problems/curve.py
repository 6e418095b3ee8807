"""The points of the ROC curve."""

import numpy as np

from rocauc import ROC
from rocauc._types import Array
from rocauc.exercises._problem import Problem, generate_samples


def compute_roc_points(y_true: Array, y_score: Array) -> Array:
    roc = ROC(y_true, y_score)
    return np.column_stack([roc.fpr, roc.tpr])


PROBLEMS = {"roc_points": Problem(compute_roc_points, generate_samples)}
