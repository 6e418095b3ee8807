"""Format a threshold as the shortest decimal that gives the same predictions."""

import math
from typing import Any

import numpy as np

MAX_DECIMALS = 345  # enough to distinguish any two float64 values


def separates_scores(threshold: Any, included_score: Any, excluded_score: Any) -> bool:
    """Return whether `threshold` includes the first score and excludes the second.

    The scores keep their dtype, so that they compare as ``y_score >= threshold`` does.
    """
    with np.errstate(over="ignore"):
        excludes = excluded_score == -math.inf or excluded_score < threshold
        return bool(included_score >= threshold and excludes)


def find_shortest_decimal(included_score: Any, excluded_score: Any) -> Any:
    """Return the threshold with the fewest decimals that separates the two scores."""
    exact = _convert_to_builtin(included_score)
    numerator, denominator = exact.as_integer_ratio()
    is_large_float = isinstance(exact, float) and abs(exact) >= 1e16
    min_decimals = -math.floor(math.log10(abs(exact))) if is_large_float else 0
    for decimals in range(min_decimals, MAX_DECIMALS):
        p = numerator * 10 ** max(decimals, 0)
        q = denominator * 10 ** max(-decimals, 0)
        for digits in ((2 * p + q) // (2 * q), p // q):  # round(p / q), floor(p / q)
            threshold = float(f"{digits}e{-decimals}") if decimals else digits
            if separates_scores(threshold, included_score, excluded_score):
                return threshold
    return exact  # no float64 lies between the two scores


def is_short_decimal(threshold: Any) -> bool:
    """Return whether `threshold` is an integer or has at most six significant digits."""
    return isinstance(threshold, int) or float(f"{float(threshold):.6g}") == threshold


def format_exactly(number: Any) -> str:
    """Return text that parses back to exactly `number`."""
    # Adding 0 turns -0.0 into 0.0.
    return str(_convert_to_builtin(number) + 0).removesuffix(".0")


def _convert_to_builtin(number: Any) -> Any:
    return number.item() if isinstance(number, np.generic) else number
