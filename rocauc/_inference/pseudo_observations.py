"""Augment a sample with pseudo-observations, to measure a statistic's sensitivity.

A resample never contains a case unlike those observed, so the bootstrap alone cannot
show what such cases would do.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from rocauc._core.rounding import RELATIVE_TOLERANCE
from rocauc._core.sorted_sample import SortedSample
from rocauc._core.survival_function import SurvivalFunction
from rocauc._inference.placements import get_effective_class_sizes


def augment_at_extremes(sample: SortedSample, count: int) -> Iterator[SortedSample]:
    """Add `count` cases to each class in turn, at the lowest and the highest score."""
    extremes = np.sort(np.concatenate([c.scores[[0, -1]] for c in sample.classes]))
    for class_index, score in product((0, 1), extremes[[0, -1]]):
        size = get_effective_class_sizes(sample)[-1][class_index]
        yield insert_cases(sample, class_index, score, count / size)


def augment_at_other_median(sample: SortedSample, count: int) -> Iterator[SortedSample]:
    """Add `count` cases to each class in turn, at the other class's median score."""
    for class_index, other in enumerate(sample.classes[::-1]):
        # The lowest score with less than half of the weight above it.
        rank = other.find_rank(other.total / 2 * (1 - RELATIVE_TOLERANCE), "left")
        size = get_effective_class_sizes(sample)[-1][class_index]
        yield insert_cases(sample, class_index, other.scores[-rank], count / size)


def insert_cases(
    sample: SortedSample, class_index: int, score: Any, proportion: float
) -> SortedSample:
    """Enlarge one class by `proportion` of its cases, rounded half up, all at `score`."""
    classes = list(sample.classes)
    survival = classes[class_index]
    weights, frequencies = survival.sampling_weights, survival.frequencies
    case_count = int(proportion * survival.case_count + 0.500001)
    row_count = case_count if frequencies is None else 1
    indices = np.full(row_count, survival.scores.searchsorted(score))
    if weights is not None:
        weights = np.insert(weights, indices, survival.total / survival.case_count)
    if frequencies is not None:
        frequencies = np.insert(frequencies, indices, case_count)
    scores = np.insert(survival.scores, indices, score)
    classes[class_index] = SurvivalFunction(scores, weights, frequencies)
    return SortedSample(classes[0], classes[1])
