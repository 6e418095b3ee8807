"""The ROC object, which sorts the scores once and derives every result from them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rocauc._core import areas, gains, partial_auc, threshold_selection
from rocauc._core.confusion_matrix import (
    apply_score_sign,
    evaluate_threshold,
    sum_predicted_positive,
)
from rocauc._core.convex_hull import compute_convex_hull
from rocauc._core.follow_up import weight_cases_at_horizon
from rocauc._core.interpolation import interpolate_curve
from rocauc._core.rounding import complement_rates
from rocauc._core.sorted_sample import SortedSample
from rocauc._core.survival_function import SurvivalFunction
from rocauc._core.threshold_counts import (
    ThresholdCounts,
    count_at_all_thresholds,
    count_at_candidate_thresholds,
)
from rocauc._core.threshold_format import is_short_decimal
from rocauc._exceptions import UndefinedStatisticError
from rocauc._inference import auc_estimate, resampling
from rocauc._inference.average_precision import compute_average_precision_interval
from rocauc._inference.bootstrap import Bootstrap, build_bootstrap, compute_replicates
from rocauc._inference.curve_intervals import compute_curve_interval
from rocauc._inference.out_of_bag import validate_threshold_rule
from rocauc._inference.placements import (
    compute_placements,
    count_effective_units,
    get_effective_class_sizes,
)
from rocauc._inference.published_variance import estimate_linearized_variance
from rocauc._inference.rate_intervals import compute_point_intervals
from rocauc._inference.threshold_table import RATE_NAMES, tabulate_rates
from rocauc._results import (
    Estimate,
    Hull,
    Interval,
    OperatingPoint,
    PointIntervals,
    Validation,
)
from rocauc._results.interval import complement_interval
from rocauc._results.table import Table, build_table, split_interval
from rocauc._serialization import Serializable, export
from rocauc._types import Array, FloatArray, Label
from rocauc._validation.censoring import check_horizon, validate_censored_inputs
from rocauc._validation.conversion import convert_to_array, convert_to_scalar
from rocauc._validation.inputs import validate_inputs
from rocauc._validation.parameters import (
    check_choice,
    check_exactly_one,
    check_integer,
    check_level,
    check_number,
    check_rate_range,
    check_rates,
    check_threshold,
    check_thresholds,
    is_unary_callable,
)

MAX_BIN_COUNT = 100_000
# With sampling weights or clusters, each threshold's intervals take a pass over the cases.
MAX_DESIGN_THRESHOLDS = 1000


@export
class ROC(Serializable):
    """The empirical ROC curve of one score, with its operating points and intervals.

    The scores are sorted once, here, and each result is computed on first use. If
    several thresholds are equally good, methods return the strictest.

    Parameters
    ----------
    y_true : array-like of shape (n_samples,)
        The true labels, of two classes.
    y_score : array-like of shape (n_samples,)
        The scores.
    pos_label : hashable, default=None
        The positive label. Not needed for 0/1, -1/1 or booleans.
    sample_weight : array-like of shape (n_samples,), default=None
        Non-negative weights. Intervals and tests treat them as sampling weights: each
        row is one observed case that represents this many in the population.
    frequency_weight : array-like of shape (n_samples,), default=None
        The number of identical observed cases that each row stands for, as in a
        frequency table. Results are those of repeating the rows, at the cost of the rows
        given; resamples have the same distribution, but a seed draws different ones.
    groups : array-like of shape (n_samples,), default=None
        Each case's cluster, such as its patient or site, if cases are not independent.
        Every interval then accounts for the clustering.
    lower_is_positive : bool, default=False
        By default ``y_score >= threshold`` is predicted positive. If True, for a marker
        that falls as risk rises, ``y_score <= threshold`` is. Thresholds stay on the
        score's own scale.

    Raises
    ------
    UndefinedStatisticError
        If a class has no cases, or no weight.
    ValueError
        If an argument is invalid, or has a missing value.

    References
    ----------
    Fawcett (2006), Pattern Recognition Letters 27, 861-874.

    Examples
    --------
    >>> from rocauc import ROC, datasets
    >>> roc = ROC(*datasets.ten_cases())
    >>> roc
    ROC(auc=0.72, n_positive=5, n_negative=5)
    >>> roc.best(max_fpr=0.2)
    OperatingPoint(threshold=0.7, tp=3, fp=1, fn=2, tn=4, tpr=0.6, fpr=0.2)
    """

    def __init__(
        self,
        y_true: ArrayLike,
        y_score: ArrayLike,
        *,
        pos_label: Label | None = None,
        sample_weight: ArrayLike | None = None,
        frequency_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
        lower_is_positive: bool = False,
    ) -> None:
        scores = {"y_score": y_score}
        inputs = validate_inputs(
            y_true,
            scores,
            pos_label,
            sample_weight,
            frequency_weight,
            lower_is_positive,
            groups=groups,
        )
        self._initialize(inputs.sort_score(), inputs.lower_is_positive[0])

    @classmethod
    def from_censored(
        cls,
        event_time: ArrayLike,
        event_observed: ArrayLike,
        y_score: ArrayLike,
        *,
        horizon: float,
        lower_is_positive: bool = False,
    ) -> ROC:
        """Build the time-dependent (cumulative/dynamic) ROC curve at a horizon.

        The positives have the event at or before `horizon`, and the negatives are known
        to be event-free then. Each is weighted by the inverse probability of not having
        been censored, assuming that censoring is independent of both the event time and
        the score. Counts are therefore estimates, and intervals treat the weights as known.

        Parameters
        ----------
        event_time : array-like of shape (n_samples,)
            The time from the start of follow-up to the event, or to censoring.
        event_observed : array-like of shape (n_samples,)
            1 or True for an event, and 0 or False for a censored case.
        y_score : array-like of shape (n_samples,)
            The scores. A higher score predicts an earlier event.
        horizon : float
            The time at which the classes are defined. A case censored at exactly this
            time is a negative.
        lower_is_positive : bool, default=False
            If True, a lower score predicts an earlier event.

        Returns
        -------
        ROC
            The weighted curve.

        Raises
        ------
        UndefinedStatisticError
            If `horizon` is beyond the end of follow-up, or leaves a class empty.
        ValueError
            If an argument is invalid, or has a missing value or a negative time.

        References
        ----------
        Uno, Cai, Tian and Wei (2007), Journal of the American Statistical Association
        102, 527-537.

        Examples
        --------
        >>> from rocauc import ROC
        >>> times, is_event = [2, 3, 5, 7, 8], [1, 0, 1, 1, 0]
        >>> ROC.from_censored(times, is_event, [0.9, 0.4, 0.3, 0.6, 0.1], horizon=6)
        ROC(auc=0.7143, n_positive=2.333333333, n_negative=2.666666667)
        """
        follow_up, (scores,) = validate_censored_inputs(
            event_time, event_observed, {"y_score": y_score}, False
        )
        horizon = check_horizon(horizon, follow_up)
        if follow_up.count_ended_by(horizon) == len(scores):
            raise UndefinedStatisticError(
                f"No case is known to be event-free at horizon={horizon}. Choose an "
                "earlier horizon."
            )
        is_positive, weights = weight_cases_at_horizon(follow_up, horizon)
        return cls(
            is_positive,
            scores,
            sample_weight=weights,
            lower_is_positive=lower_is_positive,
        )

    def _initialize(self, sample: SortedSample, lower_is_positive: bool) -> None:
        self._sample = sample
        self._score_sign = -1 if lower_is_positive else 1  # sorted score / user's score

    @classmethod
    def _from_sample(cls, sample: SortedSample, lower_is_positive: bool = False) -> ROC:
        roc = cls.__new__(cls)
        roc._initialize(sample, lower_is_positive)
        return roc

    def _get_state(self) -> dict[str, Any]:
        """Each pair is for the positives and the negatives, by ascending signed score."""
        sample = self._sample
        return {
            "lower_is_positive": self.lower_is_positive,
            "scores": (sample.positives.scores, sample.negatives.scores),
            "weights": tuple(survival.sampling_weights for survival in sample.classes),
            "frequencies": tuple(survival.frequencies for survival in sample.classes),
            "clusters": sample.clusters,
            "row_indices": sample.row_indices,
        }

    def _set_state(self, state: dict[str, Any]) -> None:
        positives, negatives = map(
            SurvivalFunction, state["scores"], state["weights"], state["frequencies"]
        )
        sample = SortedSample(positives, negatives, state["clusters"])
        sample.row_indices = state["row_indices"]
        self._initialize(sample, state["lower_is_positive"])

    def __repr__(self) -> str:
        return (
            f"ROC(auc={self.auc:.4g}, n_positive={self.n_positive:.10g}, "
            f"n_negative={self.n_negative:.10g})"
        )

    @property
    def lower_is_positive(self) -> bool:
        """Whether scores at or below a threshold are the ones predicted positive."""
        return self._score_sign == -1

    @property
    def n_positive(self) -> float:
        """The number of positives, or their total weight."""
        return self._sample.positives.total

    @property
    def n_negative(self) -> float:
        """The number of negatives, or their total weight."""
        return self._sample.negatives.total

    @property
    def prevalence(self) -> float:
        """The proportion of cases that are positive."""
        return self.n_positive / (self.n_positive + self.n_negative)

    @property
    def effective_sample_size(self) -> tuple[float, float]:
        """Kish's effective number of sampling units among the positives and negatives.

        A unit is a cluster with `groups`, and otherwise a case. Unequal weights, or
        unequal clusters, give fewer effective units than there are units.
        """
        return count_effective_units(self._sample)

    @cached_property
    def auc(self) -> float:
        """The probability that a positive outscores a negative; a tie counts half."""
        return areas.compute_auc(*self._sample.classes)

    @property
    def gini(self) -> float:
        """The Gini coefficient, 2 * AUC - 1, which runs from -1 to 1."""
        return 2 * self.auc - 1

    @cached_property
    def ks_statistic(self) -> float:
        """The two-sample Kolmogorov-Smirnov statistic: the largest ``abs(TPR - FPR)``."""
        return gains.compute_ks_statistic(*self._sample.classes)

    @property
    def tied_pair_proportion(self) -> float:
        """The proportion of positive-negative pairs whose scores are equal.

        If the scores were rounded or binned, the AUC of the original scores differs from
        `auc` by at most half of this.
        """
        return areas.compute_tied_pair_proportion(*self._sample.classes)

    @cached_property
    def average_precision(self) -> float:
        """The step-wise area under the precision-recall curve."""
        return areas.compute_average_precision(*self._sample.classes)

    @cached_property
    def _counts(self) -> ThresholdCounts:
        return count_at_all_thresholds(*self._sample.classes)

    @cached_property
    def _candidate_counts(self) -> ThresholdCounts:
        return count_at_candidate_thresholds(*self._sample.classes)

    @cached_property
    def thresholds(self) -> Array:
        """Infinity, then every distinct score in descending order.

        Under `lower_is_positive`: -inf, then the scores in ascending order.
        """
        return _make_read_only(self._restore_sign(self._counts.thresholds))

    def _restore_sign(self, thresholds: Any) -> Any:
        return 0 - thresholds if self.lower_is_positive else thresholds

    @property
    def tp(self) -> Array:
        """The number of true positives at each of `thresholds`."""
        return _make_read_only(self._counts.tp)

    @property
    def fp(self) -> Array:
        """The number of false positives at each of `thresholds`."""
        return _make_read_only(self._counts.fp)

    @cached_property
    def tpr(self) -> FloatArray:
        """The true positive rate at each of `thresholds`."""
        return _make_read_only(self._counts.tpr)

    @cached_property
    def fpr(self) -> FloatArray:
        """The false positive rate at each of `thresholds`."""
        return _make_read_only(self._counts.fpr)

    @cached_property
    def precision(self) -> FloatArray:
        """The precision at each of `thresholds`; by convention it starts at 1."""
        return _make_read_only(self._counts.precision)

    def at(self, threshold: float) -> OperatingPoint:
        """Compute the confusion matrix and the rates at one threshold.

        Parameters
        ----------
        threshold : float
            A value on the score's own scale. It need not be an observed score.

        Returns
        -------
        OperatingPoint
            The counts and rates.

        Raises
        ------
        ValueError
            If `threshold` is not a number.

        Examples
        --------
        >>> from rocauc import ROC, datasets
        >>> ROC(*datasets.ten_cases()).at(0.5)
        OperatingPoint(threshold=0.5, tp=4, fp=2, fn=1, tn=3, tpr=0.8, fpr=0.4)
        """
        return self._build_point(check_threshold(threshold), is_user_threshold=True)

    def _build_point(
        self, threshold: Any, *, is_user_threshold: bool
    ) -> OperatingPoint:
        sign = self._score_sign
        counts, (included, excluded) = evaluate_threshold(
            self._sample.classes, apply_score_sign(threshold, sign)
        )
        if included == math.inf or (is_user_threshold and is_short_decimal(threshold)):
            return OperatingPoint(threshold, *counts)
        scores = apply_score_sign(included, sign), apply_score_sign(excluded, sign)
        return OperatingPoint(threshold, *counts, adjacent_scores=scores)

    def _build_candidate_point(self, index: int) -> OperatingPoint:
        threshold = self._candidate_counts.thresholds.item(index)
        threshold = apply_score_sign(threshold, self._score_sign)
        return self._build_point(threshold, is_user_threshold=False)

    def tpr_at(self, fpr: ArrayLike) -> Any:
        """Interpolate the curve linearly. On a vertical segment, return its top.

        Parameters
        ----------
        fpr : float or array-like
            False positive rates, from 0 to 1. One within rounding error of a vertex,
            as ``1 - 0.9`` is of 0.1, is taken to be at that vertex.

        Returns
        -------
        float or ndarray
            The true positive rates, in the shape of `fpr`.

        Raises
        ------
        ValueError
            If `fpr` is outside [0, 1].

        Examples
        --------
        >>> from rocauc import ROC, datasets
        >>> ROC(*datasets.ten_cases()).tpr_at([0.1, 0.2])
        array([0.4, 0.6])
        """
        positives, negatives = self._sample.classes
        return interpolate_curve(
            negatives, positives, check_rates(fpr, "fpr"), upper=True
        )

    def estimate_sensitivity(
        self, specificity: ArrayLike, *, level: float = 0.95
    ) -> Estimate:
        """Estimate the sensitivity at a given specificity, with a confidence interval.

        The interval accounts for estimating the threshold from these data, which
        :meth:`intervals_at` does not. It uses no resampling.

        Parameters
        ----------
        specificity : float or array-like
            The specificity, from 0 to 1.
        level : float, default=0.95
            The confidence level.

        Returns
        -------
        Estimate
            Its value is ``tpr_at(1 - specificity)``, which interpolates between tied
            scores. With several specificities, the intervals are pointwise.

        Raises
        ------
        UndefinedStatisticError
            If a class has fewer than two cases, or fewer than two clusters.
        ValueError
            If an argument is out of range.

        References
        ----------
        Claeskens, Jing, Peng and Zhou (2003), Canadian Journal of Statistics 31, 173-190:
        the empirical likelihood interval, of which this is the score-test form.

        Examples
        --------
        >>> from rocauc import ROC, datasets
        >>> roc = ROC(*datasets.overlapping_classes())
        >>> f"{roc.estimate_sensitivity(specificity=0.9):.2f}"
        '0.84 (0.79 to 0.89)'
        """
        fpr = complement_rates(check_rates(specificity, "specificity"))
        interval = compute_curve_interval(self._sample, fpr, 1, check_level(level))
        return Estimate(_convert_0d(self.tpr_at(fpr)), interval)

    def estimate_specificity(
        self, sensitivity: ArrayLike, *, level: float = 0.95
    ) -> Estimate:
        """Estimate the specificity at a given sensitivity, with a confidence interval.

        This mirrors :meth:`estimate_sensitivity`.

        Parameters
        ----------
        sensitivity : float or array-like
            The sensitivity, from 0 to 1.
        level : float, default=0.95
            The confidence level.

        Returns
        -------
        Estimate
            Its value is the highest specificity that the interpolated curve has there.

        Raises
        ------
        UndefinedStatisticError
            If a class has fewer than two cases, or fewer than two clusters.
        ValueError
            If an argument is out of range.

        Examples
        --------
        >>> from rocauc import ROC, datasets
        >>> roc = ROC(*datasets.overlapping_classes())
        >>> f"{roc.estimate_specificity(sensitivity=0.9):.2f}"
        '0.87 (0.83 to 0.90)'
        """
        tpr = check_rates(sensitivity, "sensitivity")
        interval = compute_curve_interval(self._sample, tpr, 0, check_level(level))
        fpr = interpolate_curve(*self._sample.classes, tpr, upper=False)
        return Estimate(_convert_0d(1 - fpr), complement_interval(interval))

    def net_benefit(
        self, threshold: ArrayLike, *, prevalence: float | None = None
    ) -> Any:
        """Compute net benefit: (TP - FP * threshold / (1 - threshold)) / n.

        Parameters
        ----------
        threshold : float or array-like
            One threshold probability, or many. Each is at least 0, and below 1.
        prevalence : float, default=None
            The prevalence in the population, for case-control data; by default, the
            sample's. It reweights the classes and leaves the scores as they are, so they
            must already be risks in that population.

        Returns
        -------
        float or ndarray
            The net benefit, in true positives per case, in the shape of `threshold`.

        Raises
        ------
        ValueError
            If `threshold` or `prevalence` is out of range, or the scores are not
            probabilities of being positive.

        References
        ----------
        Vickers and Elkin (2006), Medical Decision Making 26, 565-574.

        Examples
        --------
        >>> from rocauc import ROC, datasets
        >>> ROC(*datasets.ten_cases()).net_benefit(0.5)
        0.2
        >>> ROC(*datasets.ten_cases()).net_benefit([0.2, 0.5], prevalence=0.25).round(2)
        array([ 0.1, -0.1])
        """
        if convert_to_array(threshold).ndim:
            threshold = probabilities = check_rates(threshold, "threshold").astype(
                float
            )
        else:
            threshold = convert_to_scalar(threshold)
            probabilities = np.asarray(check_number(threshold, "threshold", 0, 1))
            if not isinstance(threshold, np.floating):
                threshold = probabilities.item()
        if (probabilities == 1).any():
            raise ValueError("threshold must be below 1, where its odds are infinite.")
        extremes = [c.scores[index] for c in self._sample.classes for index in (0, -1)]
        if self.lower_is_positive or min(extremes) < 0 or max(extremes) > 1:
            raise ValueError(
                "Net benefit needs y_score to be the probability of being positive, "
                "from 0 to 1. Calibrate other scores first."
            )
        tp, fp = (sum_predicted_positive(c, threshold) for c in self._sample.classes)
        total = self.n_positive + self.n_negative
        if prevalence is not None:
            prevalence = check_number(prevalence, "prevalence", 0, 1, inclusive=False)
            tp = tp / self.n_positive * prevalence
            fp, total = fp / self.n_negative * (1 - prevalence), 1
        return _convert_0d((tp - fp * probabilities / (1 - probabilities)) / total)

    def youden(self) -> OperatingPoint:
        """Find the threshold that maximizes Youden's index, TPR - FPR.

        The rates at any threshold selected on these data are optimistic.
        :meth:`validate` estimates them for new cases.

        Returns
        -------
        OperatingPoint
            The counts and rates at that threshold.

        References
        ----------
        Youden (1950), Cancer 3, 32-35.

        Examples
        --------
        >>> from rocauc import ROC, datasets
        >>> ROC(*datasets.overlapping_classes()).youden().youden_j
        0.776
        """
        index = threshold_selection.find_youden_index(self._candidate_counts)
        return self._build_candidate_point(index)

    def min_cost(
        self, *, fn_cost: float = 1, fp_cost: float = 1, prevalence: float | None = None
    ) -> OperatingPoint:
        """Find the threshold that minimizes ``fn_cost * FN + fp_cost * FP``.

        Parameters
        ----------
        fn_cost, fp_cost : float, default=1
            The cost of one false negative and of one false positive; both above 0.
        prevalence : float, default=None
            The prevalence where the threshold will be used, if it differs from that of
            these data. It affects the selection; the counts and the precision that are
            returned still describe these data.

        Returns
        -------
        OperatingPoint
            The counts and rates at that threshold.

        Raises
        ------
        ValueError
            If a cost is not positive, or `prevalence` is not between 0 and 1.

        References
        ----------
        Provost and Fawcett (2001), Machine Learning 42, 203-231.

        Examples
        --------
        >>> from rocauc import ROC, datasets
        >>> ROC(*datasets.ten_cases()).min_cost(fn_cost=5)
        OperatingPoint(threshold=0.3, tp=5, fp=4, fn=0, tn=1, tpr=1, fpr=0.8)
        """
        fn_cost = check_number(fn_cost, "fn_cost", 0, math.inf, inclusive=False)
        fp_cost = check_number(fp_cost, "fp_cost", 0, math.inf, inclusive=False)
        max_cost = max(fn_cost, fp_cost)  # only the ratio matters, so avoid overflow
        fn_cost, fp_cost = fn_cost / max_cost, fp_cost / max_cost
        if prevalence is not None:
            prevalence = check_number(prevalence, "prevalence", 0, 1, inclusive=False)
            fn_cost *= prevalence / self.n_positive
            fp_cost *= (1 - prevalence) / self.n_negative
        counts = self._candidate_counts
        index = threshold_selection.find_min_cost_index(counts, fn_cost, fp_cost)
        return self._build_candidate_point(index)

    def best(
        self,
        *,
        max_fpr: float | None = None,
        min_tpr: float | None = None,
        min_precision: float | None = None,
        max_flagged: float | None = None,
    ) -> OperatingPoint:
        """Find the threshold with the most true positives under one constraint.

        Parameters
        ----------
        max_fpr : float, default=None
            The highest acceptable false positive rate.
        min_tpr : float, default=None
            The lowest acceptable true positive rate. It is met at the lowest FPR.
        min_precision : float, default=None
            The lowest acceptable precision.
        max_flagged : float, default=None
            The most cases that may be predicted positive. Ties are never split.

        Returns
        -------
        OperatingPoint
            The counts and rates at that threshold.

        Raises
        ------
        UndefinedStatisticError
            If no threshold reaches `min_precision`.
        ValueError
            Unless exactly one constraint is given, within its range.

        Examples
        --------
        >>> from rocauc import ROC, datasets
        >>> ROC(*datasets.ten_cases()).best(min_tpr=0.8)
        OperatingPoint(threshold=0.5, tp=4, fp=2, fn=1, tn=3, tpr=0.8, fpr=0.4)
        """
        limits = {
            "max_fpr": max_fpr,
            "min_tpr": min_tpr,
            "min_precision": min_precision,
            "max_flagged": max_flagged,
        }
        name = check_exactly_one(**limits)
        limit = convert_to_scalar(limits[name])
        number = check_number(limit, name, 0, 1 if max_flagged is None else math.inf)
        if not isinstance(limit, np.floating):  # its precision sets its tolerance
            limit = number
        counts = self._candidate_counts
        index = threshold_selection.find_constrained_index(counts, name, limit)
        return self._build_candidate_point(index)

    def partial_auc(
        self,
        *,
        fpr: tuple[float, float] | None = None,
        tpr: tuple[float, float] | None = None,
        standardize: bool = False,
    ) -> float:
        """Compute the area over one range of FPR, or of TPR.

        Parameters
        ----------
        fpr : tuple of two floats, default=None
            Integrate TPR between these two FPRs: the area under the curve.
        tpr : tuple of two floats, default=None
            Integrate specificity between these two TPRs: the area right of the curve.
        standardize : bool, default=False
            Whether to rescale so that the diagonal gives 0.5 and a perfect ranking 1.

        Returns
        -------
        float
            The partial AUC.

        Raises
        ------
        ValueError
            Unless exactly one range is given, with ``0 <= low < high <= 1``.

        References
        ----------
        McClish (1989), Medical Decision Making 9, 190-195.

        Examples
        --------
        >>> from rocauc import ROC, datasets
        >>> round(ROC(*datasets.ten_cases()).partial_auc(fpr=(0, 0.4)), 3)
        0.2
        """
        if check_exactly_one(fpr=fpr, tpr=tpr) == "fpr":
            low, high = check_rate_range(fpr, "fpr")
            return partial_auc.integrate_over_fpr(
                *self._sample.classes, low, high, standardize=standardize
            )
        low, high = check_rate_range(tpr, "tpr")
        return partial_auc.integrate_over_tpr(
            self._counts, low, high, standardize=standardize
        )

    def convex_hull(self) -> Hull:
        """Find the points that minimize the expected cost for some pair of costs.

        Returns
        -------
        Hull
            The vertices of the curve's upper convex hull.

        References
        ----------
        Provost and Fawcett (2001), Machine Learning 42, 203-231.

        Examples
        --------
        >>> from rocauc import ROC, datasets
        >>> round(ROC(*datasets.ten_cases()).convex_hull().auc, 2)
        0.8
        """
        hull = compute_convex_hull(self._counts)
        return Hull(hull.fpr, hull.tpr, self._restore_sign(hull.thresholds))

    @cached_property
    def _auc_estimates(self) -> list[auc_estimate.AUCEstimate]:
        placements = compute_placements(self._sample)
        class_sizes = get_effective_class_sizes(self._sample)
        return auc_estimate.build_auc_estimates(self.auc, placements, class_sizes)

    @property
    def auc_variance(self) -> float:
        """DeLong's estimate of the variance of the AUC.

        With weights or clusters, it is the jackknife of the same placement values.

        References
        ----------
        DeLong, DeLong and Clarke-Pearson (1988), Biometrics 44, 837-845.

        Obuchowski (1997), Biometrics 53, 567-578: placements summed by cluster.
        """
        return self._auc_estimates[-1].variance

    def auc_interval(
        self,
        *,
        level: float = 0.95,
        method: str = "logit",
        n_resamples: int = 2000,
        rng: int | np.random.Generator | None = None,
        progress: bool = True,
    ) -> Interval:
        """Compute a confidence interval for the AUC.

        Parameters
        ----------
        level : float, default=0.95
            The confidence level.
        method : {"logit", "delong", "bootstrap"}, default="logit"
            "logit" uses :attr:`auc_variance` on the log-odds scale. A small class may by
            chance contain no difficult case, so the bound nearer 0.5 also respects a
            floor on the variance, which is this package's own. With clusters it uses
            Student's t, and is never narrower than without them. "delong" is the Wald
            interval, as in R's pROC, with Obuchowski's variance for clusters; it
            undercovers when a class is small and the AUC high. "bootstrap" is
            :meth:`Bootstrap.interval`, with resamples stratified by class.
        n_resamples : int, default=2000
            The number of bootstrap resamples.
        rng : int or numpy.random.Generator, default=None
            A seed or a generator, for a reproducible result.
        progress : bool, default=True
            Whether to show a progress bar on standard error after two seconds.

        Returns
        -------
        Interval
            The confidence interval.

        Raises
        ------
        UndefinedStatisticError
            If a class has fewer than two cases, or fewer than two clusters.
        ValueError
            If an argument is invalid.

        References
        ----------
        DeLong, DeLong and Clarke-Pearson (1988), Biometrics 44, 837-845.

        Obuchowski (1997), Biometrics 53, 567-578.

        Examples
        --------
        >>> from rocauc import ROC, datasets
        >>> roc = ROC(*datasets.ct_ratings())
        >>> f"{roc.auc:.3f} ({roc.auc_interval():.3f})"
        '0.893 (0.816 to 0.940)'
        """
        level, sample = check_level(level), self._sample
        check_choice(method, "method", ("logit", "delong", "bootstrap"))
        if method == "logit":
            return auc_estimate.compute_default_interval(self._auc_estimates, level)
        if method == "delong":
            variance = estimate_linearized_variance(*compute_placements(sample))
            return auc_estimate.compute_wald_interval(self.auc, variance, level)
        draws = self._draw_resamples(n_resamples, rng, progress, stratify=True)
        replicates = resampling.compute_resampled_aucs(sample, draws)
        result = build_bootstrap(
            sample, lambda s: areas.compute_auc(*s.classes), self.auc, replicates
        )
        return result.interval(level=level)

    def gini_interval(self, *, level: float = 0.95, method: str = "logit") -> Interval:
        """Compute a confidence interval for the Gini coefficient, from that of the AUC.

        Parameters
        ----------
        level : float, default=0.95
            The confidence level.
        method : {"logit", "delong"}, default="logit"
            The AUC's interval, as in :meth:`auc_interval`.

        Returns
        -------
        Interval
            Twice each bound of the AUC's interval, minus 1.

        Raises
        ------
        UndefinedStatisticError
            If a class has fewer than two cases or clusters.
        ValueError
            If an argument is invalid.

        Examples
        --------
        >>> from rocauc import ROC, datasets
        >>> f"{ROC(*datasets.overlapping_classes()).gini_interval():.2f}"
        '0.87 to 0.92'
        """
        check_choice(method, "method", ("logit", "delong"))
        low, high = self.auc_interval(level=level, method=method)
        return Interval(2 * low - 1, 2 * high - 1)

    def average_precision_interval(self, *, level: float = 0.95) -> Interval:
        """Compute a confidence interval for AP, at the sampled population's prevalence.

        Parameters
        ----------
        level : float, default=0.95
            The confidence level.

        Returns
        -------
        Interval
            The confidence interval.

        Raises
        ------
        UndefinedStatisticError
            If a class has fewer than two cases, or fewer than two clusters.
        ValueError
            If `level` is not between 0 and 1.

        References
        ----------
        Boyd, Eng and Page (2013), ECML PKDD, 451-466.

        Examples
        --------
        >>> from rocauc import ROC, datasets
        >>> roc = ROC(*datasets.rare_positives())
        >>> f"{roc.average_precision:.2f} ({roc.average_precision_interval():.2f})"
        '0.27 (0.18 to 0.37)'
        """
        ap = self.average_precision
        return compute_average_precision_interval(self._sample, ap, check_level(level))

    def intervals_at(self, threshold: float, *, level: float = 0.95) -> PointIntervals:
        """Compute a confidence interval for each rate at a prespecified threshold.

        For a threshold selected on these data, use :meth:`validate`.

        Parameters
        ----------
        threshold : float
            A value on the score's own scale.
        level : float, default=0.95
            The confidence level.

        Returns
        -------
        PointIntervals
            One interval for each rate.

        Raises
        ------
        UndefinedStatisticError
            If, with weights or clusters, a class has fewer than two cases or clusters.
        ValueError
            If an argument is invalid.

        Notes
        -----
        Proportions get Wilson's interval, widened by an exact bound if events,
        non-events or cases are few. With weights or clusters it uses the effective
        sample size. PPV, NPV and F1 hold only at the sampled population's prevalence.

        References
        ----------
        Brown, Cai and DasGupta (2001), Statistical Science 16, 101-133: Wilson's
        interval, and its undercoverage near 0 and 1.

        Korn and Graubard (1998), Survey Methodology 24, 193-201: weights and clusters.

        Donner and Zou (2012), Statistical Methods in Medical Research 21, 347-359: ratios.

        Examples
        --------
        >>> from rocauc import ROC, datasets
        >>> roc = ROC(*datasets.ct_ratings())
        >>> f"{roc.at(4).sensitivity:.0%} ({roc.intervals_at(4).sensitivity:.0%})"
        '86% (74% to 93%)'
        """
        point, level = self.at(threshold), check_level(level)
        signed_threshold = apply_score_sign(point.threshold, self._score_sign)
        return compute_point_intervals(self._sample, point, signed_threshold, level)

    def to_table(self, *, level: float = 0.95, method: str = "logit") -> Table:
        """Return the summaries of the curve, with their intervals, as one row.

        Parameters
        ----------
        level : float, default=0.95
            The confidence level.
        method : {"logit", "delong"}, default="logit"
            The interval for the AUC and Gini, as in :meth:`auc_interval`.

        Returns
        -------
        Table
            The class sizes and prevalence; auc, gini and average_precision, each with
            its bounds; and ks_statistic. An undefined interval is None.

        Raises
        ------
        ValueError
            If an argument is invalid.

        Examples
        --------
        >>> from rocauc import ROC, datasets
        >>> ROC(*datasets.ten_cases()).to_table().select("auc", "auc_low", "auc_high")
         auc  auc_low  auc_high
        0.72   0.3066    0.9373
        """
        intervals = dict.fromkeys(("auc", "gini", "average_precision"))
        with suppress(UndefinedStatisticError):
            intervals["gini"] = self.gini_interval(level=level, method=method)
            intervals["auc"] = self.auc_interval(level=level, method=method)
            intervals["average_precision"] = self.average_precision_interval(
                level=level
            )
        row = {n: getattr(self, n) for n in ("n_positive", "n_negative", "prevalence")}
        for name, interval in intervals.items():
            row |= {name: getattr(self, name), **split_interval(name, interval)}
        return build_table(row | {"ks_statistic": self.ks_statistic})

    def tabulate_thresholds(
        self, thresholds: ArrayLike | None = None, *, level: float | None = 0.95
    ) -> Table:
        """Tabulate the counts, the rates and their intervals at each threshold.

        Each row's intervals are those of :meth:`intervals_at`, and hold for a threshold
        chosen in advance. For the best-looking row, use :meth:`validate`.

        Parameters
        ----------
        thresholds : array-like of shape (n_thresholds,), default=None
            Values on the score's own scale. By default, all of :attr:`thresholds`.
        level : float or None, default=0.95
            The confidence level, or None for no intervals.

        Returns
        -------
        Table
            NumPy arrays: threshold, tp, fp, fn and tn; then sensitivity, specificity,
            ppv, npv, lr_positive and lr_negative, each with its bounds. An undefined
            rate is NaN. For JSON, call the result's ``to_table()``.

        Raises
        ------
        UndefinedStatisticError
            If, with weights or clusters, a class has fewer than two cases or clusters.
        ValueError
            If an argument is invalid, or if intervals with `sample_weight` or `groups`
            are requested at more than 1,000 thresholds.

        Examples
        --------
        >>> from rocauc import ROC, datasets
        >>> table = ROC(*datasets.ct_ratings()).tabulate_thresholds([3, 4])
        >>> table.select("threshold", "tp", "fp", "sensitivity", "sensitivity_low")
        threshold  tp  fp  sensitivity  sensitivity_low
                3  46  19        0.902           0.7902
                4  44  13       0.8627           0.7428
        """
        level = None if level is None else check_level(level)
        values: Any
        if thresholds is None:
            values, tp, fp = self.thresholds, self.tp, self.fp
        else:
            values = check_thresholds(thresholds)
            tp, fp = np.array([(p.tp, p.fp) for p in map(self.at, values)]).T
        counts = {
            "tp": tp,
            "fp": fp,
            "fn": self.n_positive - tp,
            "tn": self.n_negative - fp,
        }
        table = Table(threshold=_convert_exactly(values), **counts)
        if level is None or self._sample.is_simple_random:
            return Table(table | tabulate_rates(**counts, level=level))
        if len(values) > MAX_DESIGN_THRESHOLDS:
            raise ValueError(
                "With sample_weight or groups, intervals are computed at up to "
                f"{MAX_DESIGN_THRESHOLDS:,} thresholds; got {len(values):,}. Pass fewer "
                "with thresholds=, or pass level=None for the rates alone."
            )
        rates = tabulate_rates(**counts, level=None)
        intervals = [self.intervals_at(value, level=level) for value in values]
        for name in RATE_NAMES:
            bounds = np.array([tuple(getattr(row, name)) for row in intervals]).T
            table |= {name: rates[name], **split_interval(name, bounds)}
        return table

    def tabulate_gains(self, n_bins: int = 10) -> Table:
        """Tabulate gain, lift and KS in bins of equal size: by default, the deciles.

        Bin 1 holds the cases that the score ranks as most likely to be positive. Tied
        cases that straddle two bins are split pro rata, so a count can be fractional,
        and the order of the rows never matters.

        Parameters
        ----------
        n_bins : int, default=10
            The number of bins, up to 100,000.

        Returns
        -------
        Table
            NumPy arrays, with a row for each bin. Of the bin alone: first_score and
            last_score, n, n_positive, positive_rate, and lift, which is that rate over
            the prevalence. Of the bins so far: depth, the proportion of all cases; gain,
            the proportion of all positives; cumulative_lift, which is gain / depth; and
            ks, ``abs(TPR - FPR)``, whose maximum is at most :attr:`ks_statistic`.

        Raises
        ------
        ValueError
            If `n_bins` is not an integer in that range.

        Examples
        --------
        >>> from rocauc import ROC, datasets
        >>> table = ROC(*datasets.ten_cases()).tabulate_gains(n_bins=2)
        >>> table.select("bin", "n", "n_positive", "gain", "lift")
        bin  n  n_positive  gain  lift
          1  5           3   0.6   1.2
          2  5           2     1   0.8
        """
        n_bins = check_integer(n_bins, "n_bins", minimum=1, maximum=MAX_BIN_COUNT)
        table = Table(gains.tabulate_gains(*self._sample.classes, n_bins))
        for name in "first_score", "last_score":
            table[name] = self._restore_sign(table[name])
        return table

    def validate(
        self,
        rule: Callable[[ROC], OperatingPoint],
        *,
        level: float = 0.95,
        n_resamples: int = 2000,
        rng: int | np.random.Generator | None = None,
        progress: bool = True,
    ) -> Validation:
        """Estimate how a rule for selecting a threshold will perform on new cases.

        The rule selects a threshold on each bootstrap resample, and is evaluated on the
        out-of-bag cases.

        Parameters
        ----------
        rule : callable
            A function from a :class:`ROC` to an :class:`OperatingPoint`, such as
            ``lambda roc: roc.youden()``.
        level : float, default=0.95
            The confidence level of the threshold's interval.
        n_resamples : int, default=2000
            The number of bootstrap resamples.
        rng : int or numpy.random.Generator, default=None
            A seed or a generator, for a reproducible result.
        progress : bool, default=True
            Whether to show a progress bar on standard error after two seconds.

        Returns
        -------
        Validation
            The out-of-bag rates, and an interval for the threshold.

        Raises
        ------
        UndefinedStatisticError
            If a class has fewer than two cases or clusters, or `rule` fails on a resample.
        ValueError
            If an argument is invalid.

        References
        ----------
        Efron and Tibshirani (1997), Journal of the American Statistical Association 92,
        548-560: the leave-one-out bootstrap.

        Examples
        --------
        >>> from rocauc import ROC, datasets
        >>> roc = ROC(*datasets.overlapping_classes())
        >>> result = roc.validate(lambda roc: roc.youden(), n_resamples=200, rng=0)
        >>> f"apparent J {roc.youden().youden_j:.2f}, out-of-bag {result.youden_j:.2f}"
        'apparent J 0.78, out-of-bag 0.76'
        """
        level = check_level(level)
        if not is_unary_callable(rule) or not isinstance(rule(self), OperatingPoint):
            raise ValueError(
                "rule must be a function from a ROC to an OperatingPoint, such as "
                "lambda roc: roc.youden()."
            )

        def select_threshold(sample: SortedSample) -> Any:
            point = rule(ROC._from_sample(sample, self.lower_is_positive))
            return apply_score_sign(point.threshold, self._score_sign)

        draws = self._draw_resamples(n_resamples, rng, progress, stratify=False)
        result = validate_threshold_rule(self._sample, select_threshold, draws, level)
        bounds = sorted(map(self._restore_sign, result.threshold_interval))
        return replace(result, threshold_interval=Interval(*bounds))

    def bootstrap(
        self,
        statistic: Callable[[ROC], ArrayLike],
        *,
        stratify: bool = False,
        n_resamples: int = 2000,
        rng: int | np.random.Generator | None = None,
        progress: bool = True,
    ) -> Bootstrap:
        """Compute the bootstrap distribution of any statistic.

        Rows are drawn with replacement, each with its weight; with `groups`, whole
        clusters are. A resample that lacks a class is redrawn. Two scores on the same
        labels get the same resamples from the same seed.

        Parameters
        ----------
        statistic : callable
            A function from a :class:`ROC` to a number or an array, such as
            ``lambda roc: roc.partial_auc(fpr=(0, 0.1))``.
        stratify : bool, default=False
            Whether to resample within each class, as suits a study that fixed the class
            sizes in advance. It is ignored with `groups`.
        n_resamples : int, default=2000
            The number of bootstrap resamples.
        rng : int or numpy.random.Generator, default=None
            A seed or a generator, for a reproducible result.
        progress : bool, default=True
            Whether to show a progress bar on standard error after two seconds.

        Returns
        -------
        Bootstrap
            The estimate and its replicates.

        Raises
        ------
        UndefinedStatisticError
            If a class has fewer than two cases or clusters, or `statistic` is undefined
            on a resample.
        ValueError
            If an argument is invalid.

        References
        ----------
        Efron and Tibshirani (1993), An Introduction to the Bootstrap.

        Examples
        --------
        >>> from rocauc import ROC, datasets
        >>> roc = ROC(*datasets.rare_positives())
        >>> result = roc.bootstrap(lambda roc: roc.tpr_at(0.1), n_resamples=500, rng=0)
        >>> f"{result.estimate:.2f} ({result.interval():.2f})"
        '0.76 (0.66 to 0.86)'
        """
        if not is_unary_callable(statistic) or isinstance(
            estimate := statistic(self), OperatingPoint
        ):
            raise ValueError(
                "statistic must be a function from a ROC to a number, such as "
                "lambda roc: roc.tpr_at(0.1). For a selected threshold, use validate."
            )

        evaluate_sample = self._adapt_statistic(statistic)
        draws = self._draw_resamples(n_resamples, rng, progress, stratify)
        resamples = (
            resampling.build_resample(self._sample, counts) for counts in draws
        )
        replicates = compute_replicates(evaluate_sample, np.shape(estimate), resamples)
        return build_bootstrap(self._sample, evaluate_sample, estimate, replicates)

    def _adapt_statistic(
        self, statistic: Callable[[ROC], Any]
    ) -> Callable[[SortedSample], Any]:
        """Return `statistic` as a function of a sample with this score's direction."""
        return lambda sample: statistic(
            ROC._from_sample(sample, self.lower_is_positive)
        )

    def _draw_resamples(
        self, n_resamples: int, rng: Any, progress: bool, stratify: bool
    ) -> Iterator[resampling.ResampleCounts]:
        n_resamples = check_integer(n_resamples, "n_resamples", minimum=2)
        return resampling.draw_resample_counts(
            self._sample, n_resamples, rng, progress, stratify
        )


def _convert_exactly(values: Any) -> Array:
    """Return an array, of objects if floats would round a large integer in a list."""
    array = np.asarray(values)
    is_rounded = isinstance(values, list) and array.tolist() != values
    return np.array(values, dtype=object) if is_rounded else array


def _convert_0d(values: Any) -> Any:
    return values if np.ndim(values) else float(values)


def _make_read_only(array: Array) -> Array:
    """Return a read-only view, since later results are computed from `array`."""
    view = array.view()
    view.flags.writeable = False
    return view
