"""The worksheets' calculations that are too long for a Jinja expression."""

from itertools import combinations_with_replacement
from math import factorial, prod

import numpy as np

from rocauc import ROC
from rocauc._types import Array, FloatArray


def split_scores(y_true: Array, y_score: Array) -> tuple[Array, Array]:
    """Return the positives' scores and the negatives', each in descending order."""
    positives, negatives = (np.sort(y_score[y_true == label])[::-1] for label in (1, 0))
    return positives, negatives


def build_roc_from_classes(positives: Array, negatives: Array) -> ROC:
    labels = np.repeat([1, 0], [len(positives), len(negatives)])
    return ROC(labels, np.concatenate([positives, negatives]))


def build_roc_from_ranking(labels: Array) -> ROC:
    """Return the ROC curve of `labels`, which are in descending order of score."""
    return ROC(labels, -np.arange(len(labels)))


def compare_pairs(positives: Array, negatives: Array) -> FloatArray:
    """Return the Mann-Whitney kernel, one row a positive: 1 if higher, 0.5 if tied."""
    signs: FloatArray = np.sign(np.subtract.outer(positives, negatives))
    return (1 + signs) / 2


def sample_studies(
    y_true: Array,
    y_score: Array,
    study_count: int,
    class_size: int,
    rng: np.random.Generator,
) -> list[tuple[Array, Array]]:
    """Draw `class_size` scores of each class with replacement, `study_count` times."""
    positives, negatives = split_scores(y_true, y_score)
    return [
        (
            -np.sort(-rng.choice(positives, class_size)),
            -np.sort(-rng.choice(negatives, class_size)),
        )
        for _ in range(study_count)
    ]


def compute_exact_bootstrap(
    y_true: Array, y_score: Array
) -> tuple[FloatArray, FloatArray]:
    """Return the AUC and the probability of every resample that has both classes."""
    aucs, multiplicities, n = [], [], len(y_true)
    for rows in map(list, combinations_with_replacement(range(n), n)):
        if 0 < y_true[rows].sum() < n:
            aucs.append(
                compare_pairs(*split_scores(y_true[rows], y_score[rows])).mean()
            )
            multiplicities.append(
                factorial(n) / prod(map(factorial, np.bincount(rows)))
            )
    return np.array(aucs), np.array(multiplicities) / sum(multiplicities)
