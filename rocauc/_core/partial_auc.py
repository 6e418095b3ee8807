"""The partial area under the ROC curve."""

from bisect import bisect_left

import numpy as np

from rocauc._core.survival_function import SurvivalFunction
from rocauc._core.threshold_counts import ThresholdCounts, count_at_all_thresholds
from rocauc._types import FloatArray


def integrate_over_fpr(
    positives: SurvivalFunction,
    negatives: SurvivalFunction,
    low: float,
    high: float,
    *,
    standardize: bool,
) -> float:
    """Integrate TPR over FPR from `low` to `high`, which needs only the highest scores."""
    n = len(negatives)
    top_count = bisect_left(
        range(n), high * negatives.total, key=negatives.sum_top_weights
    )
    min_score = negatives.scores[max(n - top_count - 1, 0) :][:1]

    def truncate_class(survival: SurvivalFunction) -> SurvivalFunction:
        upper_tail = slice(survival.scores.searchsorted(min_score)[0], None)
        weights = None if survival.weights is None else survival.weights[upper_tail]
        return SurvivalFunction(survival.scores[upper_tail], weights)

    counts = count_at_all_thresholds(*map(truncate_class, (positives, negatives)))
    fpr, tpr = counts.fp / negatives.total, counts.tp / positives.total
    area = _integrate_polyline(fpr, tpr, low, high)
    chance_area = (high - low) * (high + low) / 2
    return _standardize_area(area, chance_area, high - low) if standardize else area


def integrate_over_tpr(
    counts: ThresholdCounts, low: float, high: float, *, standardize: bool
) -> float:
    """Integrate specificity over TPR from `low` to `high`."""
    area = _integrate_polyline(counts.tpr, 1 - counts.fpr, low, high)
    chance_area = (high - low) * (1 - (high + low) / 2)
    return _standardize_area(area, chance_area, high - low) if standardize else area


def _standardize_area(area: float, chance_area: float, max_area: float) -> float:
    """Rescale so that the diagonal gives 1/2 and a perfect ranking 1 (McClish, 1989)."""
    return (1 + (area - chance_area) / (max_area - chance_area)) / 2


def _integrate_polyline(x: FloatArray, y: FloatArray, low: float, high: float) -> float:
    # x[start:stop] lies strictly inside the range, so neither end segment is vertical.
    start = int(x.searchsorted(low, side="right"))
    stop = int(x.searchsorted(high, side="left"))
    y_low = np.interp(low, x[start - 1 : start + 1], y[start - 1 : start + 1])
    y_high = np.interp(high, x[stop - 1 : stop + 1], y[stop - 1 : stop + 1])
    heights = np.concatenate([[y_low], y[start:stop], [y_high]])
    return float(np.trapezoid(heights, np.concatenate([[low], x[start:stop], [high]])))
