"""Evaluate the ROC curve at given rates, by binary search and without building it."""

from typing import Any

import numpy as np

from rocauc._core.rounding import compute_rate_tolerance
from rocauc._core.survival_function import SurvivalFunction


def interpolate_curve(
    x_class: SurvivalFunction, y_class: SurvivalFunction, x: Any, *, upper: bool
) -> Any:
    """Return the rate in `y_class` at the threshold that gives rate `x` in `x_class`.

    With the negatives as `x_class`, this is TPR as a function of FPR. Tied scores are
    interpolated linearly. On a vertical segment, `upper` selects the top or the bottom.
    """
    tolerance = compute_rate_tolerance(x) * x_class.total
    target = np.asarray(x, dtype=float) * x_class.total
    if upper:
        rank = x_class.find_rank(target + tolerance, "right")
    else:
        rank = x_class.find_rank(target - tolerance, "left")
    threshold = x_class.scores.take(len(x_class) - rank, mode="clip")
    x_above, x_at_least = count_above_and_at_least(x_class, threshold)
    y_above, y_at_least = count_above_and_at_least(y_class, threshold)
    if upper:
        is_vertex, is_endpoint = target - x_above <= tolerance, rank > len(x_class)
    else:
        is_vertex, is_endpoint = x_at_least - target <= tolerance, rank == 0
    width = np.where(is_endpoint, 1, x_at_least - x_above)
    fraction = np.where(is_vertex | is_endpoint, not upper, (target - x_above) / width)
    y = (y_above + fraction * (y_at_least - y_above)) / y_class.total
    return np.where(is_endpoint, float(upper), y)[()]


def count_above_and_at_least(
    survival: SurvivalFunction, thresholds: Any
) -> tuple[Any, Any]:
    """Count the scores above, and at least, `thresholds`, which need not be sorted."""
    scores = survival.scores
    return (
        survival.sum_top_weights(
            len(scores) - scores.searchsorted(thresholds, "right")
        ),
        survival.sum_top_weights(len(scores) - scores.searchsorted(thresholds, "left")),
    )
