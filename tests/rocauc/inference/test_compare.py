"""Paired and unpaired tests."""

import numpy as np
import pytest
from pytest import approx
from scipy import special, stats

from rocauc import (
    ROC,
    UndefinedStatisticError,
    compare,
    compare_unpaired,
    cross_validated,
    datasets,
)

FIVE_PER_CLASS, THREE_PER_CLASS, ASCENDING_SCORES = (
    [0] * 5 + [1] * 5,
    [0, 0, 0, 1, 1, 1],
    range(6),
)
Y_TRUE, SCORE_A, SCORE_B = datasets.two_models()
ROW_INDICES = np.arange(len(Y_TRUE))
DESIGNS = {
    "independent": {},
    "groups": {"groups": ROW_INDICES % 8},
    "weights": {"sample_weight": ROW_INDICES % 5 / 3},
    "folds": {"folds": ROW_INDICES % 3},
    "combined": {
        "groups": ROW_INDICES % 9,
        "sample_weight": 1 + ROW_INDICES % 5,
        "folds": ROW_INDICES % 3,
    },
    "statistic": {
        "statistic": lambda r: r.average_precision,
        "n_resamples": 60,
        "rng": 0,
    },
}
parametrize_designs = pytest.mark.parametrize("options", DESIGNS.values(), ids=DESIGNS)


def subsample_options(options, step):
    return {
        k: v[::step] if isinstance(v, np.ndarray) else v for k, v in options.items()
    }


def test_compare_delong_matches_known_values_in_either_order():
    first, second = [1, 2, 3, 4, 6, 5, 7, 8, 9, 10], [2, 7, 1, 9, 4, 3, 8, 5, 10, 6]
    for sign, scores in [(1, (first, second)), (-1, (second, first))]:
        result = compare(FIVE_PER_CLASS, *scores, method="delong")
        expected = (sign * 7 / 25, sign * 1.459601, 0.144400)
        assert (result.difference, result.z, result.p_value) == approx(
            expected, abs=1e-6
        )


@parametrize_designs
def test_compare_with_swapped_scores_negates_the_result(options):
    first, second = (
        compare(Y_TRUE, SCORE_A, SCORE_B, **options),
        compare(Y_TRUE, SCORE_B, SCORE_A, **options),
    )
    assert (first.difference, first.z, first.p_value) == approx(
        (-second.difference, -second.z, second.p_value)
    )
    assert tuple(first.interval) == approx(
        (-second.interval.high, -second.interval.low)
    )


@parametrize_designs
def test_compare_with_identical_rankings_has_p_one_and_positive_width(options):
    def compare_every(step):
        y_true, y_score = Y_TRUE[::step], SCORE_A[::step]
        return compare(
            y_true,
            y_score,
            -np.exp(y_score),
            lower_is_positive=(False, True),
            **subsample_options(options, step),
        )

    large, small = compare_every(1), compare_every(7)
    assert (
        (large.difference, large.p_value) == (small.difference, small.p_value) == (0, 1)
    )
    assert -0.01 < large.interval.low < 0 < large.interval.high < 0.01
    assert small.interval.low < -0.05 and small.interval.high > 0.05


@parametrize_designs
@pytest.mark.parametrize("step", [1, 7])
def test_compare_interval_bound_is_zero_at_level_one_minus_p(options, step):
    sample = Y_TRUE[::step], SCORE_A[::step], (SCORE_B + np.sin(ROW_INDICES))[::step]
    options = subsample_options(options, step)
    p_value = compare(*sample, **options).p_value
    assert 0 in compare(*sample, level=1 - 0.98 * p_value, **options).interval
    assert 0 not in compare(*sample, level=1 - 1.02 * p_value, **options).interval


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 5))]
)
def test_p_value_and_interval_agree_in_small_samples(seed):
    rng = np.random.default_rng(seed)
    for _ in range(100):
        y = np.repeat([0, 1], rng.integers(2, 12, 2))
        a, b = (rng.normal(size=(2, len(y))) + y * rng.uniform(0, 3, (2, 1))).round(1)
        level = rng.choice([0.5, 0.8, 0.95])
        if ROC(y, a).auc_variance:
            results = [compare_unpaired(ROC(y, a), ROC(y, b), level=level)]
            if np.ptp(stats.rankdata(a) - stats.rankdata(b)) > 2:
                results.append(compare(y, a, b, level=level))
            for result in results:
                assert (result.p_value < 1 - level) == (0 not in result.interval)
                assert -1 <= result.interval.low < result.interval.high <= 1


