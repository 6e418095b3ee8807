"""The concordance index for right-censored outcomes, and its paired comparison."""

from __future__ import annotations

import math
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rocauc._core.follow_up import FollowUp
from rocauc._exceptions import UndefinedStatisticError
from rocauc._inference.auc_estimate import compute_default_interval
from rocauc._inference.concordance import (
    ConcordanceEstimate,
    compute_pair_weights,
    estimate_concordance_difference,
)
from rocauc._inference.difference_tests import build_comparison
from rocauc._results import Comparison, Interval
from rocauc._results.table import Table, build_table, split_interval
from rocauc._serialization import Serializable, export
from rocauc._types import Array
from rocauc._validation.censoring import check_horizon, validate_censored_inputs
from rocauc._validation.parameters import check_alternative, check_choice, check_level


@export
class Concordance(Serializable):
    """The concordance index (C-index) of a risk score for a right-censored outcome.

    A pair is comparable if one case is known to survive beyond the other's event, and
    concordant if the earlier case has the higher score; a tied score counts half. Two
    events at one time are not comparable, and a case censored at the time of an event
    counts as the later one. Cases must be independent of each other.

    Parameters
    ----------
    event_time : array-like of shape (n_samples,)
        The time from the start of follow-up to the event, or to censoring.
    event_observed : array-like of shape (n_samples,)
        1 or True for an event, and 0 or False for a censored case.
    y_score : array-like of shape (n_samples,)
        The scores. A higher score predicts an earlier event.
    method : {"harrell", "uno"}, default="harrell"
        Harrell's C counts all comparable pairs equally, so it depends on the censoring.
        Uno's C weights them by the inverse probability of being observed, assuming that
        censoring is independent of both the event time and the score.
    horizon : float, default=None
        Count only the pairs whose earlier event is at or before this time. Uno's C
        requires it, because its weights are unstable where few cases are still followed.
    lower_is_positive : bool, default=False
        If True, a lower score predicts an earlier event, as a survival time does.
    level : float, default=0.95
        The confidence level of :attr:`interval`.

    Raises
    ------
    UndefinedStatisticError
        If no pair is comparable, or `horizon` is beyond the end of follow-up.
    ValueError
        If an argument is invalid, or has a missing value or a negative time.

    References
    ----------
    Harrell, Califf, Pryor, Lee and Rosati (1982), JAMA 247, 2543-2546.

    Uno, Cai, Pencina, D'Agostino and Wei (2011), Statistics in Medicine 30, 1105-1117.

    Examples
    --------
    >>> from rocauc import Concordance
    >>> Concordance([2, 3, 5, 7, 8], [1, 0, 1, 1, 0], [0.9, 0.4, 0.3, 0.6, 0.1])
    Concordance(c_index=0.8571, n_comparable=7, method='harrell')
    """

    def __init__(
        self,
        event_time: ArrayLike,
        event_observed: ArrayLike,
        y_score: ArrayLike,
        *,
        method: str = "harrell",
        horizon: float | None = None,
        lower_is_positive: bool = False,
        level: float = 0.95,
    ) -> None:
        level = check_level(level)
        follow_up, (scores,) = validate_censored_inputs(
            event_time, event_observed, {"y_score": y_score}, lower_is_positive
        )
        horizon = _check_weighting(method, horizon, follow_up)
        self._initialize(follow_up, scores.take(follow_up.rows), method, horizon, level)

    def _initialize(
        self,
        follow_up: FollowUp,
        scores: Array,
        method: str,
        horizon: Any,
        level: float,
    ) -> None:
        self._follow_up, self._scores = follow_up, scores
        self._method, self._horizon, self._level = method, horizon, level
        weights = compute_pair_weights(follow_up, method, horizon)
        later_counts = follow_up.count_later_cases()
        self._estimate = ConcordanceEstimate(later_counts, weights, scores)

    def _get_state(self) -> dict[str, Any]:
        """The cases are by ascending time, events first, with signed scores."""
        return {
            "times": self._follow_up.times,
            "is_event": self._follow_up.is_event,
            "scores": self._scores,
            "method": self._method,
            "horizon": self._horizon,
            "level": self._level,
        }

    def _set_state(self, state: dict[str, Any]) -> None:
        rows = np.arange(len(state["times"]))
        self._initialize(
            FollowUp(rows, state.pop("times"), state.pop("is_event")), **state
        )

    def __repr__(self) -> str:
        horizon = "" if self.horizon is None else f", horizon={self.horizon}"
        return (
            f"Concordance(c_index={self.c_index:.4g}, n_comparable="
            f"{self.n_comparable:.13g}, method={self.method!r}{horizon})"
        )

    @property
    def method(self) -> str:
        """The weighting of the pairs: "harrell" or "uno"."""
        return self._method

    @property
    def horizon(self) -> Any:
        """The latest event time that is counted, or None for all of follow-up."""
        return self._horizon

    @property
    def level(self) -> float:
        """The confidence level of :attr:`interval`."""
        return self._level

    @property
    def c_index(self) -> float:
        """The proportion of comparable pairs that are concordant; a tie counts half."""
        return self._estimate.c_index

    @property
    def n_comparable(self) -> Any:
        """The number of comparable pairs, or for Uno's C their total weight."""
        return self._estimate.totals.comparable

    @property
    def n_concordant(self) -> Any:
        """The number, or weight, of comparable pairs whose earlier case scores higher."""
        return self._estimate.totals.concordant

    @property
    def n_tied(self) -> Any:
        """The number, or weight, of comparable pairs whose scores are equal."""
        return self._estimate.totals.tied

    @property
    def n_discordant(self) -> Any:
        """The number, or weight, of comparable pairs whose earlier case scores lower."""
        return self._estimate.discordant_total

    @property
    def standard_error(self) -> float:
        """The infinitesimal jackknife standard error, as in R's survival package.

        It treats Uno's weights as known. It is undefined unless the comparable pairs
        include at least two events and two later cases.
        """
        return math.sqrt(self._estimate.influence.estimate_variance().variance)

    @property
    def interval(self) -> Interval:
        """The default interval of :meth:`ROC.auc_interval`, with Student's t."""
        estimate = self._estimate.convert_to_auc_estimate()
        return compute_default_interval([estimate], self._level)

    def to_table(self) -> Table:
        """Return the C-index, its interval and its pair counts as one row.

        Returns
        -------
        Table
            One row. The standard error and the interval are None if undefined.

        Examples
        --------
        >>> from rocauc import Concordance
        >>> Concordance([1, 2, 3], [1, 1, 0], [3, 1, 2]).to_table()["n_concordant"]
        [2]
        """
        standard_error = interval = None
        with suppress(UndefinedStatisticError):
            standard_error, interval = self.standard_error, self.interval
        row = {"c_index": self.c_index, **split_interval("c_index", interval)}
        row["standard_error"] = standard_error
        names = "n_concordant", "n_discordant", "n_tied", "method", "horizon"
        return build_table(row | {name: getattr(self, name) for name in names})


