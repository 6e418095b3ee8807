"""Sample sizes. `test_coverage.py` simulates the power that they achieve."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from rocauc import ROC, compare, datasets, sample_size

PAIRED_PLAN = {"other_auc": 0.8, "correlation": 0.7}
parametrize_methods = pytest.mark.parametrize("method", ["logit", "delong"])


@parametrize_methods
@pytest.mark.parametrize(
    "plan", [{}, {"null_auc": 0.6}, {"other_auc": 0.6, "correlation": 0.5}]
)
def test_one_sided_plan_equals_two_sided_plan_at_twice_alpha(method, plan):
    plan = {"auc": 0.7, "power": 0.8, "method": method, **plan}
    one_sided = sample_size(alternative="greater", **plan).unrounded
    assert one_sided == approx(sample_size(level=0.9, **plan).unrounded)
    assert one_sided < 0.9 * sample_size(**plan).unrounded


@parametrize_methods
def test_size_for_small_effect_matches_normal_approximation(method):
    """The standard error is that of the same method's plan for a margin."""
    z, z_power = stats.norm.ppf([0.975, 0.9])
    margin = 0.002 * z / (z + z_power)
    expected = sample_size(0.801, margin=margin, method=method).unrounded
    actual = sample_size(0.802, null_auc=0.8, power=0.9, method=method).unrounded
    assert actual == approx(expected, rel=0.005)


@pytest.mark.parametrize(("auc", "null_auc"), [(0.7, 0.5), (0.9, 0.8), (0.99, 0.95)])
def test_power_plan_needs_fewer_positives_with_more_negatives(auc, null_auc):
    plan = {"auc": auc, "null_auc": null_auc, "power": 0.8}
    sizes = [
        sample_size(negatives_per_positive=ratio, **plan).unrounded
        for ratio in (1, 10, 100, 1000, 10**6)
    ]
    assert (np.diff(sizes) <= 0).all()


@pytest.mark.parametrize(("correlation", "ratio"), [(0, 1), (0.6, 3), (0.9, 0.5)])
def test_paired_plan_achieves_requested_margin(correlation, ratio):
    plan = {"other_auc": 0.75, "correlation": correlation, "margin": 0.002}
    size = sample_size(0.85, negatives_per_positive=ratio, **plan)
    y_true = np.repeat([1, 0], [size.n_positive, size.n_negative])
    noise = np.random.default_rng(0).multivariate_normal(
        [0, 0], [[1, correlation], [correlation, 1]], len(y_true)
    )
    scores = noise + np.outer(y_true, np.sqrt(2) * stats.norm.ppf([0.85, 0.75]))
    low, high = compare(y_true, *scores.T).interval
    assert (high - low) / 2 == approx(0.002, rel=0.02)


@parametrize_methods
def test_paired_plan_is_symmetric_and_shrinks_with_correlation(method):
    def compute_size(auc, other_auc, correlation):
        plan = {"other_auc": other_auc, "correlation": correlation, "method": method}
        return sample_size(auc, power=0.8, **plan).unrounded

    assert compute_size(0.85, 0.8, 0.5) == approx(compute_size(0.8, 0.85, 0.5))
    sizes = [
        compute_size(0.85, 0.8, correlation) for correlation in (0, 0.5, 0.9, 0.99)
    ]
    assert (np.diff(sizes) < 0).all()


def test_paired_plan_for_default_test_allows_for_the_variance_floor():
    plan = {"auc": 0.8, "other_auc": 0.77, "correlation": 0.999, "power": 0.8}
    default, published = (sample_size(method=m, **plan) for m in ("logit", "delong"))
    assert default.n_positive > published.n_positive


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"null_auc": 0.85}, "auc - null_auc must be at least 1e-06; got 0"),
        ({"null_auc": 0.9}, "auc - null_auc must be at least 1e-06; got -0.05"),
        ({"null_auc": 0.4}, "null_auc must be a number from 0.5 to 1; got 0.4"),
        ({"null_auc": 0.7, "power": None, "margin": 0.1}, "null_auc.*with margin"),
        ({"other_auc": 0.8}, "correlation must be a number.*got None"),
        ({"correlation": 0.5}, "other_auc must be a number.*got None"),
        (PAIRED_PLAN | {"null_auc": 0.7}, "null_auc.*with other_auc"),
        (PAIRED_PLAN | {"other_auc": 0.85}, "auc - other_auc must be at least"),
        (PAIRED_PLAN | {"other_auc": 80}, "other_auc must be a number.*got 80"),
        (PAIRED_PLAN | {"other_auc": 0.9, "alternative": "greater"}, "got -0.05"),
        (PAIRED_PLAN | {"correlation": 1}, "correlation must be below 1"),
        (PAIRED_PLAN | {"correlation": -0.2}, "correlation must be a number from 0"),
        (PAIRED_PLAN | {"power": None, "margin": 1e-200}, "margin must.*got 1e-200"),
        ({"alternative": "less"}, "alternative must.*got 'less'"),
        ({"alternative": "greater", "level": 0.4}, "level must be above 0.5"),
        ({"method": "bootstrap"}, "method must"),
        ({"margin": 0.1}, "exactly one"),
    ],
)
def test_sample_size_with_invalid_options_raises(options, message):
    with pytest.raises(ValueError, match=message):
        sample_size(0.85, **{"power": 0.8} | options)


@pytest.mark.simulation
def test_sample_size_achieves_requested_margin():
    size = sample_size(0.8, margin=0.05, negatives_per_positive=3)
    separation, rng = np.sqrt(2) * stats.norm.ppf(0.8), np.random.default_rng(0)
    sizes = size.n_positive, size.n_negative
    widths = []
    for _ in range(400):
        sample = datasets.two_normals(*sizes, separation=separation, rng=rng)
        low, high = ROC(*sample).auc_interval()
        widths.append(high - low)
    assert np.mean(widths) / 2 == approx(0.05, rel=0.02)


@pytest.mark.simulation
def test_sample_size_for_small_study_achieves_requested_power():
    size = sample_size(0.8, power=0.8, negatives_per_positive=0.5)
    rng, shift = np.random.default_rng(0), np.sqrt(2) * stats.norm.ppf(0.8)
    y = np.repeat([1, 0], [size.n_positive, size.n_negative])
    scores = rng.normal(size=(4000, len(y))) + shift * y
    assert np.mean([ROC(y, s).auc_interval().low > 0.5 for s in scores]) >= 0.8


def test_sample_size_is_at_least_ten_per_class():
    for ratio, sizes in {4: (10, 40), 0.5: (20, 10)}.items():
        size = sample_size(0.95, power=0.8, negatives_per_positive=ratio)
        assert (size.n_positive, size.n_negative) == sizes