def test_compare_with_six_samples_is_near_the_exact_p_value():
    """Swapping the scores case by case gives no two-sided p-value below 2 / 2**6."""
    sample = THREE_PER_CLASS, ASCENDING_SCORES, [3, 5, 6, 1, 2, 4]
    assert compare(*sample, method="delong").p_value < 1e-7
    assert compare(*sample).p_value > 0.03


def test_compare_with_constant_score_uses_variance_of_one_auc():
    y, s = datasets.two_normals(70_000, 80_000, separation=0.1, rng=0)
    roc = ROC(y, s)
    expected = (roc.auc - 0.5) / roc.auc_variance**0.5
    assert compare(y, s, 0 * s, method="delong").z == approx(expected)
    assert compare(y, s, 0 * s).z == approx(expected, rel=0.005)  # corrected for skew


def test_compare_with_nonzero_difference_and_zero_variance_needs_the_floor():
    sample = THREE_PER_CLASS, ASCENDING_SCORES, [1] * 6
    rocs = [ROC(THREE_PER_CLASS, scores) for scores in sample[1:]]
    for function, arguments in (compare, sample), (compare_unpaired, rocs):
        with pytest.raises(UndefinedStatisticError, match="variance of zero"):
            function(*arguments, method="delong")
        result = function(*arguments)
        assert result.difference == 0.5 and result.p_value > 0.2


def test_compare_with_clustered_duplicates_matches_original():
    y, a, b, groups = (
        column.repeat(6) for column in (Y_TRUE, SCORE_A, SCORE_B, ROW_INDICES)
    )
    assert compare(y, a, b, groups=groups).z == approx(
        compare(Y_TRUE, SCORE_A, SCORE_B).z
    )
    clustered = compare_unpaired(ROC(y, a, groups=groups), ROC(Y_TRUE, SCORE_B))
    assert clustered.p_value == approx(
        compare_unpaired(ROC(Y_TRUE, SCORE_A), ROC(Y_TRUE, SCORE_B)).p_value, rel=0.02
    )


def test_compare_difference_matches_separate_estimates():
    weights, fold = DESIGNS["weights"]["sample_weight"], DESIGNS["folds"]["folds"]
    a, b = (ROC(Y_TRUE, s, sample_weight=weights) for s in (SCORE_A, SCORE_B))
    assert compare(
        Y_TRUE, SCORE_A, SCORE_B, sample_weight=weights
    ).difference == approx(a.auc - b.auc)
    ap_comparison = compare(
        Y_TRUE, SCORE_A, SCORE_B, sample_weight=weights, **DESIGNS["statistic"]
    )
    assert ap_comparison.difference == approx(a.average_precision - b.average_precision)
    a, b = (cross_validated(Y_TRUE, s, fold) for s in (SCORE_A, SCORE_B))
    assert compare(Y_TRUE, SCORE_A, SCORE_B, folds=fold).difference == approx(
        a.auc - b.auc
    )


@pytest.mark.parametrize(("fold_count", "inflation"), [(4, 2), (25, 3)])
def test_compare_with_folds_inflates_variance(fold_count, inflation):
    y, a, b = (column.repeat(fold_count) for column in (Y_TRUE, SCORE_A, SCORE_B))
    with_folds = compare(
        y, a, b, folds=np.arange(len(y)) % fold_count
    )  # identical folds
    assert (compare(y, a, b).z / with_folds.z) ** 2 == approx(inflation)


@pytest.mark.parametrize("skew_sign", [-1, 1])
def test_compare_statistic_interval_extends_toward_skew_of_replicates(skew_sign):
    y_true, y_score = datasets.two_normals(500, 500, separation=1, rng=0)
    roc, resampling = ROC(y_true, y_score), {"n_resamples": 300, "rng": 0}

    def compute_statistic(resample):
        """Return 0 for a constant score, and otherwise a shifted log-normal variable."""
        z = (resample.auc - roc.auc) / roc.auc_variance**0.5
        return 0 if resample.auc == 0.5 else 20 + skew_sign * np.exp(0.3 * z)

    adjusted, wald = (
        compare(
            y_true,
            y_score,
            0 * y_score,
            statistic=compute_statistic,
            method=method,
            **resampling,
        )
        for method in ("adjusted", "delong")
    )
    margins = np.abs(np.subtract(tuple(adjusted.interval), adjusted.difference))
    short_margin, long_margin = margins[::skew_sign]
    assert short_margin == approx(1.96 * wald.standard_error, rel=0.005)
    assert long_margin > 1.5 * short_margin


