"""A confidence interval for one rate at a given value of the other.

The point (x, y) is on the true ROC curve if some threshold has those two true rates. It
is accepted if, at some threshold, the two score statistics satisfy z_x² + z_y² <= c².
That is the score-test form of the empirical likelihood interval of Claeskens, Jing, Peng
and Zhou (2003). It accounts for estimating the threshold, and needs no density estimate.
"""

from typing import Any

import numpy as np

from rocauc._core.interpolation import interpolate_curve
from rocauc._core.sorted_sample import SortedSample
from rocauc._inference.distributions import compute_critical_value
from rocauc._inference.placements import (
    count_effective_units,
    get_effective_class_sizes,
)
from rocauc._inference.proportions import compute_wilson_lower_bound
from rocauc._inference.variance import check_two_per_class
from rocauc._results import Interval

ANGLES = np.linspace(0, np.pi / 2, 33)  # ways to split c between z_x and z_y


def compute_curve_interval(
    sample: SortedSample, x: Any, x_index: int, level: float
) -> Interval:
    """Bound the other class's rate where class `x_index` has rate `x`.

    `x_index` is 0 for the positives and 1 for the negatives. Both bounds are
    non-decreasing in `x`.
    """
    check_two_per_class("cases", [survival.case_count for survival in sample.classes])
    x_class, y_class = sample.classes[x_index], sample.classes[1 - x_index]
    sizes = get_effective_class_sizes(sample)[-1]
    x_size, y_size = sizes[x_index], sizes[1 - x_index]
    df = np.inf
    if sample.clusters is not None:
        df = max(min(count_effective_units(sample)) - 1, 1)
    c = compute_critical_value(level, df)

    x = np.asarray(x)[..., np.newaxis]
    shifts = c * np.sin(ANGLES) * np.sqrt(x * (1.0 - x) / x_size)
    left, right = np.maximum(x - shifts, 0), np.minimum(x + shifts, 1)
    y_left = interpolate_curve(x_class, y_class, left, upper=False)
    y_right = interpolate_curve(x_class, y_class, right, upper=True)
    z_y = c * np.cos(ANGLES)
    low = compute_wilson_lower_bound(y_left, y_size, z_y).min(axis=-1)
    high = 1 - compute_wilson_lower_bound(1 - y_right, y_size, z_y).min(axis=-1)
    return Interval(low, high) if np.ndim(low) else Interval(float(low), float(high))
