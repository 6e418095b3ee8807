"""The data and the panels of a score's threshold slider, which slider.js operates.

The page holds a table of thresholds with their exact counts, not a drawing of each.
A table of every threshold would give each case's score and outcome to whoever receives
the page, so by default the stops are at least `MIN_CASES_PER_STEP` cases apart.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from rocauc import ROC, OperatingPoint
from rocauc._types import Array
from rocauc.plot import svg
from rocauc.report._dataset import Column, Dataset
from rocauc.report._formatting import format_rate, format_total
from rocauc.report._text import format_count
from rocauc.report.analysis.results import ScoreResult
from rocauc.report.write.panels import create_roc_axes
from rocauc.report.write.tables import format_unicode_condition

MIN_CASES_PER_STEP = 5  # a usual minimum cell size in statistical disclosure control
MAX_DISTINCT_SCORES = 20_000  # which add up to about 600 kB to the page
MIN_GRID_SIZE = 500  # without every score: round thresholds, up to ten times as many
CURVE_STEP_COUNT = 100  # and thresholds along the curve, for a skewed score


class ThresholdSlider(NamedTuple):
    histogram_panel: svg.Panel
    roc_panel: svg.Panel
    data: dict[str, Any]
    """The JSON that slider.js reads."""
    readout: str
    """For the first threshold, where scripts do not run."""
    overflow_caption: str
    """How many scores beyond the axis the histogram's first and last bins include."""
    has_every_score: bool


def build_slider(
    dataset: Dataset, score: ScoreResult, downsampled_roc: ROC, all_thresholds: bool
) -> ThresholdSlider:
    """Draw the shapes from `downsampled_roc`, and take every count from `dataset`."""
    column, roc = score.column, dataset.build_roc(score.column)
    histogram_panel = svg.class_histograms(
        "The scores of each class",
        downsampled_roc,
        label=f"Score ({column.unit})" if column.unit else "Score",
    )
    roc_panel = create_roc_axes("The ROC curve")
    svg.draw_roc(roc_panel, downsampled_roc)
    axis, scores = histogram_panel.x, roc.thresholds[1:]
    points = [result.point for result in score.thresholds]
    points += map(roc.at, column.censored_values)
    reported_values = _list_thresholds(points)
    case_counts = (
        None if all_thresholds else _count_predicted_cases(dataset, column, roc)
    )
    has_every_score = len(scores) <= MAX_DISTINCT_SCORES and bool(
        case_counts is None or np.diff(case_counts).min() >= MIN_CASES_PER_STEP
    )
    if has_every_score:
        thresholds, indices = _format_scores(scores, column), np.arange(len(scores)) + 1
        steps = _count_predicted_scores(roc, column, reported_values).tolist()
    else:
        sampled_points = map(
            roc.at, svg.select_thresholds(downsampled_roc, axis, CURVE_STEP_COUNT)
        )
        values = sorted(
            {*reported_values, *_list_thresholds(sampled_points), *_build_grid(axis)}
            - {-math.inf, math.inf},
            reverse=not column.lower_is_positive,
        )
        if case_counts is not None:
            counts = case_counts[_count_predicted_scores(roc, column, values)]
            values = _merge_small_steps(
                dict(zip(values, counts.tolist())), reported_values
            )
        thresholds = list(map(str, values))
        indices = _count_predicted_scores(roc, column, values)
        steps = [
            values.index(value) + 1 if math.isfinite(value) else 0
            for value in reported_values
        ]
    data = {
        # Step 0 predicts no positive, and each later step at least as many as the last.
        "thresholds": [str(roc.thresholds[0]).replace("inf", "Infinity"), *thresholds],
        "tp": [0, *roc.tp[indices].tolist()],
        "fp": [0, *roc.fp[indices].tolist()],
        "positiveCount": roc.n_positive,
        "negativeCount": roc.n_negative,
        "isComplete": has_every_score and _is_exact_in_javascript(column),
        "lowerIsPositive": column.lower_is_positive,
        "unit": column.unit,
        "reportedSteps": [
            {
                "step": step,
                "threshold": point.threshold_text,
                "condition": format_unicode_condition(column, point),
            }
            for step, point in zip(steps, points)
            if math.isfinite(point.threshold)
        ],
        "startStep": steps[0],
        "scoreRange": [axis.low, axis.high],
    }
    return ThresholdSlider(
        histogram_panel,
        roc_panel,
        data,
        _format_readout(column, points[0]),
        _describe_overflow(dataset, column, axis),
        has_every_score,
    )


