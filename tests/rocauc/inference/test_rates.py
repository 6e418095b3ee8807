"""The rates at a threshold, AP, and their intervals."""

import math
from dataclasses import fields
from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn import metrics

from rocauc import ROC, Interval, PointIntervals, datasets
from rocauc._inference.proportions import compute_ratio_interval

RATE_NAMES = [field.name for field in fields(PointIntervals)] + [
    "tpr",
    "fpr",
    "precision",
]
Y_TRUE, Y_SCORE = datasets.two_normals(60, 90, separation=1, rng=0)


def make_roc_from_counts(tp, fn, fp, tn, **options):
    counts = [tp, fn, fp, tn]
    return ROC(
        np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts), **options
    )


def test_rates_match_sklearn():
    point, y_pred = ROC(Y_TRUE, Y_SCORE).at(0.5), Y_SCORE >= 0.5
    assert point.sensitivity == metrics.recall_score(Y_TRUE, y_pred)
    assert point.specificity == metrics.recall_score(Y_TRUE, y_pred, pos_label=0)
    assert point.ppv == metrics.precision_score(Y_TRUE, y_pred)
    assert point.npv == metrics.precision_score(Y_TRUE, y_pred, pos_label=0)
    assert point.f1 == approx(metrics.f1_score(Y_TRUE, y_pred))
    ratios = metrics.class_likelihood_ratios(Y_TRUE, y_pred)
    assert (point.lr_positive, point.lr_negative) == approx(ratios)


def test_rates_with_zero_count_are_inf_or_nan():
    assert make_roc_from_counts(3, 1, 0, 4).at(1).lr_positive == math.inf
    empty_point = ROC(Y_TRUE, Y_SCORE).at(math.inf)
    assert math.isnan(empty_point.ppv) and math.isnan(empty_point.lr_positive)
    assert (empty_point.f1, empty_point.lr_negative) == (0, 1)


@pytest.mark.parametrize("level", [0.8, 0.95])
def test_proportion_intervals_match_scipy_wilson(level):
    intervals = make_roc_from_counts(44, 7, 13, 45).intervals_at(1, level=level)
    counts = {
        "tpr": (44, 51),
        "specificity": (45, 58),
        "fpr": (13, 58),
        "ppv": (44, 57),
        "npv": (45, 52),
    }
    for name, (success_count, n) in counts.items():
        wilson = stats.binomtest(success_count, n).proportion_ci(level, method="wilson")
        assert tuple(getattr(intervals, name)) == approx(tuple(wilson))


def test_likelihood_ratio_intervals_converge_to_log_method():
    intervals = make_roc_from_counts(8000, 2000, 1000, 9000).intervals_at(1)
    for interval, numerator, denominator in [
        (intervals.lr_positive, 0.8, 0.1),
        (intervals.lr_negative, 0.2, 0.9),
    ]:
        margin = (
            1.96
            * math.sqrt((1 - numerator) / numerator + (1 - denominator) / denominator)
            / 100
        )
        assert np.log(tuple(interval)) == approx(
            np.log(numerator / denominator) + np.array([-margin, margin]), abs=5e-4
        )


@pytest.mark.parametrize(
    "n", [*range(10, 31), 50, pytest.param(300, marks=pytest.mark.slow)]
)
@pytest.mark.slow
def test_proportion_interval_exact_coverage_exceeds_92_percent(n):
    low, high = np.array(
        [
            tuple(make_roc_from_counts(k, n - k, 1, 1).intervals_at(1).tpr)
            for k in range(n + 1)
        ]
    ).T
    true_proportions = np.linspace(0.001, 0.999, 999)[:, np.newaxis]
    probabilities = stats.binom.pmf(np.arange(n + 1), n, true_proportions)
    coverage = (
        probabilities * ((low <= true_proportions) & (true_proportions <= high))
    ).sum(axis=1)
    assert coverage.min() > 0.92 and coverage.mean() < 0.975


