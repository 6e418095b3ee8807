"""Gains, lift and the Kolmogorov-Smirnov statistic, as credit scoring reports them."""

import numpy as np

from rocauc._core.interpolation import count_above_and_at_least
from rocauc._core.parallel import map_parallel, split_into_blocks
from rocauc._core.rounding import RELATIVE_TOLERANCE
from rocauc._core.searching import MIN_FAST_PATH_SIZE
from rocauc._core.survival_function import SurvivalFunction
from rocauc._core.threshold_counts import count_at_all_thresholds
from rocauc._types import Array, FloatArray


def compute_ks_statistic(a: SurvivalFunction, b: SurvivalFunction) -> float:
    """Return the largest absolute difference between two survival functions.

    Their difference is largest just after a step of one, and smallest just before such
    a step, so only the scores of the smaller class need to be tried.
    """
    smaller, larger = sorted((a, b), key=len)

    def compute_block_maximum(block: slice) -> float:
        t = smaller.scores[block]
        above, tied = smaller.count_above_and_tied(t)
        other_above, other_tied = larger.count_above_and_tied(t)
        d_plus = (above + tied) / smaller.total - (
            other_above + other_tied
        ) / larger.total
        d_minus = other_above / larger.total - above / smaller.total
        return float(max(d_plus.max(), d_minus.max()))

    return max(map_parallel(compute_block_maximum, split_into_blocks(len(smaller))))


def tabulate_gains(
    positives: SurvivalFunction, negatives: SurvivalFunction, bin_count: int
) -> dict[str, Array]:
    """Cut the ranked cases into bins of equal weight, splitting ties pro rata.

    That gives each count its mean over all the orders of a tie.
    """
    n_positive, n_negative = positives.total, negatives.total
    total = n_positive + n_negative
    bin_size, depth = total / bin_count, np.arange(bin_count + 1) / bin_count
    edges = np.arange(bin_count + 1) * float(total) / bin_count
    # The margin keeps a score that ends exactly on an edge out of the next bin.
    is_weighted = positives.sampling_weights is not None
    margin = total * RELATIVE_TOLERANCE if is_weighted else 0.5 / bin_count
    rank_bounds = np.array([edges[:-1] + margin, edges[1:] - margin])
    first_scores, last_scores = _find_scores_at_ranks(positives, negatives, rank_bounds)
    (tp_above, tp_at_least), (fp_above, fp_at_least) = (
        count_above_and_at_least(survival, last_scores)
        for survival in (positives, negatives)
    )
    tied_tp, tied_fp = tp_at_least - tp_above, fp_at_least - fp_above
    tied_fraction = (edges[1:] - tp_above - fp_above) / (tied_tp + tied_fp)
    tp = tp_above + np.minimum(tied_fraction, 1) * tied_tp
    gain, bin_tp = tp / n_positive, tp.copy()
    bin_tp[1:] -= tp[:-1]
    return {
        "bin": np.arange(1, bin_count + 1),
        "first_score": first_scores,
        "last_score": last_scores,
        "n": np.full(bin_count, bin_size),
        "n_positive": bin_tp,
        "positive_rate": bin_tp / bin_size,
        "lift": bin_tp / n_positive * bin_count,
        "depth": depth[1:],
        "gain": gain,
        "cumulative_lift": gain / depth[1:],
        "ks": np.abs(gain - (edges[1:] - tp) / n_negative),
    }


def _find_scores_at_ranks(
    a: SurvivalFunction, b: SurvivalFunction, ranks: FloatArray
) -> Array:
    """Return the highest scores at or above which the classes weigh at least `ranks`.

    In a large sample, a binary search in each class is faster than merging the two.
    """
    if len(a) + len(b) < MIN_FAST_PATH_SIZE:
        counts = count_at_all_thresholds(a, b)
        rows = (counts.tp + counts.fp).searchsorted(ranks)
        return counts.thresholds.take(rows, mode="clip").astype(a.scores.dtype)
    scores: Array = np.full(ranks.shape, min(a.scores[0], b.scores[0]), a.scores.dtype)
    for survival, other in (a, b), (b, a):
        size = len(survival)
        count = np.zeros(ranks.shape, np.intp)  # of its scores that are low enough
        for exponent in reversed(range(size.bit_length())):
            index = np.minimum(count + ((1 << exponent) - 1), size - 1)
            other_index = other.scores.searchsorted(survival.scores[index])
            # Within a tie this is too small, except at the first index, which suffices.
            weight = survival.sum_top_weights(size - index)
            weight = weight + other.sum_top_weights(len(other) - other_index)
            count = np.where(weight >= ranks, index + 1, count)
        scores = np.where(count, np.maximum(scores, survival.scores[count - 1]), scores)
    return scores
