"""Binary search in a sorted array. The fast paths change speed, never a result."""

from bisect import bisect_left, bisect_right
from typing import Any

import numpy as np

from rocauc._types import Array, BoolArray

MIN_FAST_PATH_SIZE = 4096  # with fewer keys, a fast path costs more than it saves


def count_exceedances(sorted_values: Array, t: Any) -> tuple[Any, Any]:
    """Count the `sorted_values` that are above `t`, and those that are at least `t`.

    `t` is a scalar, or an ascending array with the dtype of `sorted_values`. If no
    element of an array `t` is tied with a value, both counts are the same object.
    """
    size = len(sorted_values)
    if not isinstance(t, np.ndarray):
        # `bisect` compares as the user's `y_score >= t` does. `searchsorted` would
        # upcast float32 scores first, and float32(0.7) is less than 0.7.
        left, right = bisect_left(sorted_values, t), bisect_right(sorted_values, t)
        return size - right, size - left
    if len(t) >= MIN_FAST_PATH_SIZE and is_mostly_tied(t[len(t) // 2 :][:256]):
        (boundaries,) = mark_run_boundaries(t).nonzero()  # search once per distinct key
        above, at_least = count_exceedances(sorted_values, t.take(boundaries[:-1]))
        run_lengths = np.diff(boundaries)
        if above is at_least:
            return (above.repeat(run_lengths),) * 2
        return above.repeat(run_lengths), at_least.repeat(run_lengths)
    if t is sorted_values or t.base is sorted_values:
        start = 0 if t is sorted_values else int(sorted_values.searchsorted(t[0]))
        window = sorted_values[start : start + len(t) + 1]
        if not np.count_nonzero(window[1:] == window[:-1]):  # no ties: counts are ranks
            at_least = np.arange(size - start, size - start - len(t), -1)
            return at_least - 1, at_least

    below = sorted_values.searchsorted(t, "left")
    at_least = size - below
    (tied,) = (sorted_values.take(below, mode="clip") == t).nonzero() if size else ((),)
    if not len(tied):  # the usual case, which needs no second search
        return at_least, at_least
    above = at_least.copy()
    above[tied] = size - sorted_values.searchsorted(t[tied], "right")
    return above, at_least


def mark_run_boundaries(sorted_values: Array) -> BoolArray:
    """Mark the start of each run of equal values, and the end of the last run."""
    is_boundary = np.empty(len(sorted_values) + 1, dtype=bool)
    is_boundary[0] = is_boundary[-1] = True
    np.not_equal(sorted_values[1:], sorted_values[:-1], out=is_boundary[1:-1])
    return is_boundary


def is_mostly_tied(sorted_values: Array) -> bool:
    """Return whether more than half of `sorted_values` equal their predecessor."""
    tie_count = int(np.count_nonzero(sorted_values[1:] == sorted_values[:-1]))
    return 2 * tie_count > len(sorted_values)
