"""The rates at many thresholds, with their intervals, computed a block at a time."""

import numpy as np

from rocauc._core.parallel import map_parallel
from rocauc._inference.distributions import compute_critical_value
from rocauc._inference.proportions import (
    compute_count_lower_bounds,
    compute_ratio_lower_bound,
)
from rocauc._types import Array, FloatArray

RATE_NAMES = ("sensitivity", "specificity", "ppv", "npv", "lr_positive", "lr_negative")
BLOCK_SIZE = 8192  # thresholds; a block's temporary arrays have eight rows of them


def tabulate_rates(
    tp: Array, fp: Array, fn: Array, tn: Array, level: float | None
) -> dict[str, FloatArray]:
    """Return each rate, and its bounds unless `level` is None.

    The bounds need integer counts of independent cases.
    """
    suffixes = ("",) if level is None else ("", "_low", "_high")
    values = np.empty((len(RATE_NAMES), len(suffixes), len(tp)))

    def fill_block(start: int) -> None:
        block = slice(start, start + BLOCK_SIZE)
        counts = np.array([tp[block], fp[block], fn[block], tn[block]], dtype=float)
        with np.errstate(divide="ignore", invalid="ignore"):
            _compute_rates(counts, level, out=values[:, :, block])

    map_parallel(fill_block, range(0, len(tp), BLOCK_SIZE), row_count=8 * len(tp))
    names = [name + suffix for name in RATE_NAMES for suffix in suffixes]
    return dict(zip(names, values.reshape(len(names), len(tp))))


def _compute_rates(counts: FloatArray, level: float | None, out: FloatArray) -> None:
    """Fill `out`, of shape (rate, value and bounds, threshold), from TP, FP, FN and TN."""
    events = counts[[0, 3, 0, 3]]  # of sensitivity, specificity, PPV and NPV
    non_events = counts[[2, 1, 1, 2]]
    trials = events + non_events
    tpr, tnr, *_ = out[:4, 0] = events / trials
    fnr, fpr = non_events[:2] / trials[:2]
    out[4:, 0] = tpr / fpr, fnr / tnr
    if level is None:
        return

    c = compute_critical_value(level)
    low, complement_low = compute_count_lower_bounds(
        np.array([events, non_events]), trials, c, level
    )
    out[:4, 1], out[:4, 2] = low, 1 - complement_low
    # Each likelihood ratio is a rate of the positives over a rate of the negatives.
    p, p_low = np.array([tpr, fnr]), np.array([low[0], complement_low[0]])
    q, q_low = np.array([fpr, tnr]), np.array([complement_low[1], low[1]])
    out[4:, 1] = compute_ratio_lower_bound(p, p_low, q, 1 - q_low[::-1], 0)
    out[4:, 2] = 1 / compute_ratio_lower_bound(q, q_low, p, 1 - p_low[::-1], 0)
