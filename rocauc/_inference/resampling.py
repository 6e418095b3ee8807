"""Draw bootstrap resamples as counts of the sorted cases, so none needs sorting."""

from __future__ import annotations  # evaluating `np.random` would import it

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

import numpy as np

from rocauc._core.sorted_sample import SortedSample
from rocauc._core.survival_function import SurvivalFunction
from rocauc._inference.progress import iterate_with_progress
from rocauc._inference.variance import check_two_per_class
from rocauc._types import Array, FloatArray

# How many times each sorted positive, and each sorted negative, was drawn.
ResampleCounts: TypeAlias = tuple[Array, Array]


def draw_resample_counts(
    sample: SortedSample,
    n_resamples: int,
    rng: int | np.random.Generator | None,
    progress: bool,
    stratify: bool = False,
) -> Iterator[ResampleCounts]:
    """Draw clusters with replacement if there are any, and otherwise rows.

    The draws depend on the seed and the labels, never on the scores.
    """
    positives, negatives = sample.classes
    check_two_per_class("cases", [positives.case_count, negatives.case_count])
    generator = np.random.default_rng(rng)
    iterations = iterate_with_progress(n_resamples) if progress else range(n_resamples)

    if stratify and sample.clusters is None:
        draw_positives, draw_negatives = (
            _build_sampler(generator, rows, survival.frequencies)
            for rows, survival in zip(sample.row_indices, sample.classes)
        )
        for _ in iterations:
            yield draw_positives(), draw_negatives()
        return

    frequencies = None
    if positives.frequencies is not None and negatives.frequencies is not None:
        frequencies = np.concatenate([positives.frequencies, negatives.frequencies])
    if sample.clusters is None:
        draw = _build_sampler(
            generator, np.concatenate(sample.row_indices), frequencies
        )
    else:
        check_two_per_class("groups", [len(np.unique(c)) for c in sample.clusters])
        draw = _build_sampler(generator, np.concatenate(sample.clusters), None)
    for _ in iterations:
        while True:  # redraw a resample that lacks a class
            counts = draw()
            if sample.clusters is not None and frequencies is not None:
                counts = counts * frequencies
            class_counts = counts[: len(positives)], counts[len(positives) :]
            if all(map(np.count_nonzero, class_counts)):
                yield class_counts
                break


def _build_sampler(
    generator: np.random.Generator, unit_ids: Array, frequencies: Array | None
) -> Callable[[], Array]:
    """Return a function that resamples the units, and gives each row's unit's count.

    With `frequencies`, each row is that many units, drawn as one multinomial category.
    """
    distinct_ids, units = np.unique(unit_ids, return_inverse=True)
    size = len(distinct_ids)
    if frequencies is None:
        return lambda: np.bincount(
            generator.integers(size, size=size), minlength=size
        ).take(units)
    total = int(frequencies.sum())
    probabilities = np.bincount(units, frequencies) / total
    return lambda: (
        generator.multinomial(total, probabilities).take(units).astype(np.int64)
    )


def build_resample(sample: SortedSample, counts: ResampleCounts) -> SortedSample:
    positives, negatives = map(_resample_class, sample.classes, counts)
    return SortedSample(positives, negatives)


def _resample_class(survival: SurvivalFunction, counts: Array) -> SurvivalFunction:
    scores, weights = survival.scores, survival.sampling_weights
    if survival.frequencies is None:
        weights = None if weights is None else weights.repeat(counts)
        return SurvivalFunction(scores.repeat(counts), weights)
    (rows,) = counts.nonzero()
    weights = None if weights is None else weights[rows]
    return SurvivalFunction(scores[rows], weights, counts[rows])


def compute_resampled_aucs(
    sample: SortedSample, draws: Iterable[ResampleCounts]
) -> FloatArray:
    """Return the AUC of each resample, searching for each positive's rank only once."""
    positives, negatives = sample.classes
    unweighted_negatives = SurvivalFunction(negatives.scores)
    above, tied = unweighted_negatives.count_above_and_tied(positives.scores)
    ranks = np.stack([above, above + tied]) if np.any(tied) else above[np.newaxis]
    dtype = np.int64 if positives.weights is None else float
    cumulative_weights = np.zeros(len(negatives) + 1, dtype=dtype)
    aucs = []
    for positive_weights, negative_weights in draws:
        if positives.sampling_weights is not None:
            assert negatives.sampling_weights is not None
            positive_weights = positive_weights * (
                positives.sampling_weights / positives.total
            )
            negative_weights = negative_weights * (
                negatives.sampling_weights / negatives.total
            )
        np.add.accumulate(negative_weights[::-1], out=cumulative_weights[1:])
        totals = cumulative_weights.take(ranks) @ positive_weights
        discordant = sum(totals.tolist()) / len(ranks)  # a tie counts half
        pair_count = float(positive_weights.sum()) * float(cumulative_weights[-1])
        aucs.append(1 - discordant / pair_count)
    return np.array(aucs)
