"""AUC and average precision, directly from the survival functions, with no curve."""

from functools import partial
from typing import Any

import numpy as np

from rocauc._core.survival_function import SurvivalFunction
from rocauc._types import Array


def count_above_with_half_ties(survival: SurvivalFunction, t: Array) -> Any:
    """Count the scores of one class above each `t`. A tie counts half."""
    above, tied = survival.count_above_and_tied(t)
    return above + tied / 2


def compute_auc(positives: SurvivalFunction, negatives: SurvivalFunction) -> float:
    """Average, over the negatives, the proportion of positives that score higher."""
    if len(negatives) <= len(positives):
        count_above = partial(count_above_with_half_ties, positives)
        return negatives.average(count_above, positives.total)
    # Counted from the smaller class, the pairs take fewer searches.
    count_above = partial(count_above_with_half_ties, negatives)
    n = negatives.total
    return positives.average(lambda t: n - count_above(t), n)


def compute_tied_pair_proportion(
    positives: SurvivalFunction, negatives: SurvivalFunction
) -> float:
    """Average, over the positives, the proportion of negatives with the same score."""

    def count_tied(t: Array) -> Any:
        _, tied = negatives.count_above_and_tied(t)
        return tied + np.zeros(len(t))  # `tied` is the scalar 0 if there is no tie

    return positives.average(count_tied, negatives.total)


def count_at_or_above(survival: SurvivalFunction, t: Array) -> Any:
    """Count the cases of one class that each threshold `t` predicts positive."""
    above, tied = survival.count_above_and_tied(t)
    return above + tied


def compute_average_precision(
    positives: SurvivalFunction, negatives: SurvivalFunction
) -> float:
    """Average, over the positives, the precision at each one's score."""

    def compute_precision(t: Array) -> Any:
        tp, fp = count_at_or_above(positives, t), count_at_or_above(negatives, t)
        return tp / (tp + fp)

    return positives.average(compute_precision)
