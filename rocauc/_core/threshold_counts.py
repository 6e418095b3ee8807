"""The counts behind every curve: TP and FP at each distinct score."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rocauc._core.parallel import split_into_blocks
from rocauc._core.searching import count_exceedances, mark_run_boundaries
from rocauc._core.survival_function import SurvivalFunction
from rocauc._types import Array, BoolArray, FloatArray

MAX_EXACT_INTEGER = 2**53  # float64 represents every integer up to this one


@dataclass(frozen=True, eq=False)
class ThresholdCounts:
    """TP and FP at thresholds that descend from inf, where both are 0."""

    thresholds: Array
    tp: Array
    fp: Array

    @property
    def is_weighted(self) -> bool:
        return self.tp.dtype.kind == "f"

    @property
    def has_exact_products(self) -> bool:
        """Whether the counts are integers, and a sum of two TP * FP fits in int64."""
        return not self.is_weighted and self.tp.item(-1) * self.fp.item(-1) < 2**62

    @property
    def tpr(self) -> FloatArray:
        rates: FloatArray = self.tp / self.tp[-1]
        return rates

    @property
    def fpr(self) -> FloatArray:
        rates: FloatArray = self.fp / self.fp[-1]
        return rates

    @property
    def precision(self) -> FloatArray:
        """TP / (TP + FP); by convention 1 where there is no predicted positive."""
        precision = np.ones(len(self.tp))
        np.divide(self.tp[1:], self.tp[1:] + self.fp[1:], out=precision[1:])
        return precision

    def take(self, indices: Array) -> "ThresholdCounts":
        """Return the subset at `indices`."""
        return ThresholdCounts(
            self.thresholds.take(indices), self.tp.take(indices), self.fp.take(indices)
        )


def count_at_all_thresholds(
    positives: SurvivalFunction, negatives: SurvivalFunction
) -> ThresholdCounts:
    """Merge the classes, and take the cumulative counts after each run of ties."""
    thresholds, is_positive = _merge_descending(positives.scores, negatives.scores)
    tp = is_positive.astype(np.int64)
    np.add.accumulate(tp, out=tp)
    (n_predicted,) = mark_run_boundaries(thresholds[1:]).nonzero()
    if len(n_predicted) < len(thresholds):
        thresholds, tp = thresholds[n_predicted], tp[n_predicted]
    # Products of counts need 64 bits, and indices have 32 in Pyodide.
    n_predicted = n_predicted.astype(np.int64, copy=False)
    fp = np.subtract(n_predicted, tp, out=n_predicted)
    return ThresholdCounts(
        thresholds, positives.sum_top_weights(tp), negatives.sum_top_weights(fp)
    )


def count_at_candidate_thresholds(
    positives: SurvivalFunction, negatives: SurvivalFunction
) -> ThresholdCounts:
    """Count only at inf, at -inf, and at the positives' distinct scores.

    Any other threshold is dominated: it adds false positives and no true positive.
    """
    (starts,) = mark_run_boundaries(positives.scores).nonzero()
    extremes = np.concatenate([positives.scores[[0, -1]], negatives.scores[[0, -1]]])
    thresholds = np.empty(len(starts) + 1, dtype=_choose_threshold_dtype(extremes))
    tp, fp = np.zeros((2, len(thresholds)), dtype=np.int64)
    thresholds[0], thresholds[-1] = np.inf, -np.inf
    tp[-1], fp[-1] = len(positives), len(negatives)
    ascending = slice(-2, 0, -1)
    for block in split_into_blocks(len(starts) - 1):
        thresholds[ascending][block] = scores = positives.scores.take(starts[block])
        tp[ascending][block] = len(positives) - starts[block]
        fp[ascending][block] = count_exceedances(negatives.scores, scores)[1]
    return ThresholdCounts(
        thresholds, positives.sum_top_weights(tp), negatives.sum_top_weights(fp)
    )


def _merge_descending(positives: Array, negatives: Array) -> tuple[Array, BoolArray]:
    """Return inf and then all scores, descending, with a mask of the positives."""
    scores = np.concatenate([positives, negatives])
    order = scores.argsort(kind="stable")[::-1]  # on two sorted runs, this is one merge
    merged = np.empty(len(scores) + 1, dtype=_choose_threshold_dtype(scores))
    merged[0] = np.inf
    is_positive = np.zeros(len(scores) + 1, dtype=bool)
    for block in split_into_blocks(len(scores)):
        merged[1:][block] = scores[order[block]]
        is_positive[1:][block] = order[block] < len(positives)
    return merged, is_positive


def _choose_threshold_dtype(scores: Array) -> np.dtype[Any]:
    """Return a dtype that represents inf and every score exactly."""
    is_integer = scores.dtype.kind in "iu"
    if is_integer and max(int(scores.max()), -int(scores.min())) > MAX_EXACT_INTEGER:
        return np.dtype(object)
    return np.result_type(scores, np.float64)
