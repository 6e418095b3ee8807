"""AUC from a frequency table of ratings."""

import numpy as np

from rocauc import roc_auc_score
from rocauc._types import Array
from rocauc.exercises._problem import Inputs, Problem


def generate_rating_counts() -> Inputs:
    """Yield each class's count at each rating, in ascending order of rating."""
    yield {"positives": [0, 1], "negatives": [1, 0]}
    yield {"positives": [1], "negatives": [1]}
    rng = np.random.default_rng(0)
    for size in np.repeat([2, 3, 4, 5], 8):
        positives, negatives = rng.integers(5, size=(2, size)).tolist()
        if any(positives) and any(negatives):
            yield {"positives": positives, "negatives": negatives}


def compute_auc_from_counts(positives: Array, negatives: Array) -> float:
    y_true = np.repeat([1, 0], [positives.sum(), negatives.sum()])
    ratings = np.arange(len(positives))
    y_score = np.r_[ratings.repeat(positives), ratings.repeat(negatives)]
    return float(roc_auc_score(y_true, y_score))


PROBLEMS = {"auc_from_counts": Problem(compute_auc_from_counts, generate_rating_counts)}
