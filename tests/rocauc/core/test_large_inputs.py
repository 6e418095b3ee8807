"""Inputs large enough to be processed in blocks, on threads and with packed sort keys."""

from functools import partial
from itertools import product

import numpy as np
import pytest
from sklearn import metrics

import rocauc
from rocauc import ROC

assert_close = partial(np.testing.assert_allclose, rtol=0, atol=1e-12)
SCORE_TRANSFORMS = {
    "float": lambda scores: scores,
    # These differ only in the low bits, which a packed key overwrites with a row index.
    "nearly tied": lambda scores: np.sign(scores) + scores * 1e-12,
    "tied": np.round,
    "float32": lambda scores: scores.astype(np.float32),
    "ascending": np.sort,
    "descending": lambda scores: np.sort(scores)[::-1],
}


def make_sample(row_count, prevalence):
    """Return labels, continuous scores, and integer weights that include zeros."""
    rng = np.random.default_rng(0)
    y_true = rng.random(row_count) < prevalence
    return y_true, rng.normal(size=row_count) + y_true, rng.integers(0, 5, row_count)


def assert_roc_matches_sklearn_counts(y_true, y_score, weights):
    """Check the curve, areas and selected thresholds against scikit-learn's curve."""
    fpr, tpr, thresholds = metrics.roc_curve(
        y_true, y_score, sample_weight=weights, drop_intermediate=False
    )
    n_negative, n_positive = np.bincount(y_true, weights)
    fp, tp = (fpr * n_negative).round(), (tpr * n_positive).round()
    fn = n_positive - tp

    roc = ROC(y_true, y_score, sample_weight=weights)
    assert np.array_equal(roc.thresholds, thresholds)
    assert_close([roc.fpr, roc.tpr], [fpr, tpr])
    assert_close(roc.auc, np.trapezoid(tpr, fpr))
    precision = tp[1:] / (tp + fp)[1:]
    assert_close(roc.average_precision, np.sum(np.diff(tpr) * precision))
    # On a tie, argmin and argmax return the first index, which is the highest threshold.
    for point, index in [
        (roc.youden(), np.argmax(tp * n_negative - fp * n_positive)),
        (roc.min_cost(fn_cost=0.3, fp_cost=0.1), np.argmin(3 * fn + fp)),
        (roc.min_cost(fn_cost=1, fp_cost=20), np.argmin(fn + 20 * fp)),
        (roc.best(max_fpr=0.25), np.argmax(tp * (4 * fp <= n_negative))),
        (roc.best(max_flagged=5000), np.argmax(tp * (tp + fp <= 5000))),
    ]:
        expected = thresholds[index], tp[index], fp[index]
        assert (point.threshold, point.tp, point.fp) == expected


@pytest.mark.parametrize("is_weighted", [False, True])
@pytest.mark.parametrize("decimals", [2, 15])
def test_roc_matches_sklearn_counts(decimals, is_weighted):
    y_true, y_score, weights = make_sample(180_000, prevalence=0.5)
    assert_roc_matches_sklearn_counts(
        y_true, y_score.round(decimals), weights if is_weighted else None
    )


@pytest.mark.slow
@pytest.mark.parametrize("decimals", [2, 5, 15])
@pytest.mark.parametrize("prevalence", [0.1, 0.9])
def test_roc_with_one_dominant_class_matches_sklearn_counts(prevalence, decimals):
    """A class of over 400,000 rows, and most of the input, is sorted in two halves."""
    y_true, y_score, _ = make_sample(460_000, prevalence)
    assert_roc_matches_sklearn_counts(y_true, y_score.round(decimals), None)


@pytest.mark.parametrize("weight", [None, 0.1])
def test_threshold_selection_with_ties_across_blocks_returns_highest_threshold(weight):
    y_true = np.tile([1, 0], 70_000)  # Youden's J is maximal at every positive.
    weights = None if weight is None else np.full(len(y_true), weight)
    roc = ROC(y_true, -np.arange(len(y_true)), sample_weight=weights)
    assert roc.youden().threshold == 0
    assert roc.min_cost(fn_cost=0.1, fp_cost=0.1).threshold == 0


@pytest.mark.slow
@pytest.mark.parametrize("transform", SCORE_TRANSFORMS.values(), ids=SCORE_TRANSFORMS)
def test_metrics_match_sklearn(transform):
    y_true, y_score, integer_weights = make_sample(250_000, prevalence=0.4)
    names = "roc_auc_score", "average_precision_score", "roc_curve"
    for weights, name in product((None, integer_weights), names):
        actual, expected = (
            getattr(module, name)(y_true, transform(y_score), sample_weight=weights)
            for module in (rocauc, metrics)
        )
        assert np.shape(actual) == np.shape(expected)
        assert_close(actual, expected)


@pytest.mark.slow
@pytest.mark.parametrize("decimals", [2, 15])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("roc_auc_score", {}),
        ("roc_auc_score", {"max_fpr": 0.9}),
        ("average_precision_score", {}),
        ("precision_recall_curve", {}),
        ("det_curve", {}),
    ],
)
def test_metrics_with_float_weights_match_sklearn(name, options, decimals):
    y_true, y_score, weights = make_sample(180_000, prevalence=0.5)
    weights = weights * np.random.default_rng(1).random(len(weights))
    actual, expected = (
        getattr(module, name)(
            y_true, y_score.round(decimals), sample_weight=weights, **options
        )
        for module in (rocauc, metrics)
    )
    if isinstance(expected, tuple):  # The arrays of a curve can differ in length.
        actual, expected = np.concatenate(actual), np.concatenate(expected)
    assert_close(actual, expected)