def compute_design_effect(y_score, weights, groups):
    """Return the jackknife variance of the mean midrank by clusters over that by rows."""
    midranks = np.sign(y_score[:, np.newaxis] - y_score) @ weights
    mean = np.average(midranks, weights=weights)

    def compute_jackknife_variance(unit_ids):
        deviations = [
            np.average(midranks, weights=weights * (unit_ids != unit)) - mean
            for unit in np.unique(unit_ids)
        ]
        return np.sum(np.square(deviations)) * (1 - 1 / len(deviations))

    row_ids = np.arange(len(y_score))
    return compute_jackknife_variance(groups) / compute_jackknife_variance(row_ids)


@pytest.mark.parametrize("is_weighted", [False, True])
def test_compare_floor_for_identical_scores_uses_design_effect(is_weighted):
    """With no variance, the standard error is the floor at the effective class size."""
    rng, groups = np.random.default_rng(0), np.arange(120) // 10
    weights = rng.integers(1, 5, 120) if is_weighted else np.ones(120)
    untied_scores = rng.normal(size=12)[groups] + rng.normal(size=120)
    options = {"groups": np.tile(groups, 2)}
    if is_weighted:
        options["sample_weight"] = np.tile(weights, 2)
    kish_size = weights.sum() ** 2 / (weights @ weights)
    for class_scores in untied_scores, untied_scores.round(), untied_scores.clip(0):
        y_true, y_score = np.repeat([0, 1], 120), np.tile(class_scores, 2)
        size = kish_size / compute_design_effect(class_scores, weights, groups)
        result = compare(y_true, y_score, y_score, **options)
        assert result.standard_error**2 == approx(2 * 0.9**size / size**2)


def test_compare_statistic_interval_allows_for_pseudo_observations():
    """Both scores are perfect on every resample, but they rank each class differently."""
    y_true = np.repeat([0, 1], 100)
    a, b = y_true + np.random.default_rng(0).random((2, 200))
    options = {"statistic": lambda r: r.auc, "n_resamples": 20, "rng": 0}
    assert compare(y_true, a, b, method="delong", **options).standard_error == 0
    assert compare(y_true, a, b, **options).standard_error == approx(
        compare(y_true, a, b).standard_error, rel=0.15
    )


def test_compare_statistic_with_tied_scores_is_independent_of_row_order():
    """The floor binds, and with `groups` a seed draws the same clusters in any order."""
    columns = np.array(
        [Y_TRUE, SCORE_A.round(), (SCORE_A + 0.1).round(), ROW_INDICES % 8]
    )
    results = [
        compare(y, a, b, groups=groups, **DESIGNS["statistic"]).standard_error
        for y, a, b, groups in (columns[:, ::5], columns[:, ::5][:, ::-1])
    ]
    assert results[0] == approx(results[1])


def test_compare_statistic_uses_smaller_effective_sample_size():
    groups, y = np.arange(400) // 20, np.arange(400) % 2
    independent_scores = y + np.random.default_rng(0).random(400) / 2
    clustered_scores = y + groups / 40

    def compute_upper_bound(a, b):
        """Both AUCs are 1, so only the effective sample sizes set the bound."""
        options = {"statistic": lambda r: r.auc, "n_resamples": 20, "groups": groups}
        return compare(y, a, b, **options).interval.high

    clustered_bound = compute_upper_bound(clustered_scores, clustered_scores)
    assert compute_upper_bound(independent_scores, clustered_scores) == approx(
        compute_upper_bound(clustered_scores, independent_scores)
    )
    assert compute_upper_bound(independent_scores, clustered_scores) >= clustered_bound
    assert (
        compute_upper_bound(independent_scores, independent_scores)
        < clustered_bound / 3
    )


