"""Resampling, bootstrap intervals, and out-of-bag validation of threshold rules."""

import itertools
import time

import numpy as np
import pytest
from pytest import approx

from rocauc import ROC, Bootstrap, compare, datasets

Y_TRUE, Y_SCORE = datasets.two_normals(60, 90, separation=1, rng=0)
BOOTSTRAP_OPTIONS = {"n_resamples": 300, "rng": 0}


def test_bootstrap_prevalence_varies_unless_stratified():
    roc = ROC(*datasets.two_normals(50, 450, separation=1, rng=0))
    prevalences = roc.bootstrap(lambda r: r.prevalence, rng=0).replicates
    assert len(prevalences) == 2000
    assert prevalences.std() == approx(np.sqrt(0.1 * 0.9 / 500), rel=0.05)
    assert set(
        roc.bootstrap(
            lambda r: r.prevalence, stratify=True, **BOOTSTRAP_OPTIONS
        ).replicates
    ) == {0.1}


@pytest.mark.parametrize("groups", [None, np.arange(20) // 2, np.arange(20) % 7])
def test_bootstrap_keeps_both_classes_and_interval_has_positive_width(groups):
    roc = ROC([1] + [0] * 18 + [1], np.arange(20), groups=groups)
    result = roc.bootstrap(
        lambda r: [r.n_positive, r.n_negative, r.at(-1).tpr + r.at(99).tpr + r.auc],
        **BOOTSTRAP_OPTIONS,
    )
    assert len(result.replicates) == 300 and result.replicates.min() > 0
    low, high = result.interval()
    assert (low < high).all()


def test_bootstrap_interval_for_rate_of_one_approximates_wilson():
    roc = ROC([0] * 10 + [1] * 10, range(20))
    interval = roc.bootstrap(lambda r: r.at(9.5).tpr, **BOOTSTRAP_OPTIONS).interval()
    assert tuple(interval) == approx(tuple(roc.intervals_at(9.5).tpr), abs=0.06)
    with pytest.raises(ValueError, match="same on nearly every resample"):
        roc.bootstrap(lambda r: r.at(-5).tpr, **BOOTSTRAP_OPTIONS).interval()
    constant = ROC([0, 0, 0, 1, 1, 1], [0] * 6, sample_weight=[1, 2, 3] * 2)
    with pytest.raises(ValueError, match="same on nearly every resample"):
        constant.auc_interval(method="bootstrap", **BOOTSTRAP_OPTIONS)


@pytest.mark.parametrize("false_negative_count", [1, 2, 3])
def test_bootstrap_interval_with_few_false_negatives_approximates_wilson(
    false_negative_count,
):
    # The threshold is below the negatives' median, so a pseudo-observation there is a TP.
    y, s = datasets.two_normals(100, 100, separation=1, rng=0)
    roc, threshold = ROC(y, s), np.sort(s[y == 1])[false_negative_count]
    assert roc.at(threshold).fpr > 0.5
    low = (
        roc.bootstrap(lambda r: r.at(threshold).tpr, **BOOTSTRAP_OPTIONS).interval().low
    )
    assert low == approx(roc.intervals_at(threshold).tpr.low, abs=0.008)


@pytest.mark.parametrize("weights", [None, 1 + np.arange(150) % 5])
def test_widened_interval_in_typical_sample_is_slightly_wider_than_percentile(weights):
    roc = ROC(Y_TRUE, Y_SCORE, sample_weight=weights)
    result = roc.bootstrap(lambda r: [r.auc, r.average_precision], **BOOTSTRAP_OPTIONS)
    widened, percentile = (
        np.diff(tuple(result.interval(method=method)), axis=0)
        for method in ("widened", "percentile")
    )
    assert (percentile < widened).all() and (widened < 1.13 * percentile).all()


def test_percentile_interval_matches_quantiles_and_widened_converges_to_it():
    roc = ROC(*datasets.two_normals(3000, 3000, separation=1, rng=0))
    result = roc.bootstrap(lambda r: r.auc, **BOOTSTRAP_OPTIONS)
    quantiles = np.quantile(result.replicates, [0.05, 0.95])
    assert tuple(result.interval(level=0.9, method="percentile")) == approx(quantiles)
    assert tuple(result.interval(level=0.9)) == approx(quantiles, abs=0.002)


def test_vector_statistic_intervals_match_scalar_intervals():
    roc, statistics = (
        ROC(Y_TRUE, Y_SCORE),
        [lambda r: r.auc, lambda r: r.youden().threshold],
    )
    joint_interval = roc.bootstrap(
        lambda r: [statistic(r) for statistic in statistics], **BOOTSTRAP_OPTIONS
    ).interval()
    separate_intervals = [
        tuple(roc.bootstrap(statistic, **BOOTSTRAP_OPTIONS).interval())
        for statistic in statistics
    ]
    assert np.c_[joint_interval.low, joint_interval.high] == approx(
        np.array(separate_intervals)
    )


def test_bootstrap_interval_with_rare_infinite_replicates_contains_estimate():
    roc = ROC(*datasets.ten_cases())
    result = roc.bootstrap(lambda r: r.youden().threshold, rng=0)
    assert np.isinf(result.replicates).any()
    for method in "widened", "percentile":
        assert roc.youden().threshold in result.interval(method=method)


@pytest.mark.parametrize("method", ["widened", "percentile"])
@pytest.mark.parametrize("estimate", [2.0, np.inf])
def test_bootstrap_interval_with_frequent_infinite_replicates_is_unbounded(
    estimate, method
):
    result = Bootstrap(estimate, np.tile([1, 2, 3, np.inf], 50))
    low, high = result.interval(method=method)
    assert low <= 1 and high == np.inf


@pytest.mark.slow
@pytest.mark.parametrize("stratify", [True, False])
def test_bootstrap_with_same_seed_draws_same_rows_for_two_scores(stratify):
    y, score_a, score_b = datasets.two_models()
    bootstrap_a, bootstrap_b = (
        ROC(y, s).bootstrap(lambda r: r.auc, stratify=stratify, rng=0)
        for s in (score_a, score_b)
    )
    paired = compare(y, score_a, score_b)
    standard_error = paired.difference / paired.z
    assert np.std(bootstrap_a.replicates - bootstrap_b.replicates) == approx(
        standard_error, rel=0.06
    )


@pytest.mark.parametrize(
    "options",
    [{}, {"groups": np.arange(109) % 30}, {"sample_weight": np.arange(109) % 4}],
)
def test_auc_interval_by_bootstrap_matches_general_bootstrap(options):
    roc = ROC(*datasets.ct_ratings(), **options)
    general = roc.bootstrap(lambda r: r.auc, stratify=True, **BOOTSTRAP_OPTIONS)
    specialized = roc.auc_interval(method="bootstrap", level=0.8, **BOOTSTRAP_OPTIONS)
    assert tuple(specialized) == approx(tuple(general.interval(level=0.8)), abs=1e-12)


def test_auc_interval_by_bootstrap_does_not_overflow_with_32_bit_counts(monkeypatch):
    # Over 2**31 pairs are discordant.
    roc = ROC(*datasets.two_normals(70_000, 70_000, separation=-1, rng=0))
    options = {"method": "bootstrap", "n_resamples": 3, "rng": 0}
    expected = roc.auc_interval(**options)
    bincount, patched_calls = np.bincount, []

    def count_as_int32(*args, **kwargs):
        """Return the dtype that `np.bincount` has on a 32-bit platform."""
        patched_calls.append(args)
        return bincount(*args, **kwargs).astype(np.int32)

    monkeypatch.setattr(np, "bincount", count_as_int32)
    assert roc.auc_interval(**options) == expected
    assert patched_calls


def test_cluster_bootstrap_standard_error_matches_auc_variance():
    rng, groups = np.random.default_rng(0), np.arange(900) // 3
    cluster_effects = rng.normal(size=300)[groups]
    y = cluster_effects + rng.normal(size=900) > 0.5
    roc = ROC(y, cluster_effects + 0.3 * rng.normal(size=900), groups=groups)
    replicates = roc.bootstrap(lambda r: r.auc, n_resamples=1000, rng=0).replicates
    assert replicates.std() == approx(roc.auc_variance**0.5, rel=0.07)


@pytest.mark.parametrize(
    ("duration", "progress", "is_shown"),
    [(1.8, True, False), (2.2, True, True), (2.2, False, False)],
)
def test_bootstrap_shows_progress_after_two_seconds_if_enabled(
    duration, progress, is_shown, capsys, monkeypatch
):
    elapsed_seconds = 0.0

    def advance_clock(roc):
        nonlocal elapsed_seconds
        elapsed_seconds += duration / 100
        return roc.auc

    monkeypatch.setattr(time, "monotonic", lambda: elapsed_seconds)
    ROC(Y_TRUE, Y_SCORE).bootstrap(advance_clock, n_resamples=100, progress=progress)
    assert capsys.readouterr().err.endswith("100%\n") == is_shown


@pytest.mark.parametrize("progress", [False, True])
def test_auc_interval_shows_progress_if_enabled(progress, capsys, monkeypatch):
    monkeypatch.setattr(time, "monotonic", itertools.count().__next__)
    roc = ROC(Y_TRUE, Y_SCORE)
    roc.auc_interval(method="bootstrap", n_resamples=100, progress=progress)
    assert capsys.readouterr().err.endswith("100%\n") == progress


@pytest.mark.simulation
def test_validate_on_uninformative_scores_removes_optimism():
    rng, apparent_j, validated_j = np.random.default_rng(0), [], []
    for _ in range(60):
        roc = ROC(*datasets.two_normals(50, 50, separation=0, rng=rng))
        apparent_j.append(roc.youden().youden_j)
        validated_j.append(roc.validate(ROC.youden, n_resamples=50, rng=rng).youden_j)
    assert np.mean(apparent_j) > 0.09 and abs(np.mean(validated_j)) < 0.025


@pytest.mark.slow
@pytest.mark.parametrize("weights", [None, 1 + np.arange(150) % 5])
def test_validate_with_fixed_threshold_matches_apparent_rates(weights):
    roc = ROC(Y_TRUE, Y_SCORE, sample_weight=weights)
    result, point = roc.validate(lambda r: r.at(0.5), rng=0), roc.at(0.5)
    assert (result.tpr, result.fpr) == approx((point.tpr, point.fpr), abs=0.006)
    assert result.threshold_interval.low < result.threshold_interval.high == 0.5


def test_validate_with_rule_returning_a_number_raises():
    with pytest.raises(ValueError, match="to an OperatingPoint"):
        ROC(Y_TRUE, Y_SCORE).validate(lambda r: r.youden().threshold)


@pytest.mark.parametrize(("label", "other_class_median"), [(1, 10), (0, 31)])
def test_widened_interval_allows_for_three_rows_at_other_class_median(
    label, other_class_median
):
    y_true, y_score = [0] * 21 + [1] * 21, list(range(42))
    augmented = ROC(y_true + [label] * 3, y_score + [other_class_median] * 3)

    def describe_roc(roc):
        return roc.n_positive, roc.n_negative, [*roc.thresholds], [*roc.tpr], [*roc.fpr]

    def compute_statistic(roc):
        """Return a value that varies little, except on the augmented sample."""
        is_augmented = describe_roc(roc) == describe_roc(augmented)
        return 1000 if is_augmented else roc.thresholds[1:].mean()

    result = ROC(y_true, y_score).bootstrap(compute_statistic, n_resamples=100, rng=0)
    assert result.replicates.max() < 42
    assert result.interval().high == approx(1000, rel=0.01)
