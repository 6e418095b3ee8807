"""The AUC within each of many strata, from one sort and one pass of searches."""

import numpy as np

from rocauc._core.areas import count_above_with_half_ties, count_at_or_above
from rocauc._core.parallel import map_parallel, split_into_blocks
from rocauc._core.searching import mark_run_boundaries
from rocauc._core.sorting import sort_rows
from rocauc._core.survival_function import SurvivalFunction, sort_class
from rocauc._types import Array, BoolArray, FloatArray

RANK_BITS = 32


def compute_stratum_aucs(
    is_positive: BoolArray,
    scores: Array,
    weights: FloatArray | None,
    stratum_codes: Array,
    stratum_count: int,
) -> tuple[FloatArray, Array, Array]:
    """Return each stratum's AUC (NaN if it lacks a class), n_positive and n_negative.

    Each case gets the sort key (stratum, rank of its score). A greater key is then a
    higher score in the same stratum, or any score in a later one, and the counts of the
    later strata are subtracted.
    """
    # A cell is a (stratum, class) pair. uint32 speeds up the random access to it.
    cell_codes = stratum_codes.astype(np.uint32)
    cell_codes <<= 1
    cell_codes |= is_positive
    columns: list[Array] = [cell_codes]
    if weights is not None:
        # Normalize within cells, or small ones would lose precision.
        totals = np.bincount(cell_codes.astype(np.intp), weights, 2 * stratum_count)
        columns.append(weights / np.where(totals, totals, 1)[cell_codes])

    def count_pairs(mask: BoolArray) -> Array:
        return _count_concordant(stratum_count, *sort_rows(mask, scores, *columns)[1:])

    in_first_half = cell_codes < 2 * (stratum_count // 2)  # one half for each thread
    masks = [mask for mask in (in_first_half, ~in_first_half) if mask.any()]
    counts = map_parallel(count_pairs, masks, row_count=len(scores))
    concordant, n_positive, n_negative = np.sum(counts, axis=0)
    pair_counts = n_positive * n_negative
    aucs = np.full(stratum_count, np.nan)
    np.divide(concordant, pair_counts, out=aucs, where=pair_counts > 0)
    if weights is None:
        return aucs, n_positive.astype(np.int64), n_negative.astype(np.int64)
    return aucs.clip(0, 1), totals[1::2], totals[::2]


def _count_concordant(
    stratum_count: int,
    sorted_scores: Array,
    cell_codes: Array,
    weights: FloatArray | None = None,
) -> FloatArray:
    """Return three rows: each stratum's concordant pairs, positives and negatives."""
    keys = np.left_shift(cell_codes >> 1, RANK_BITS, dtype=np.int64)
    is_run_start = mark_run_boundaries(sorted_scores)[:-1]
    keys += np.arange(len(keys)) if is_run_start.all() else is_run_start.cumsum()
    is_positive = (cell_codes & 1).astype(bool)
    positives = sort_class(is_positive, keys, weights)
    negatives = sort_class(~is_positive, keys, weights)

    first_keys = np.arange(stratum_count + 1, dtype=np.int64) << RANK_BITS
    positive_tails = count_at_or_above(positives, first_keys)
    negative_tails = count_at_or_above(negatives, first_keys)
    n_positive, n_negative = -np.diff(positive_tails), -np.diff(negative_tails)
    if len(negatives) <= len(positives):
        concordant = _count_exceeding_pairs(negatives, positives, positive_tails[1:])
    else:  # the same pairs, counted from the smaller class
        discordant = _count_exceeding_pairs(positives, negatives, negative_tails[1:])
        concordant = n_positive * n_negative - discordant
    return np.array([concordant, n_positive, n_negative])


def _count_exceeding_pairs(
    query_class: SurvivalFunction, other_class: SurvivalFunction, later_totals: Array
) -> FloatArray:
    """Count each stratum's pairs in which the case from `other_class` scores higher.

    `later_totals` is the weight of `other_class` in all subsequent strata.
    """
    pair_counts = np.zeros(len(later_totals))
    for block in split_into_blocks(len(query_class)) if len(query_class) else ():
        keys = query_class.scores[block]
        strata = (keys >> RANK_BITS).astype(np.intp, copy=False)
        counts = count_above_with_half_ties(other_class, keys)
        counts -= later_totals.take(strata)
        if query_class.weights is not None:
            counts *= query_class.weights[block]
        (starts,) = mark_run_boundaries(strata)[:-1].nonzero()
        pair_counts[strata.take(starts)] += np.add.reduceat(counts, starts)
    return pair_counts
