"""Seeded property tests against scikit-learn and the naive definitions."""

from dataclasses import asdict
from functools import partial
from itertools import product

import numpy as np
import pytest
from sklearn import metrics

import rocauc
from rocauc import ROC, naive

assert_close = partial(np.testing.assert_allclose, rtol=0, atol=1e-12)
CURVE_FUNCTIONS = ("roc_curve", "precision_recall_curve", "det_curve")
SCORE_FUNCTIONS = ("roc_auc_score", "average_precision_score")


def parametrize_seeds(seed_count, *, fast_count):
    """Parametrize `seed`, and mark all but the first `fast_count` seeds as slow."""
    seeds = [
        pytest.param(seed, marks=pytest.mark.slow if seed >= fast_count else ())
        for seed in range(seed_count)
    ]
    return pytest.mark.parametrize("seed", seeds)


def make_sample(seed):
    """Return labels, scores with few or many ties, and integer weights with zeros."""
    rng = np.random.default_rng(seed)
    size = rng.integers(2, 60)
    y_true = np.r_[0, 1, rng.random(size - 2) < rng.random()].astype(int)
    y_score = (rng.normal(size=size) + y_true).round(rng.choice([0, 1, 15]))
    return y_true, y_score, np.r_[1, 2, rng.integers(0, 4, size - 2)]


def assert_matches_sklearn(name, *args, **options):
    actual, expected = (
        getattr(module, name)(*args, **options) for module in (rocauc, metrics)
    )
    for actual_array, expected_array in (
        zip(actual, expected) if name in CURVE_FUNCTIONS else [(actual, expected)]
    ):
        assert np.shape(actual_array) == np.shape(expected_array)
        assert_close(actual_array, expected_array)


@parametrize_seeds(40, fast_count=4)
def test_binary_metrics_match_sklearn(seed):
    y_true, y_score, integer_weights = make_sample(seed)
    float_weights = integer_weights * np.random.default_rng(seed).random(len(y_true))
    for weights, name in product(
        (None, integer_weights, float_weights), SCORE_FUNCTIONS + CURVE_FUNCTIONS
    ):
        curve_options = {"drop_intermediate": False} if name in CURVE_FUNCTIONS else {}
        assert_matches_sklearn(
            name, y_true, y_score, sample_weight=weights, **curve_options
        )
    for weights, name in product((None, integer_weights), CURVE_FUNCTIONS):
        assert_matches_sklearn(
            name, y_true, y_score, sample_weight=weights, drop_intermediate=True
        )
    for weights, max_fpr in product((None, float_weights), (0.05, 0.5, 1)):
        assert_matches_sklearn(
            "roc_auc_score", y_true, y_score, sample_weight=weights, max_fpr=max_fpr
        )


@parametrize_seeds(40, fast_count=10)
def test_roc_with_integer_weights_matches_naive_on_repeated_rows(seed):
    y_true, y_score, weights = make_sample(seed)
    repeated = y_true.repeat(weights), y_score.repeat(weights)
    for roc in (ROC(*repeated), ROC(y_true, y_score, sample_weight=weights)):
        assert_close(roc.auc, naive.auc_by_pairs(*repeated))
        assert_close(roc.auc, naive.trapezoid_area(naive.roc_points(*repeated)))
        assert_close(roc.average_precision, naive.average_precision(*repeated))
        assert_close(np.c_[roc.fpr, roc.tpr], naive.roc_points(*repeated))
        assert_close(
            roc.partial_auc(fpr=(0, 0.3)) + roc.partial_auc(fpr=(0.3, 1)), roc.auc
        )
        assert_close(
            roc.partial_auc(tpr=(0, 0.5)) + roc.partial_auc(tpr=(0.5, 1)), roc.auc
        )
        for threshold in (-np.inf, y_score[0], y_score[1], 0.25, np.inf):
            assert asdict(roc.at(threshold)) == {
                "threshold": threshold,
                **naive.counts(*repeated, threshold),
            }


@pytest.mark.parametrize("seed", range(40))
def test_threshold_selection_matches_exhaustive_search(seed):
    y_true, y_score, _ = make_sample(seed)
    roc = ROC(y_true, y_score)
    # On a tie, min and max return the first point, which has the highest threshold.
    points = [roc.at(threshold) for threshold in roc.thresholds]
    n_positive, n_negative = roc.n_positive, roc.n_negative

    def find_max_tp(is_feasible):
        return max(filter(is_feasible, points), key=lambda p: p.tp)

    assert roc.youden() == max(
        points, key=lambda p: p.tp * n_negative - p.fp * n_positive
    )
    min_cost_point = min(points, key=lambda p: 3 * p.fn + p.fp)
    assert roc.min_cost(fn_cost=0.3, fp_cost=0.1) == min_cost_point
    low_prevalence_point = min(
        points, key=lambda p: 2 * p.fn * n_negative + 9 * p.fp * n_positive
    )
    assert roc.min_cost(fn_cost=2, prevalence=0.1) == low_prevalence_point
    assert roc.best(max_fpr=0.25) == find_max_tp(lambda p: p.fpr <= 0.25)
    assert roc.best(max_flagged=5) == find_max_tp(lambda p: p.tp + p.fp <= 5)
    feasible_points = [p for p in points if p.tpr >= 0.5]
    assert roc.best(min_tpr=0.5) == min(feasible_points, key=lambda p: (p.fp, -p.tp))
    if any(p.precision >= 0.6 for p in points):
        assert roc.best(min_precision=0.6) == find_max_tp(lambda p: p.precision >= 0.6)
    else:
        with pytest.raises(ValueError, match="No threshold reaches"):
            roc.best(min_precision=0.6)
    scaled_roc = ROC(y_true, y_score, sample_weight=np.full(len(y_true), 0.1))
    assert scaled_roc.youden().threshold == roc.youden().threshold
    assert scaled_roc.best(max_fpr=0.25).threshold == roc.best(max_fpr=0.25).threshold


