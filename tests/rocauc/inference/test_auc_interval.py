"""The AUC's variance and interval, for independent, weighted and clustered rows."""

import numpy as np
import pytest
from pytest import approx

from rocauc import ROC, Interval, datasets, roc_auc_score

FIVE_PER_CLASS = [0] * 5 + [1] * 5
THREE_PER_CLASS, ASCENDING_SCORES = [0, 0, 0, 1, 1, 1], [1, 2, 3, 4, 5, 6]
Y_TRUE, Y_SCORE = datasets.two_normals(60, 90, separation=1, rng=0)


def test_auc_interval_stays_within_zero_and_one():
    roc = ROC(FIVE_PER_CLASS, [1, 2, 3, 4, 6, 5, 7, 8, 9, 10])
    assert (roc.auc, roc.auc_variance) == approx((24 / 25, 2 / 625))
    for method in ("logit", "delong", "bootstrap"):
        interval = roc.auc_interval(method=method, rng=0)
        assert 0 <= interval.low < roc.auc < interval.high <= 1


def test_auc_interval_mirrors_negated_scores_and_widens_with_level():
    y, s = datasets.two_normals(20, 200, separation=2.5, rng=0)
    interval, mirrored = ROC(y, s).auc_interval(), ROC(y, -s).auc_interval()
    assert tuple(mirrored) == approx((1 - interval.high, 1 - interval.low))
    wider = ROC(y, s).auc_interval(level=0.99)
    assert wider.low < interval.low < interval.high < wider.high


def test_auc_interval_converges_to_wald_interval():
    roc = ROC(*datasets.two_normals(20_000, 20_000, separation=2, rng=0))
    wald = roc.auc_interval(method="delong")
    assert tuple(roc.auc_interval()) == approx(tuple(wald), abs=1e-4)


@pytest.mark.parametrize(("n_positive", "n_negative"), [(20, 20), (100, 10_000)])
def test_auc_interval_lower_bound_decreases_gradually_with_discordant_pairs(
    n_positive, n_negative
):
    y, lower_bounds = np.repeat([0, 1], [n_negative, n_positive]), []
    for discordant_count in range(4):
        s = np.arange(len(y), dtype=float)
        s[n_negative] -= discordant_count + 0.5
        lower_bounds.append(ROC(y, s).auc_interval().low)
    assert lower_bounds == sorted(lower_bounds, reverse=True)
    assert 1 - 4 / n_positive < lower_bounds[-1] < lower_bounds[0] < 1 - 1 / n_positive


@pytest.mark.parametrize(
    "options", [{}, {"sample_weight": [0.1, 0.7, 0.3] * 2}, {"groups": [0, 1, 2] * 2}]
)
@pytest.mark.parametrize("method", ["logit", "bootstrap"])
def test_auc_interval_with_zero_variance_has_positive_width(options, method):
    perfect = ROC(THREE_PER_CLASS, ASCENDING_SCORES, **options).auc_interval(
        method=method, rng=0
    )
    assert perfect.low < 0.6 and perfect.high == 1
    constant = ROC(THREE_PER_CLASS, [1] * 6, **options).auc_interval()
    assert constant.low < 0.2 and constant.high > 0.8


@pytest.mark.parametrize("method", ["logit", "delong", "bootstrap"])
def test_auc_interval_with_one_positive_raises(method):
    roc = ROC([0, 0, 1, 0, 0], [1, 2, 3, 4, 0])
    assert roc.auc == 3 / 4
    with pytest.raises(ValueError, match="at least two cases"):
        roc.auc_interval(method=method)


@pytest.mark.parametrize("method", ["logit", "delong", "bootstrap"])
def test_auc_interval_with_class_in_one_cluster_raises(method):
    with pytest.raises(ValueError, match=r"two groups .* 1 positive and 1 negative"):
        ROC(Y_TRUE, Y_SCORE, groups=Y_TRUE).auc_interval(method=method)


