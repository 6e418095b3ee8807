"""`tpr_at` and `estimate_specificity`, against interpolation of the whole curve."""

import numpy as np
import pytest
from pytest import approx

from rocauc import ROC

RNG = np.random.default_rng(0)
Y_TRUE = RNG.random(200) < 0.4
RATINGS = (20 * Y_TRUE + RNG.integers(60, size=200)) // 2
RATES = np.append(RNG.random(100), [0, 1])
SCORES = {
    **{
        dtype: RATINGS.astype(dtype)
        for dtype in (
            *("int8", "uint8", "int16", "int32", "int64", "uint64"),
            *("float16", "float32", "float64", "longdouble", "object"),
        )
    },
    "bool": RATINGS > 20,
    "constant": 0 * RATINGS,
    "untied": RATINGS + RNG.random(200),
    "int64 minimum": RATINGS + np.iinfo(np.int64).min,
    "uint64 maximum": RATINGS.astype(np.uint64) + np.uint64(2**64 - 50),
    "subnormal": RATINGS * 5e-324,
    "large": (RATINGS - 20) * 8e306,
}
WEIGHTS = {
    "none": {},
    "zeros": {"sample_weight": RNG.integers(3, size=200) / 3},
    "tiny": {"sample_weight": RNG.random(200) * 1e-300},
    "huge": {"sample_weight": RNG.random(200) * 1e305},
    "unbalanced": {"sample_weight": np.where(Y_TRUE, 1e-200, 1e200)},
    "wide range": {"sample_weight": 10.0 ** RNG.uniform(-100, 100, 200)},
    "frequencies": {"frequency_weight": RNG.integers(10**10, size=200)},
}
pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("y_score", SCORES.values(), ids=SCORES)
@pytest.mark.parametrize("lower_is_positive", [False, True])
def test_tpr_at_matches_np_interp_for_any_score_dtype(y_score, lower_is_positive):
    roc = ROC(Y_TRUE, y_score, lower_is_positive=lower_is_positive)
    rates = np.append(RATES, roc.fpr)  # at a repeated FPR, np.interp takes the last TPR
    assert roc.tpr_at(rates) == approx(np.interp(rates, roc.fpr, roc.tpr), abs=1e-12)


@pytest.mark.parametrize("weights", WEIGHTS.values(), ids=WEIGHTS)
@pytest.mark.parametrize("name", ["int64", "untied"])
def test_interpolation_matches_np_interp_with_extreme_weights(weights, name):
    roc = ROC(Y_TRUE, SCORES[name], **weights)
    assert roc.tpr_at(RATES) == approx(np.interp(RATES, roc.fpr, roc.tpr), abs=1e-12)
    lowest_fprs = np.interp(-RATES[:-2], -roc.tpr[::-1], roc.fpr[::-1])
    estimate = roc.estimate_specificity(RATES[:-2])
    assert estimate.value == approx(1 - lowest_fprs, abs=1e-12)
    assert estimate.value in estimate.interval


@pytest.mark.parametrize("name", ["none", "zeros", "tiny", "huge", "frequencies"])
def test_interpolation_at_a_vertex_returns_the_best_rate(name):
    roc = ROC(Y_TRUE, SCORES["untied"], **WEIGHTS[name])
    highest_tprs = roc.tpr[roc.fpr.searchsorted(roc.fpr, "right") - 1]
    assert roc.tpr_at(roc.fpr).tolist() == highest_tprs.tolist()
    lowest_fprs = roc.fpr[roc.tpr.searchsorted(roc.tpr)]
    assert roc.estimate_specificity(roc.tpr).value == approx(1 - lowest_fprs, abs=1e-15)


@pytest.mark.parametrize("shape", [(), (0,), (1,), (2, 3)])
def test_interpolation_keeps_the_shape_of_its_argument(shape):
    roc, rates = ROC(Y_TRUE, RATINGS), np.full(shape, 0.3)
    results = [roc.tpr_at(rates)]
    for estimate in roc.estimate_sensitivity(rates), roc.estimate_specificity(rates):
        results += [estimate.value, *estimate.interval]
    assert {np.shape(result) for result in results} == {shape}
    assert shape or all(isinstance(result, float) for result in results)
