"""A printed threshold gives the printed counts."""

import pickle
import re
from dataclasses import astuple
from decimal import ROUND_FLOOR, Decimal

import numpy as np
import pytest

from rocauc import ROC, datasets

RNG = np.random.default_rng(0)
NORMAL_SCORES = RNG.normal(size=150)
SCORE_VARIANTS = {
    "normal": NORMAL_SCORES,
    "float32": NORMAL_SCORES.astype("f4"),
    "rounded float32": NORMAL_SCORES.round(2).astype("f4"),
    "probabilities near 0 and 1": 1 / (1 + np.exp(-20 * NORMAL_SCORES)),
    "adjacent floats": 1 + np.arange(150) * 2.0**-52,
    "integers": (100 * NORMAL_SCORES).astype(int),
    "integers above 2**62": np.arange(150) + 2**62,
}
Y_TRUE = RNG.integers(2, size=150)


def parse_printed_threshold(point):
    text = re.search(r"threshold=([^,]+)", repr(point))[1]
    return int(text) if re.fullmatch(r"-?\d+", text) else float(text)


@pytest.mark.parametrize(
    "scores",
    [
        *(pytest.param(scores, id=name) for name, scores in SCORE_VARIANTS.items()),
        pytest.param(NORMAL_SCORES * 1e300, id="near overflow"),
        pytest.param(NORMAL_SCORES * 1e-310, id="subnormal", marks=pytest.mark.slow),
    ],
)
def test_threshold_parsed_from_repr_gives_the_same_counts(scores):
    roc = ROC(Y_TRUE, scores)
    points = [roc.best(max_flagged=n) for n in range(151)]
    for point in points + [roc.at(t) for t in roc.thresholds.tolist()]:
        threshold = parse_printed_threshold(point)
        y_pred = scores >= threshold
        assert (y_pred[Y_TRUE == 1].sum(), y_pred[Y_TRUE == 0].sum()) == (
            point.tp,
            point.fp,
        )
        assert astuple(roc.at(threshold))[1:] == astuple(point)[1:]


def test_threshold_text_has_the_fewest_decimals():
    roc = ROC(Y_TRUE, NORMAL_SCORES)
    for n in range(1, 151):
        point = roc.best(max_flagged=n)
        if decimal_count := -Decimal(point.threshold_text).as_tuple().exponent:
            step = Decimal(1).scaleb(1 - decimal_count)
            shorter = Decimal(point.threshold).quantize(step, ROUND_FLOOR)
            assert np.sum(float(shorter) <= NORMAL_SCORES) > point.tp + point.fp


def test_threshold_is_exact_and_user_threshold_prints_unchanged():
    y, s = datasets.overlapping_classes()
    roc = ROC(y, s)
    point = pickle.loads(pickle.dumps(roc.best(max_fpr=0.01)))
    assert point.threshold in s
    assert (point.threshold_text, point.tp) == ("2.23", 237)
    assert roc.at(point.threshold).threshold_text == "2.23"
    assert [roc.at(t).threshold_text for t in (2.23473, 3.0, -0.0, np.inf)] == [
        "2.23473",
        "3",
        "0",
        "inf",
    ]


def test_threshold_text_is_shortened_only_for_selected_thresholds():
    roc = ROC([0, 1], [0.61, 0.72])
    assert (roc.youden().threshold_text, roc.at(0.72).threshold_text) == ("0.7", "0.72")
