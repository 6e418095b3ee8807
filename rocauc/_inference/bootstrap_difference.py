"""The difference in any statistic between two scores, by a paired bootstrap."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from rocauc._core.rounding import RELATIVE_TOLERANCE
from rocauc._core.sorted_sample import SortedSample
from rocauc._core.survival_function import SurvivalFunction
from rocauc._exceptions import UndefinedStatisticError
from rocauc._inference.bootstrap import (
    PSEUDO_OBSERVATION_COUNT,
    Bootstrap,
    evaluate_on_resample,
)
from rocauc._inference.difference_tests import DifferenceEstimate
from rocauc._inference.placements import (
    count_effective_units,
    get_effective_class_sizes,
)
from rocauc._inference.pseudo_observations import insert_cases
from rocauc._inference.variance_floor import compute_variance_floor
from rocauc._validation.inputs import ValidatedInputs

QUANTILE_COUNT = 25  # pseudo-observations that are tried for each class


def estimate_bootstrap_difference(
    inputs: ValidatedInputs,
    samples: Sequence[SortedSample],
    statistics: Sequence[Callable[[SortedSample], Any]],
    bootstraps: Sequence[Bootstrap],
    method: str,
) -> DifferenceEstimate:
    """Each sequence has one entry per score. The resamples must be the same for both."""
    a, b = bootstraps
    is_finite = np.isfinite(a.replicates).all() and np.isfinite(b.replicates).all()
    if a.replicates.ndim != 1 or not is_finite:
        raise ValueError(
            "To be tested, statistic must return one finite number on every resample."
        )
    difference, replicates = float(a.estimate - b.estimate), a.replicates - b.replicates
    deviations = replicates - replicates[0]  # so that equal replicates give exactly 0
    deviations -= deviations.mean()
    variance = float(deviations.var(ddof=1))
    if method == "delong":
        return DifferenceEstimate(difference, variance, "bootstrap")

    df = max(min(count_effective_units(samples[0])) - 1, 1)
    shifts = np.concatenate(
        [np.subtract(r._extreme_values, r.estimate) for r in (a, b)]
    )
    max_shift = float(np.abs(shifts).max(initial=0, where=np.isfinite(shifts)))
    floor = 0.0
    for index in (0, 1):
        size = min(get_effective_class_sizes(sample)[-1][index] for sample in samples)
        values = _evaluate_pseudo_observations(inputs, samples, statistics, index, size)
        squares = [(size * (value - difference)) ** 2 for value in values]
        max_square = (size * max_shift / PSEUDO_OBSERVATION_COUNT) ** 2
        mean_square = sum(squares) / max(len(squares), 1)
        floor += compute_variance_floor(size, mean_square, max_square)
    return DifferenceEstimate(
        difference,
        max(variance * (1 + 1 / df), floor),
        "adjusted bootstrap",
        math.inf if inputs.clusters is None else df,
        float(np.mean(deviations**3)),
    )


def _evaluate_pseudo_observations(
    inputs: ValidatedInputs,
    samples: Sequence[SortedSample],
    statistics: Sequence[Callable[[SortedSample], Any]],
    class_index: int,
    class_size: float,
) -> Iterator[float]:
    """Yield the difference after adding a copy of a case of the other class.

    The copied cases are evenly spaced quantiles of that class, by each score in turn,
    with ties broken by the other score.
    """
    probabilities = (np.arange(QUANTILE_COUNT) + 0.5) / QUANTILE_COUNT
    rows = samples[0].row_indices[1 - class_index]
    weights = samples[0].classes[1 - class_index].weights
    scores_a, scores_b = (scores[rows] for scores in inputs.scores)
    for order in np.lexsort((scores_b, scores_a)), np.lexsort((scores_a, scores_b)):
        ranked = SurvivalFunction(order, None if weights is None else weights[order])
        targets = probabilities * ranked.total * (1 - RELATIVE_TOLERANCE)
        for row in rows[order[-ranked.find_rank(targets, "left")]]:
            with suppress(UndefinedStatisticError):  # it then does not raise the floor
                value_a, value_b = (
                    evaluate_on_resample(
                        statistic,
                        insert_cases(sample, class_index, scores[row], 1 / class_size),
                    )
                    for statistic, sample, scores in zip(
                        statistics, samples, inputs.scores
                    )
                )
                if math.isfinite(value_a - value_b):
                    yield float(value_a - value_b)
