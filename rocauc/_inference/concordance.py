"""The concordance index, with its variance by the infinitesimal jackknife."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rocauc._core.comparable_pairs import ComparablePairs, PairCounts
from rocauc._core.follow_up import FollowUp, count_after_runs
from rocauc._exceptions import UndefinedStatisticError
from rocauc._inference.auc_estimate import AUCEstimate
from rocauc._inference.difference_tests import DifferenceEstimate
from rocauc._inference.variance import (
    ROUNDING_VARIANCE,
    VarianceEstimate,
    compute_effective_sample_size,
    sum_products,
    sum_squares,
)
from rocauc._inference.variance_floor import apply_variance_floors, could_reach_floor
from rocauc._types import Array, FloatArray


def compute_pair_weights(follow_up: FollowUp, method: str, horizon: Any) -> Array:
    """Return the weight of each pair in which a case is the earlier one."""
    is_counted = follow_up.is_event.copy()
    if horizon is not None:
        is_counted[follow_up.count_ended_by(horizon) :] = False
    if method == "harrell":
        return is_counted.view(np.uint8)
    return is_counted / follow_up.estimate_censoring_survival() ** 2


class Influence(NamedTuple):
    """The derivative of a C-index by each case's weight, split between its two roles."""

    residuals: list[FloatArray]
    """From the pairs in which the case is the earlier one, and the later one."""
    effective_sizes: tuple[float, ...]
    """Kish's effective number of cases in each role."""

    def estimate_variance(self) -> VarianceEstimate:
        variance, *components = (
            total if (total := sum_squares(values)) > ROUNDING_VARIANCE else 0.0
            for values in (np.add(*self.residuals), *self.residuals)
        )
        estimate = VarianceEstimate(variance, tuple(components), self.effective_sizes)
        return estimate._replace(df=estimate.welch_df)


class ConcordanceEstimate:
    """The C-index of `scores`. The arguments are in the order of a `FollowUp`."""

    def __init__(self, later_counts: Array, pair_weights: Array, scores: Array) -> None:
        self._pairs = ComparablePairs(later_counts, pair_weights, scores)
        self._as_earlier = self._pairs.count_as_earlier()
        weights = self._pairs.weights
        self.totals = PairCounts(*(_sum_weighted(c, weights) for c in self._as_earlier))
        if not self.totals.comparable:
            raise UndefinedStatisticError(
                "There is no comparable pair: no case is followed beyond another's "
                "event. Check that event_observed is 1 for an event, and 0 if censored."
            )
        self.c_index = float(
            _count_concordant_with_half_ties(self.totals) / self.totals.comparable
        )

    @cached_property
    def discordant_total(self) -> Any:
        """Subtracted case by case, so that weights leave no rounding error at 0."""
        concordant, tied, comparable = self._as_earlier
        return _sum_weighted(comparable - concordant - tied, self._pairs.weights)

    @cached_property
    def influence(self) -> Influence:
        as_earlier = PairCounts(*(c * self._pairs.weights for c in self._as_earlier))
        residuals, effective_sizes = [], []
        for counts in as_earlier, self._pairs.sum_as_later():
            proportions = counts.comparable / self.totals.comparable
            if np.count_nonzero(proportions) < 2:
                raise UndefinedStatisticError(
                    "A standard error needs comparable pairs with at least two events "
                    "and two later cases. With fewer, the variance cannot be estimated."
                )
            concordant = (
                _count_concordant_with_half_ties(counts) / self.totals.comparable
            )
            residuals.append(concordant - self.c_index * proportions)
            effective_sizes.append(compute_effective_sample_size(proportions))
        return Influence(residuals, tuple(effective_sizes))

    def convert_to_auc_estimate(self) -> AUCEstimate:
        """Treat the earlier cases as the positives, and the later as the negatives."""
        variance = self.influence.estimate_variance()
        return AUCEstimate(self.c_index, variance, variance.effective_sizes)

    def reorder_by_time(self, values_by_score: Array) -> FloatArray:
        values = np.empty(len(values_by_score))
        values[self._pairs.order] = values_by_score
        return values

    def compute_midranks(self) -> FloatArray:
        """Return the proportion of cases that outscore each case; a tie counts half."""
        is_boundary = self._pairs.is_score_boundary
        above = count_after_runs(is_boundary)
        below = count_after_runs(is_boundary[::-1])[::-1]
        return self.reorder_by_time(0.5 + (above - below) / (2 * len(above)))


def estimate_concordance_difference(
    a: ConcordanceEstimate, b: ConcordanceEstimate
) -> DifferenceEstimate:
    """Subtract the influences case by case, and apply the default tests' floor."""
    residuals = [
        a.reorder_by_time(residuals_a) - b.reorder_by_time(residuals_b)
        for residuals_a, residuals_b in zip(
            a.influence.residuals, b.influence.residuals
        )
    ]
    sizes = a.influence.effective_sizes  # these do not depend on the score
    estimate = Influence(residuals, sizes).estimate_variance()
    if could_reach_floor(estimate, sizes):
        differences = a.compute_midranks() - b.compute_midranks()
        mean_square = sum_squares(differences) / len(differences)
        estimate = apply_variance_floors(estimate, sizes, [mean_square] * 2)
    return DifferenceEstimate(
        a.c_index - b.c_index,
        estimate.variance,
        "adjusted infinitesimal jackknife",
        estimate.df,
    )


def _count_concordant_with_half_ties(counts: PairCounts) -> Any:
    return counts.concordant + counts.tied / 2


def _sum_weighted(counts: Array, weights: Array) -> Any:
    if weights.dtype == np.uint8:  # indicators give an exact integer
        return int((counts * weights).sum(dtype=np.int64))
    return sum_products(counts.astype(float), weights)