def _count_predicted_cases(dataset: Dataset, column: Column, roc: ROC) -> Array:
    """Return the unweighted number of cases that each threshold of `roc` includes."""
    if dataset.weights is not None:
        roc = replace(dataset, weights=np.sign(dataset.weights)).build_roc(column)
    return roc.tp + roc.fp


def _merge_small_steps(
    case_counts: dict[float, float], reported_thresholds: list[float]
) -> list[float]:
    """Drop each threshold that is within `MIN_CASES_PER_STEP` cases of another stop.

    `case_counts` gives the cases predicted positive, by threshold, in ascending order
    up to all of them. The report's tables give the counts at `reported_thresholds` and
    the totals, so those are always stops.
    """
    public_counts = sorted(
        [case_counts.get(threshold, 0) for threshold in reported_thresholds]
        + [max(case_counts.values())]
    )
    stops, previous_count = [], 0.0
    for threshold, count in case_counts.items():
        next_count = public_counts[bisect_left(public_counts, count)]
        if (
            threshold in reported_thresholds
            or previous_count < count == next_count
            or min(count - previous_count, next_count - count) >= MIN_CASES_PER_STEP
        ):
            stops.append(threshold)
            previous_count = count
    return stops


def _is_exact_in_javascript(column: Column) -> bool:
    """Return whether comparing doubles gives the predictions at any threshold."""
    return column.values.dtype == np.float64 and not column.censored_values


def _format_scores(scores: Array, column: Column) -> list[str]:
    """Return text that parses back to each score, in the dtype of `column`."""
    if column.values.dtype in (np.float16, np.float32):
        return list(map(str, scores.astype(column.values.dtype)))
    return list(map(str, scores.tolist()))


def _list_thresholds(points: Iterable[OperatingPoint]) -> list[float]:
    """Return the printed threshold of each point. A large integer stays exact."""
    texts = (point.threshold_text for point in points)
    return [int(text) if text.lstrip("-").isdigit() else float(text) for text in texts]


def _build_grid(axis: svg.Axis) -> list[float]:
    """Return the multiples of a power of ten that span `axis`."""
    exponent = math.floor(math.log10(axis.high - axis.low) - math.log10(MIN_GRID_SIZE))
    # A double above 2**53 need not equal its text, so those thresholds are integers.
    is_integer = 2**53 < max(abs(axis.low), abs(axis.high)) < 2**64
    exponent = max(exponent, 0 if is_integer else -300)
    step = 10.0**exponent
    multiples = range(math.floor(axis.low / step), math.ceil(axis.high / step) + 1)
    if is_integer:
        return [multiple * 10**exponent for multiple in multiples]
    return [float(f"{multiple}e{exponent}") for multiple in multiples]


def _count_predicted_scores(roc: ROC, column: Column, thresholds: list[float]) -> Array:
    """Return how many distinct scores each of `thresholds` predicts positive."""
    scores, dtype = roc.thresholds[1:], column.values.dtype
    with np.errstate(over="ignore"):  # compare in the precision of the scores
        values = np.array(thresholds, dtype if dtype.kind == "f" else scores.dtype)
    if roc.lower_is_positive:
        return scores.searchsorted(values, side="right")
    return len(scores) - scores[::-1].searchsorted(values)


def _format_readout(column: Column, point: OperatingPoint) -> str:
    tp, fn, fp, tn = map(format_total, (point.tp, point.fn, point.fp, point.tn))
    condition = f"at {format_unicode_condition(column, point)}"
    if math.isinf(point.threshold):
        condition = "with no positive predictions"
    return (
        f"TP {tp}, FN {fn}, FP {fp}, TN {tn} {condition}. Sensitivity "
        f"{format_rate(point.tpr)}, specificity {format_rate(point.specificity)}, "
        f"PPV {format_rate(point.ppv)}."
    )


def _describe_overflow(dataset: Dataset, column: Column, axis: svg.Axis) -> str:
    tails = (
        ("first", "below", axis.low, dataset.count_cases(column.values < axis.low)),
        ("last", "above", axis.high, dataset.count_cases(column.values > axis.high)),
    )
    return " ".join(
        f"The {bar} bin also contains {format_count(count, 'score')} {direction} "
        f"{bound:.3g}{column.unit}."
        for bar, direction, bound, count in tails
        if count
    )