@pytest.mark.parametrize("design", ["independent", "sample_weight", "groups"])
def test_intervals_contain_estimate_and_have_positive_width(design):
    for tp, fp in product(range(7), range(7)):
        options = {} if design == "independent" else {design: 1 + np.arange(12) % 3}
        roc = make_roc_from_counts(tp, 6 - tp, fp, 6 - fp, **options)
        point, intervals = roc.at(1), roc.intervals_at(1)
        for name in RATE_NAMES:
            estimate, (low, high) = getattr(point, name), getattr(intervals, name)
            assert 0 <= low < high
            assert math.isnan(estimate) or low - 1e-12 <= estimate <= high + 1e-12


def test_intervals_with_equal_weights_match_unweighted():
    baseline, weighted = (
        ROC(Y_TRUE, Y_SCORE),
        ROC(Y_TRUE, Y_SCORE, sample_weight=np.full(150, 0.3)),
    )
    for name in RATE_NAMES:
        expected, actual = (
            getattr(roc.intervals_at(0.5), name) for roc in (baseline, weighted)
        )
        assert tuple(expected) == approx(tuple(actual))
    assert tuple(baseline.average_precision_interval()) == approx(
        tuple(weighted.average_precision_interval())
    )


def test_intervals_with_clustered_duplicates_match_original():
    baseline, clustered = (
        ROC(Y_TRUE, Y_SCORE),
        ROC(Y_TRUE.repeat(5), Y_SCORE.repeat(5), groups=np.arange(750) // 5),
    )
    for name in RATE_NAMES:
        expected, actual = (
            getattr(roc.intervals_at(0.5), name) for roc in (baseline, clustered)
        )
        assert tuple(expected) == approx(tuple(actual), rel=0.03)
    assert tuple(baseline.average_precision_interval()) == approx(
        tuple(clustered.average_precision_interval()), rel=0.01
    )


def test_ppv_interval_with_no_false_positives_uses_weight_of_negatives():
    undersampled = make_roc_from_counts(
        40, 10, 0, 50, sample_weight=np.repeat([1, 10], 50)
    )
    assert undersampled.at(1).ppv == 1 and undersampled.intervals_at(1).ppv.low < 0.6


@pytest.mark.parametrize("sample", [datasets.ct_ratings(), datasets.fawcett_cases()])
def test_ap_interval_standard_error_matches_finite_difference_influences(sample):
    row_count, step = len(sample[0]), 1e-7
    roc = ROC(*sample)
    perturbed_aps = np.array(
        [
            ROC(*sample, sample_weight=1 + step * indicator).average_precision
            for indicator in np.eye(row_count)
        ]
    )
    influences = row_count * (perturbed_aps - roc.average_precision) / step
    # As `level` tends to 0, the interval tends to the Wald interval.
    level = 1e-4
    low, high = roc.average_precision_interval(level=level)
    standard_error = (high - low) / (2 * stats.norm.ppf((1 + level) / 2))
    assert standard_error == approx(stats.sem(influences), rel=1e-6)


def test_ap_interval_with_perfect_ranking_has_positive_width():
    low, high = ROC([0] * 10 + [1] * 10, range(20)).average_precision_interval()
    assert 0.5 < low < 0.9 and high == 1


def test_net_benefit_matches_known_value_and_requires_probabilities():
    roc = ROC([1, 1, 0, 0, 0], [0.9, 0.1, 0.2, 0.3, 0.1])
    assert roc.net_benefit(0.2) == approx((1 - 2 / 4) / 5)
    with pytest.raises(ValueError, match="probability"):
        ROC(Y_TRUE, Y_SCORE).net_benefit(0.2)


def test_ratio_lower_bound_with_fractional_event_count_is_stable():
    """A weighted count far below 1 has a lower bound that is lost in rounding."""
    bounds = [
        compute_ratio_interval(
            0.004, Interval(low, 0.4), 0.007, Interval(1e-20, 0.4), 0.9
        ).low
        for low in (1e-9, 1e-18, 1e-48)
    ]
    assert bounds == approx([bounds[0]] * 3, rel=1e-4)