@export
def compare_concordance(
    event_time: ArrayLike,
    event_observed: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    method: str = "harrell",
    horizon: float | None = None,
    lower_is_positive: bool | tuple[bool, bool] = False,
    level: float = 0.95,
    alternative: str = "two-sided",
) -> Comparison:
    """Test whether two scores have the same C-index on the same cases.

    The variance is that of R's survival package, with the floor of :func:`compare`, and
    the test uses Student's t. It is not valid for nested models fitted to these cases.

    Parameters
    ----------
    event_time : array-like of shape (n_samples,)
        The time from the start of follow-up to the event, or to censoring.
    event_observed : array-like of shape (n_samples,)
        1 or True for an event, and 0 or False for a censored case.
    score_a, score_b : array-like of shape (n_samples,)
        The scores. A higher score predicts an earlier event.
    method : {"harrell", "uno"}, default="harrell"
        The weighting of the pairs, as in :class:`Concordance`.
    horizon : float, default=None
        The latest event time that is counted. Uno's C requires it.
    lower_is_positive : bool or pair of bool, default=False
        Whether a lower score predicts an earlier event, for both scores or for each.
    level : float, default=0.95
        The confidence level.
    alternative : {"two-sided", "greater", "less"}, default="two-sided"
        The alternative hypothesis, for the C-index of `score_a` minus that of `score_b`.

    Returns
    -------
    Comparison
        The C-index of `score_a` minus that of `score_b`, with its interval and test.

    Raises
    ------
    UndefinedStatisticError
        If the comparable pairs include fewer than two events or two later cases, or
        `horizon` is beyond the end of follow-up.
    ValueError
        If an argument is invalid, or has a missing value or a negative time.

    Examples
    --------
    >>> from rocauc import compare_concordance
    >>> times, is_event = [2, 3, 5, 7, 8], [1, 0, 1, 1, 0]
    >>> result = compare_concordance(times, is_event, [9, 4, 3, 6, 1], [5, 6, 7, 2, 3])
    >>> round(result.difference, 3)
    0.286
    """
    level = check_level(level)
    check_alternative(alternative, level)
    scores = {"score_a": score_a, "score_b": score_b}
    follow_up, columns = validate_censored_inputs(
        event_time, event_observed, scores, lower_is_positive
    )
    horizon = _check_weighting(method, horizon, follow_up)
    weights = compute_pair_weights(follow_up, method, horizon)
    later_counts = follow_up.count_later_cases()
    a, b = (
        ConcordanceEstimate(later_counts, weights, column.take(follow_up.rows))
        for column in columns
    )
    return build_comparison(estimate_concordance_difference(a, b), level, alternative)


def _check_weighting(method: Any, horizon: Any, follow_up: FollowUp) -> Any:
    """Validate `method` and `horizon` together, and return the horizon."""
    check_choice(method, "method", ("harrell", "uno"))
    if method == "uno" and horizon is None:
        raise ValueError(
            "method='uno' needs a horizon, because its weights are unstable at the end "
            "of follow-up. Pass a time at which many cases are still followed."
        )
    return None if horizon is None else check_horizon(horizon, follow_up)
