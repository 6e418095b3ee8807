"""Rounding error in a rate limit, or in summed weights, never changes a result."""

import math

import numpy as np
import pytest
from pytest import approx

from rocauc import ROC

# The only positive is ranked just below the highest of ten negatives.
ONE_STEP_ROC = ROC([0] * 9 + [1, 0], range(11))


@pytest.mark.parametrize("fpr", [0.1, 1 - 0.9, 0.3 - 0.2, 1 - np.float32(0.9)])
def test_fpr_limit_with_rounding_error_reaches_the_step(fpr):
    assert ONE_STEP_ROC.tpr_at(fpr) == ONE_STEP_ROC.best(max_fpr=fpr).tpr == 1
    assert ONE_STEP_ROC.tpr_at(np.array([0, fpr], type(fpr))).tolist() == [0, 1]


def test_fpr_limit_below_the_step_does_not_reach_it():
    fpr = 0.1 - 1e-9
    assert ONE_STEP_ROC.tpr_at(fpr) == ONE_STEP_ROC.best(max_fpr=fpr).tpr == 0


@pytest.mark.parametrize("weight", [None, 0.1, 0.3, 1 / 3, 1e-7])
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_rate_limit_at_each_percentage_selects_that_step(weight, dtype):
    y_true = [0, 1] * 100
    weights = None if weight is None else [weight] * 200
    roc = ROC(y_true, -np.arange(200), sample_weight=weights)
    for percent in range(1, 100):
        rate = dtype(1 - (100 - percent) / 100)
        assert roc.tpr_at(rate) == approx(percent / 100)
        assert roc.best(max_fpr=rate).tpr == approx(percent / 100)
        assert roc.best(min_tpr=rate).tpr == approx(percent / 100)


def test_small_fpr_limit_computed_as_complement_reaches_the_step():
    roc = ROC([0] * 99_999 + [1, 0], np.arange(100_001))
    assert 1 - 0.99999 < 1e-5
    assert roc.tpr_at(1 - 0.99999) == roc.best(max_fpr=1 - 0.99999).tpr == 1


@pytest.mark.parametrize(
    "negative_count", [100_000, pytest.param(3_000_000, marks=pytest.mark.slow)]
)
@pytest.mark.parametrize("weight", [0.1, 0.3, 0.7])
def test_equal_weights_in_large_sample_match_unweighted(negative_count, weight):
    y_true = np.arange(negative_count + 10) < 10
    y_score = np.arange(len(y_true)) < negative_count // 10 + 10
    roc = ROC(y_true, y_score, sample_weight=np.full(len(y_true), weight))
    assert roc.best(max_fpr=0.1).tpr == roc.tpr_at(0.1) == 1
    assert roc.n_negative == approx(math.fsum([weight] * negative_count), rel=1e-12)


def test_count_and_precision_limits_allow_for_rounding():
    roc = ROC([1] * 30 + [0] * 70, -np.arange(100))
    assert 0.29 * 100 < 29 and roc.best(max_flagged=0.29 * 100).tp == 29
    tied = ROC([1] * 3 + [0] * 7, [1] * 10)
    assert 1 - 0.7 > 0.3 and tied.best(min_precision=1 - 0.7).tp == 3


def test_limits_of_zero_and_one_are_exact():
    roc = ROC([0, 1, 0, 1], [4, 3, 2, 1], sample_weight=[1e-17, 1, 1, 1e-13])
    assert roc.best(max_fpr=0).fp == roc.tpr_at(0) == 0
    assert roc.best(min_tpr=1).fn == 0