@pytest.mark.parametrize(
    "design", [{"groups": np.arange(150)}, {"sample_weight": np.full(150, 0.3)}]
)
def test_delong_interval_with_trivial_design_matches_independent_cases(design):
    actual = ROC(Y_TRUE, Y_SCORE, **design).auc_interval(method="delong")
    expected = ROC(Y_TRUE, Y_SCORE).auc_interval(method="delong")
    assert tuple(actual) == approx(tuple(expected))


def test_weighted_auc_variance_matches_stratified_jackknife():
    weights, rows = np.random.default_rng(0).lognormal(size=150), np.arange(150)
    leave_one_out_aucs = np.array(
        [
            roc_auc_score(Y_TRUE, Y_SCORE, sample_weight=weights * (rows != index))
            for index in rows
        ]
    )
    roc = ROC(Y_TRUE, Y_SCORE, sample_weight=weights)
    deviations = [leave_one_out_aucs[label == Y_TRUE] - roc.auc for label in (0, 1)]
    assert roc.auc_variance == approx(
        sum(
            (class_deviations @ class_deviations) * (1 - 1 / len(class_deviations))
            for class_deviations in deviations
        )
    )


@pytest.mark.parametrize(
    "weights", [np.ones(150), np.full(150, 1e-200), 1 + 9 * Y_TRUE]
)
def test_auc_interval_is_invariant_to_constant_class_weights(weights):
    weighted = ROC(Y_TRUE, Y_SCORE, sample_weight=weights).auc_interval()
    assert tuple(weighted) == approx(tuple(ROC(Y_TRUE, Y_SCORE).auc_interval()))


def test_auc_interval_with_clustered_duplicates_matches_original():
    cluster_ids = [f"person {index}" for index in range(150)] * 9
    clustered, unclustered = (
        ROC(np.tile(Y_TRUE, 9), np.tile(Y_SCORE, 9), groups=cluster_ids),
        ROC(Y_TRUE, Y_SCORE),
    )
    assert clustered.auc_variance == approx(unclustered.auc_variance)
    assert tuple(clustered.auc_interval()) == approx(
        tuple(unclustered.auc_interval()), abs=2e-3
    )


def test_auc_interval_with_clustered_duplicates_and_separation_matches_original():
    y, s = np.repeat([0, 1], 20), np.arange(40)
    clustered = ROC(y.repeat(9), s.repeat(9), groups=s.repeat(9)).auc_interval()
    assert clustered.low == approx(ROC(y, s).auc_interval().low, abs=0.03)


def test_clustered_auc_variance_matches_cluster_jackknife():
    rng, groups = np.random.default_rng(0), np.arange(4000) // 20
    y = rng.random(4000) < 0.4
    s = y + 2 * rng.normal(size=200)[groups] + rng.normal(size=4000)
    leave_one_out_aucs = [
        roc_auc_score(y[groups != g], s[groups != g]) for g in range(200)
    ]
    roc = ROC(y, s, groups=groups)
    assert roc.auc_variance == approx(199 * np.var(leave_one_out_aucs), rel=0.05)


@pytest.mark.parametrize("seed", range(20))
def test_auc_interval_with_clusters_contains_unclustered_interval(seed):
    groups = np.random.default_rng(seed).integers(6, size=150)
    clustered, unclustered = (
        ROC(Y_TRUE, Y_SCORE, groups=groups).auc_interval(),
        ROC(Y_TRUE, Y_SCORE).auc_interval(),
    )
    assert (
        clustered.low <= unclustered.low + 1e-12
        and unclustered.high <= clustered.high + 1e-12
    )


def test_interval_supports_formatting_and_containment():
    interval = Interval(0.3066, 0.9373)
    assert f"{interval}" == "Interval(low=0.3066, high=0.9373)"
    vector_interval = Interval(np.array([0.1, -2]), np.array([0.5, np.inf]))
    assert f"{vector_interval:.1f}" == "0.1 to 0.5, -2.0 to inf"
    assert [0.2, 7] in vector_interval and [0.6, 7] not in vector_interval