@pytest.mark.parametrize("seed", range(20))
def test_convex_hull_is_strictly_concave_and_bounds_the_curve(seed):
    roc = ROC(*make_sample(seed)[:2])
    hull = roc.convex_hull()
    dx, dy = np.diff(hull.fpr), np.diff(hull.tpr)
    assert (dy[:-1] * dx[1:] > dx[:-1] * dy[1:] + 1e-12).all()
    assert (np.interp(roc.fpr, hull.fpr, hull.tpr) >= roc.tpr - 1e-12).all()
    vertices = [
        (roc.at(threshold).fpr, roc.at(threshold).tpr) for threshold in hull.thresholds
    ]
    assert_close(np.c_[hull.fpr, hull.tpr], vertices)


@pytest.mark.parametrize("seed", range(10))
def test_convex_hull_with_class_weights_has_the_unweighted_vertices(seed):
    """Each score has the same cases as several others, so many points are collinear."""
    rng = np.random.default_rng(seed)
    positive_counts = np.sort(rng.integers(4, size=40))
    y_true = (np.arange(3) < positive_counts[:, np.newaxis]).ravel()
    y_score = np.arange(40).repeat(3)
    weighted = ROC(y_true, y_score, sample_weight=np.where(y_true, 0.1, 0.3))
    expected = ROC(y_true, y_score).convex_hull().thresholds
    assert weighted.convex_hull().thresholds.tolist() == expected.tolist()


def make_multiclass_sample(rng):
    """Return four-class labels, a label indicator matrix, and tied probabilities."""
    y_true = np.r_[0:4, rng.choice(4, 40, p=[0.5, 0.3, 0.1, 0.1])]
    y_score = rng.multinomial(8, [0.25] * 4, len(y_true)) / 8
    second_labels = rng.integers(4, size=(len(y_true), 1))
    indicator_matrix = (y_true[:, None] == np.arange(4)) | (
        second_labels == np.arange(4)
    )
    return y_true, indicator_matrix, y_score


@parametrize_seeds(8, fast_count=1)
@pytest.mark.parametrize(
    "average",
    # scikit-learn computes the "samples" average one row at a time.
    [
        "macro",
        "weighted",
        "micro",
        None,
        pytest.param("samples", marks=pytest.mark.slow),
    ],
)
def test_multiclass_and_multilabel_metrics_match_sklearn(seed, average):
    rng = np.random.default_rng(seed)
    y_true, indicator_matrix, y_score = make_multiclass_sample(rng)
    for weights in None, rng.random(len(y_true)):
        assert_matches = partial(
            assert_matches_sklearn, average=average, sample_weight=weights
        )
        for name in SCORE_FUNCTIONS:
            assert_matches(name, indicator_matrix, y_score)
        assert_matches("roc_auc_score", indicator_matrix, y_score, max_fpr=0.4)
        if average != "samples":
            assert_matches("roc_auc_score", y_true, y_score, multi_class="ovr")
            assert_matches("average_precision_score", y_true, y_score)


@parametrize_seeds(8, fast_count=1)
@pytest.mark.parametrize("average", ["macro", "weighted"])
def test_one_vs_one_auc_matches_sklearn_on_repeated_rows(seed, average):
    rng = np.random.default_rng(seed)
    y_true, _, y_score = make_multiclass_sample(rng)
    options = {"multi_class": "ovo", "average": average}
    assert_matches_sklearn("roc_auc_score", y_true, y_score, **options)
    weights = rng.integers(1, 4, len(y_true))
    repeated = y_true.repeat(weights), y_score.repeat(weights, axis=0)
    assert_close(
        rocauc.roc_auc_score(y_true, y_score, sample_weight=weights, **options),
        metrics.roc_auc_score(*repeated, **options),
    )


@parametrize_seeds(40, fast_count=8)
def test_partial_auc_with_ties_and_weights_matches_sklearn(seed):
    rng = np.random.default_rng(seed)
    y_true = np.r_[0, 1, rng.integers(2, size=seed)]
    y_score = rng.integers(8, size=len(y_true)) - 3 * y_true * (seed % 3 == 0)
    weights = rng.random(len(y_true)) ** 4 if seed % 2 else None
    for max_fpr in (0.001, 0.25, 0.5, 0.999):
        options = {"max_fpr": max_fpr, "sample_weight": weights}
        expected = metrics.roc_auc_score(y_true, y_score, **options)
        assert_close(rocauc.roc_auc_score(y_true, y_score, **options), expected)