def test_compare_with_auc_as_statistic_approximates_default_z():
    resampled = compare(Y_TRUE, SCORE_A, SCORE_B, statistic=lambda r: r.auc, rng=0)
    assert resampled.z == approx(compare(Y_TRUE, SCORE_A, SCORE_B).z, rel=0.05)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (DESIGNS["folds"] | DESIGNS["statistic"], "only the AUC"),
        (
            {"statistic": lambda r: [r.auc, r.gini], "n_resamples": 5},
            "one finite number",
        ),
        ({"lower_is_positive": (True,)}, "each score"),
        ({"statistic": lambda y, s: 1}, "function from a ROC"),
        ({"lower_is_positive": "b"}, "True or False"),
        ({"method": "t"}, "'logit', 'delong'"),
    ],
)
def test_compare_with_invalid_options_raises(options, message):
    with pytest.raises(ValueError, match=message):
        compare(Y_TRUE, SCORE_A, SCORE_B, **options)


def test_cross_validated_interval_width_is_stable_under_repeats():
    def compute_width(repeat_count):
        fold = np.concatenate([ROW_INDICES % 5 + 5 * k for k in range(repeat_count)])
        y, score, ids = (
            np.tile(column, repeat_count) for column in (Y_TRUE, SCORE_A, ROW_INDICES)
        )
        low, high = cross_validated(y, score, fold, groups=ids).interval
        return high - low

    assert compute_width(10) == approx(compute_width(1), rel=0.1)


def test_compare_interval_bound_for_nearly_identical_scores_agrees_with_p_value():
    y, b = datasets.two_normals(50, 500, separation=2, rng=0)
    p_value = compare(y, b + 0.2 * y, b).p_value
    assert compare(y, b + 0.2 * y, b, level=1 - p_value).interval.low == approx(
        0, abs=1e-8
    )


def test_compare_ignores_rows_with_zero_weight():
    y, a, b, weights = Y_TRUE[::9], SCORE_A[::9], SCORE_B[::9], ROW_INDICES[::9] % 4
    has_weight = weights > 0
    expected = compare(
        y[has_weight], a[has_weight], b[has_weight], sample_weight=weights[has_weight]
    )
    assert compare(y, a, b, sample_weight=weights).z == approx(expected.z, rel=1e-12)


@pytest.mark.parametrize(
    "options", [{}, {"sample_weight": np.ones(1200)}, {"groups": np.arange(1200)}]
)
def test_compare_interval_extends_toward_skew_of_placement_differences(options):
    y, b = datasets.two_normals(400, 800, separation=2, rng=0)
    a = b + 0.2 * y
    a[np.flatnonzero(y)[:3]] = -9
    result = compare(y, a, b, **options)

    pair_scores = [1.0 * (s[y == 1, None] > s[y == 0]) for s in (a, b)]
    placement_differences = [
        (pair_scores[0] - pair_scores[1]).mean(axis=k) for k in (0, 1)
    ]

    def compute_tilted_moments(tilt):
        """Return the mean and variance of the estimator under exponential tilting."""
        mean = variance = 0
        for values in placement_differences:
            probabilities = special.softmax(tilt * values / len(values))
            mean += probabilities @ values
            variance += np.cov(values, aweights=probabilities, ddof=0) / len(values)
        return np.array([mean, variance])

    # Extrapolate the variance to the lower bound, with a finite-difference slope.
    moments = compute_tilted_moments(0)
    mean_step, variance_step = compute_tilted_moments(0.01) - moments
    difference, (low, high) = result.difference, result.interval
    variance_at_low = moments[1] + (low - difference) * variance_step / mean_step
    assert (difference - low) / np.sqrt(variance_at_low) == approx(1.965, rel=0.01)
    assert difference - low > 1.3 * (high - difference)
    at_p_value_level = compare(y, a, b, level=1 - result.p_value, **options)
    assert at_p_value_level.interval.low == approx(0, abs=1e-8)


def test_compare_interval_extends_toward_skew_of_clusters():
    y, b = datasets.two_normals(400, 800, separation=2, rng=0)
    a, groups = b + 0.2 * y, np.arange(1200)
    degraded_rows = np.flatnonzero(y)[:40]
    a[degraded_rows], groups[degraded_rows] = b[degraded_rows] - 0.6, degraded_rows[0]
    result = compare(y, a, b, groups=groups)
    difference, (low, high) = result.difference, result.interval
    assert difference - low > 2 * (high - difference)
