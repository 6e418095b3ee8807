"""The central algorithm: sort each class's scores once, then count by binary search.

The empirical survival function of a class is the weight of its scores above t. For the
positives it gives TP, for the negatives FP, and every result is built on those two.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rocauc._core.parallel import map_parallel, split_into_blocks
from rocauc._core.rounding import compute_cumulative_sum
from rocauc._core.searching import (
    MIN_FAST_PATH_SIZE,
    count_exceedances,
    is_mostly_tied,
    mark_run_boundaries,
)
from rocauc._core.sorting import sort_masked, sort_rows
from rocauc._types import Array, BoolArray, FloatArray


class SurvivalFunction:
    """The scores of one class in ascending order, with their weights if any.

    A row stands for `frequencies` identical cases, each with its `sampling_weights`;
    both are 1 if None. `weights` is their product, and a count is a sum of `weights`.
    """

    def __init__(
        self,
        scores: Array,
        sampling_weights: Array | None = None,
        frequencies: Array | None = None,
    ) -> None:
        self.scores = scores
        self.sampling_weights, self.frequencies = sampling_weights, frequencies
        self.weights = multiply_weights(sampling_weights, frequencies)
        self.total: float = len(scores)
        if self.weights is not None:
            self._cumulative_weights = compute_cumulative_sum(self.weights[::-1])
            self.total = self._cumulative_weights.item(-1)

    @property
    def case_count(self) -> int:
        return len(self) if self.frequencies is None else int(self.frequencies.sum())

    def __len__(self) -> int:
        return len(self.scores)

    def count_above_and_tied(self, t: Array) -> tuple[Any, Any]:
        """Count the scores above each `t`, and those equal to it. `t` must ascend."""
        rows_above, rows_at_least = count_exceedances(self.scores, t)
        above = self.sum_top_weights(rows_above)
        if rows_at_least is rows_above:
            return above, 0
        return above, self.sum_top_weights(rows_at_least) - above

    def sum_top_weights(self, n: Any) -> Any:
        """Return the total weight of the `n` highest scores."""
        return n if self.weights is None else self._cumulative_weights[n]

    def find_rank(self, weight: Any, side: Any) -> Any:
        """Invert `sum_top_weights`: return the least n at which it reaches `weight`.

        With `side` "right", it must exceed `weight`. The result can be ``len(self) + 1``.
        """
        if self.weights is not None:
            return self._cumulative_weights.searchsorted(weight, side)
        rank = np.ceil(weight) if side == "left" else np.floor(weight) + 1
        return np.asarray(rank).astype(np.intp)

    def average(
        self, function: Callable[[Array], Array], denominator: float = 1
    ) -> float:
        """Return the weighted mean of ``function(score) / denominator`` over the class.

        Dividing once, at the end, keeps a ratio of integer counts correctly rounded.
        """
        if len(self.scores) < MIN_FAST_PATH_SIZE:
            total, weight = self._sum_terms(
                function, denominator, self.scores, self.weights
            )
            return float(total / weight)

        def sum_block(block: slice) -> tuple[float, float]:
            scores = self.scores[block]
            weights = None if self.weights is None else self.weights[block]
            if is_mostly_tied(scores):
                scores, weights = _merge_ties(scores, weights)
            return self._sum_terms(function, denominator, scores, weights)

        blocks = split_into_blocks(len(self.scores))
        block_totals, block_weights = zip(*map_parallel(sum_block, blocks))
        return math.fsum(block_totals) / math.fsum(block_weights)

    def _sum_terms(
        self,
        function: Callable[[Array], Array],
        denominator: float,
        scores: Array,
        weights: Any,
    ) -> tuple[Any, Any]:
        """Return the numerator and the denominator of `average`, for these `scores`."""
        values = function(scores)
        if weights is None:
            return np.add.reduce(values), denominator * len(scores)
        if weights.dtype.kind == "i":  # frequencies, or multiplicities of tied scores
            return np.add.reduce(values * weights), denominator * int(weights.sum())
        return np.add.reduce(values / denominator * weights), np.add.reduce(weights)


def multiply_weights(a: Array | None, b: Array | None) -> Array | None:
    """Return ``a * b``, where None stands for all ones."""
    return b if a is None else a if b is None else a * b


def _merge_ties(scores: Array, weights: FloatArray | None) -> tuple[Array, Array]:
    """Return each distinct score and its total weight, to search for it only once."""
    (boundaries,) = mark_run_boundaries(scores).nonzero()
    starts = boundaries[:-1]
    if weights is None:
        return scores.take(starts), np.diff(boundaries)
    return scores.take(starts), np.add.reduceat(weights, starts)


def sort_classes(
    is_positive: BoolArray, scores: Array, weights: FloatArray | None = None
) -> tuple[SurvivalFunction, SurvivalFunction]:
    """Split the cases into positives and negatives, and sort each class."""
    masks = is_positive, ~is_positive
    if weights is None:
        positive_scores, negative_scores = sort_masked(masks, scores)
        return SurvivalFunction(positive_scores), SurvivalFunction(negative_scores)
    positives, negatives = map_parallel(
        lambda mask: sort_class(mask, scores, weights), masks, row_count=len(scores)
    )
    return positives, negatives


def sort_class(
    class_mask: BoolArray, scores: Array, weights: FloatArray | None
) -> SurvivalFunction:
    """Sort the scores that `class_mask` selects."""
    if weights is None:
        return SurvivalFunction(*sort_masked([class_mask], scores))
    return sort_class_with_indices(class_mask, scores, weights)[1]


def sort_class_with_indices(
    class_mask: BoolArray,
    scores: Array,
    weights: FloatArray | None,
    frequencies: Array | None = None,
) -> tuple[Array, SurvivalFunction]:
    """Like `sort_class`, but also return the input row of each sorted score."""
    columns = [column for column in (weights, frequencies) if column is not None]
    for column in columns:  # drop rows of weight 0, so that they give no threshold
        class_mask = class_mask & (column > 0)
    rows, sorted_scores, *columns = sort_rows(class_mask, scores, *columns)
    return rows, SurvivalFunction(
        sorted_scores,
        None if weights is None else columns[0],
        None if frequencies is None else columns[-1],
    )
