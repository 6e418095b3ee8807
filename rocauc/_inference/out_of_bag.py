"""Out-of-bag validation of a rule for selecting a threshold."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from rocauc._core.confusion_matrix import count_predicted_positive
from rocauc._core.sorted_sample import SortedSample
from rocauc._exceptions import UndefinedStatisticError
from rocauc._inference.bootstrap import (
    build_bootstrap,
    count_tail_replicates,
    evaluate_on_resample,
)
from rocauc._inference.resampling import ResampleCounts, build_resample
from rocauc._results import Interval, Validation
from rocauc._types import Array


def validate_threshold_rule(
    sample: SortedSample,
    select_threshold: Callable[[SortedSample], float],
    draws: Iterable[ResampleCounts],
    level: float,
) -> Validation:
    """Select a threshold on each resample, and evaluate it on the out-of-bag cases."""
    estimate, thresholds, excluded_scores = select_threshold(sample), [], []
    predicted_positive, out_of_bag_totals = np.zeros((2, 2))
    for counts in draws:
        resample = build_resample(sample, counts)
        thresholds.append(threshold := evaluate_on_resample(select_threshold, resample))
        excluded_scores.append(_find_highest_excluded_score(resample, threshold))
        for index, survival in enumerate(sample.classes):
            weights = counts[index] == 0
            if survival.frequencies is not None and sample.clusters is None:
                weights = _compute_out_of_bag_fraction(
                    survival.frequencies, counts[index]
                )
            if survival.weights is not None:
                weights = weights * survival.weights
            start = len(survival) - count_predicted_positive(survival, threshold)
            predicted_positive[index] += weights[start:].sum()
            out_of_bag_totals[index] += weights.sum()
    if not out_of_bag_totals.all():
        raise UndefinedStatisticError(
            "No resample left out a case of each class. Raise n_resamples."
        )

    # Every threshold down to the next score gives the same predictions: include those.
    tail_count = count_tail_replicates(level, len(thresholds))
    bounds = [
        np.sort(np.array(excluded_scores, float))[tail_count],
        np.sort(thresholds)[-1 - tail_count],
    ]
    replicates = np.array(thresholds, float)
    bootstrap = build_bootstrap(sample, select_threshold, estimate, replicates)
    # A constant threshold has only those bounds.
    with suppress(UndefinedStatisticError):
        # Maximizing biases the value of a maximum, but hardly its location.
        bounds += replace(bootstrap, _bias_multiplier=0).interval(level=level)
    tpr, fpr = (predicted_positive / out_of_bag_totals).tolist()
    # Stay within the observed scores, unless the rule can predict no positive at all.
    extremes = [float(c.scores[index]) for c in sample.classes for index in (0, -1)]
    low = max(min(bounds), min(extremes))
    high = min(max(bounds), max(*extremes, bounds[1], estimate))
    return Validation(tpr, fpr, Interval(float(min(low, estimate)), float(high)))


def _compute_out_of_bag_fraction(frequencies: Array, draw_counts: Array) -> Array:
    """Return the expected fraction of each row's cases that no draw selected.

    This is ``(1 - 1 / frequencies) ** draw_counts``, accurate for large `frequencies`.
    """
    log_miss_probabilities = np.log1p(-1 / np.maximum(frequencies, 2))
    fractions = np.exp(draw_counts * log_miss_probabilities)
    proportions: Array = np.where(frequencies == 1, draw_counts == 0, fractions)
    return proportions


def _find_highest_excluded_score(sample: SortedSample, threshold: float) -> float:
    """Return the highest score below `threshold`, or -inf if there is none."""
    excluded = (
        survival.scores[: len(survival) - count_predicted_positive(survival, threshold)]
        for survival in sample.classes
    )
    return max((scores[-1] for scores in excluded if len(scores)), default=-np.inf)
