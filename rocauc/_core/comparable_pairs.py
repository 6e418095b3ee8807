"""Count the comparable pairs of censored data: an event, and a longer survivor."""

from typing import NamedTuple

import numpy as np

from rocauc._core.dominance import compute_dominance_sums
from rocauc._core.follow_up import count_after_runs
from rocauc._core.searching import mark_run_boundaries
from rocauc._core.sorting import sort_stably
from rocauc._types import Array

MAX_CELLS_PER_CASE = 8  # up to this size, a table of scores by times is faster


class PairCounts(NamedTuple):
    """The pairs of each case in one role, earlier or later, by ascending score."""

    concordant: Array
    tied: Array
    comparable: Array


class ComparablePairs:
    """The pairs of one score. The arguments are in the order of a `FollowUp`.

    `pair_weights` is the weight of each pair in which the case is the earlier one, so it
    is 0 for a censored case.
    """

    def __init__(self, later_counts: Array, pair_weights: Array, scores: Array) -> None:
        self.order, _, self.is_score_boundary = sort_stably(scores)
        self._later_counts = later_counts.take(self.order)
        self.weights = pair_weights.take(self.order)

    def count_as_earlier(self) -> PairCounts:
        """Count the cases that survive longer than each, before weighting by `weights`."""
        keys = self._later_counts  # a longer survivor has a smaller key
        ones = np.ones(len(keys), dtype=np.uint8)
        return PairCounts(*_sum_smaller_keys(keys, ones, self.is_score_boundary), keys)

    def sum_as_later(self) -> PairCounts:
        """Sum the weights of the events that precede each case."""
        keys = len(self.order) - self._later_counts
        concordant, tied = _sum_smaller_keys(
            keys[::-1], self.weights[::-1], self.is_score_boundary[::-1]
        )
        # A key is the end of its run of tied cases, so sum the runs that end before it.
        run_totals = np.bincount(keys, self.weights)
        comparable = run_totals.cumsum().take(keys - 1)
        return PairCounts(concordant[::-1], tied[::-1], comparable)


def _sum_smaller_keys(
    keys: Array, weights: Array, is_score_boundary: Array
) -> tuple[Array, Array]:
    """Sum the entries with a smaller key: at an earlier score, and at the same score.

    Within a run of equal scores `keys` never increase, so its smaller keys come last.
    """
    max_key_count = (
        MAX_CELLS_PER_CASE * len(keys) // np.count_nonzero(is_score_boundary)
    )
    if max_key_count > MAX_CELLS_PER_CASE:  # so some scores are tied
        key_ranks = (np.bincount(keys) > 0).cumsum()
        if key_ranks[-1] <= max_key_count:
            return _sum_from_table(key_ranks.take(keys), weights, is_score_boundary)

    at_earlier_score = compute_dominance_sums(keys, weights)
    if is_score_boundary.all():
        return at_earlier_score, np.zeros_like(at_earlier_score)
    suffix_sums = np.concatenate(
        [[0], weights[::-1].cumsum(dtype=at_earlier_score.dtype)]
    )
    after_key = count_after_runs(is_score_boundary | mark_run_boundaries(keys))
    after_score = count_after_runs(is_score_boundary)
    return at_earlier_score, suffix_sums.take(after_key) - suffix_sums.take(after_score)


def _sum_from_table(
    key_ranks: Array, weights: Array, is_score_boundary: Array
) -> tuple[Array, Array]:
    """Like `_sum_smaller_keys`, from a contingency table of the scores and the keys.

    Ranks start at 1, so the first row and column of the table are 0.
    """
    score_ranks = is_score_boundary[:-1].cumsum(dtype=np.intp)
    row_count, column_count = score_ranks[-1] + 1, key_ranks.max() + 1
    cells = score_ranks * column_count + key_ranks
    totals = np.bincount(cells, weights, row_count * column_count)
    table = totals.astype(np.result_type(weights, np.int32), copy=False)
    table = table.reshape(row_count, column_count)
    table.cumsum(axis=1, dtype=table.dtype, out=table)
    at_same_score = table.take(cells - 1)
    table.cumsum(axis=0, dtype=table.dtype, out=table)
    return table.take(cells - column_count - 1), at_same_score
