"""Matching a matrix of scores to its classes."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from pytest import approx

from rocauc import average_precision_score, roc_auc_score

CLASS_NAMES = ["low", "mid", "high"]
Y_TRUE, CLASS_CODES = CLASS_NAMES * 2, [0, 1, 2] * 2
PROBABILITIES = (
    np.array([[14, 4, 2], [4, 10, 6], [2, 6, 12], [8, 9, 3], [6, 8, 6], [4, 4, 12]])
    / 20
)
INDICATOR_MATRIX = np.eye(3)[CLASS_CODES]


def compute_ovr_auc(y, s, **options):
    return roc_auc_score(y, s, **{"multi_class": "ovr"} | options)


def test_ovr_does_not_renormalize_logits():
    logits = [
        [20, -10, 5],
        [3, 11, 14],
        [-2, 9, 10],
        [1, 10, -20],
        [-10, 8, 2],
        [4, -5, 30],
    ]
    assert compute_ovr_auc(CLASS_CODES, np.array(logits) / 10) == approx(19 / 24)


def test_columns_are_matched_by_labels_or_by_name():
    assert compute_ovr_auc(Y_TRUE, PROBABILITIES) == approx(
        1 / 3
    )  # sorted order, as predict_proba gives
    assert compute_ovr_auc(Y_TRUE, PROBABILITIES, labels=CLASS_NAMES) == approx(23 / 24)
    assert compute_ovr_auc(
        Y_TRUE, pd.DataFrame(PROBABILITIES), labels=CLASS_NAMES
    ) == approx(23 / 24)
    assert compute_ovr_auc(
        Y_TRUE, pd.DataFrame(PROBABILITIES, columns=CLASS_NAMES)
    ) == approx(23 / 24)
    assert compute_ovr_auc(
        CLASS_CODES, pl.DataFrame(PROBABILITIES[:, ::-1], schema=["2", "1", "0"])
    ) == approx(23 / 24)
    by_name = average_precision_score(
        Y_TRUE, pd.DataFrame(PROBABILITIES, columns=CLASS_NAMES)
    )
    assert by_name == average_precision_score(CLASS_CODES, PROBABILITIES)


def test_column_names_match_across_label_dtype_case_and_whitespace():
    dates = np.array(CLASS_CODES, "M8[ns]")
    for y, s in [
        (
            np.array(CLASS_CODES, float),
            pd.DataFrame(PROBABILITIES[:, ::-1], columns=["2", "1", "0"]),
        ),
        (
            np.array(Y_TRUE, bytes),
            pd.DataFrame(PROBABILITIES, columns=["Low", "Mid ", "High"]),
        ),
        (Y_TRUE, pa.table(list(PROBABILITIES.T), names=CLASS_NAMES)),
        (dates, PROBABILITIES),
    ]:
        assert compute_ovr_auc(y, s) == approx(23 / 24)


@pytest.mark.parametrize(
    "pattern", ["prob_{}", "P({})", "p{}", "{}Score", "model 2: {}", "y_{}_hat"]
)
def test_column_names_match_with_prefix_or_suffix(pattern):
    for names in (
        CLASS_NAMES,
        ["low", "very low", "high"],
        [30, -1, 2.5],
        ["ab", "b", "aa"],
    ):
        frame = pd.DataFrame(
            np.eye(3), columns=[pattern.format(name) for name in names]
        )
        assert compute_ovr_auc(names, frame) == 1


def test_column_names_that_are_sorted_or_positional_are_ignored():
    for columns in (["high", "low", "medium"], ["a", "b", "c"], ["V1", "V2", "V3"]):
        assert compute_ovr_auc(
            Y_TRUE, pd.DataFrame(PROBABILITIES[:, [2, 0, 1]], columns=columns)
        ) == approx(23 / 24)
    numbered_frame = pl.DataFrame(
        PROBABILITIES, schema=["column_0", "column_1", "column_2"]
    )
    assert compute_ovr_auc(np.add(CLASS_CODES, 1), numbered_frame) == approx(23 / 24)
    assert compute_ovr_auc(
        np.subtract(2, CLASS_CODES), numbered_frame, labels=[2, 1, 0]
    ) == approx(23 / 24)


def test_continuous_labels_raise_before_any_class_is_scored():
    scores = np.random.default_rng(0).random((40_000, 3))
    with pytest.raises(ValueError, match="look like scores"):
        compute_ovr_auc(scores[:, 0], scores)
    with pytest.raises(ValueError, match="3 columns for 40000 classes"):
        compute_ovr_auc(np.arange(40_000), scores)


def test_weighted_average_allows_label_with_zero_support():
    assert (
        roc_auc_score(INDICATOR_MATRIX * [1, 0, 1], PROBABILITIES, average="weighted")
        == 1
    )


@pytest.mark.parametrize(
    ("y", "s", "options", "message"),
    [
        ([0, 0, 2] * 2, PROBABILITIES, {"labels": [0, 1, 2]}, "for 1, has no positive"),
        ([0, 0, 2] * 2, PROBABILITIES, {}, "3 columns for 2 classes"),
        (CLASS_CODES, PROBABILITIES, {"labels": [0, 1, 1]}, "each class once"),
        (CLASS_CODES, PROBABILITIES, {"labels": [0, 1, 5]}, "holds 2"),
        (CLASS_CODES, PROBABILITIES, {"multi_class": "raise"}, "'ovr', 'ovo'"),
        (
            CLASS_CODES,
            PROBABILITIES,
            {"multi_class": "ovo", "average": "micro"},
            "average",
        ),
        (CLASS_CODES, PROBABILITIES, {"max_fpr": 0.1}, "max_fpr"),
        (CLASS_CODES, PROBABILITIES, {"pos_label": 2}, "pos_label"),
        (
            CLASS_CODES,
            PROBABILITIES,
            {"sample_weight": [1, 0, 1] * 2},
            "for 1, has no positive",
        ),
        (
            CLASS_CODES,
            PROBABILITIES,
            {"sample_weight": [1, 0, 1] * 2, "multi_class": "ovo"},
            "class 1",
        ),
        (
            Y_TRUE,
            pd.DataFrame(PROBABILITIES, columns=["low", "medium", "high"]),
            {},
            "only some",
        ),
        (
            Y_TRUE,
            pd.DataFrame(PROBABILITIES, columns=CLASS_NAMES),
            {"labels": CLASS_NAMES[::-1]},
            "are named",
        ),
        (
            Y_TRUE,
            pd.DataFrame(PROBABILITIES, columns=["p_low", "p_med", "p_high"]),
            {},
            "only some",
        ),
        (
            [0] * 6,
            PROBABILITIES,
            {"labels": [0, 1, 2], "multi_class": "ovo"},
            "no class but 0",
        ),
        (
            pd.DataFrame(INDICATOR_MATRIX, columns=CLASS_NAMES),
            pd.DataFrame(PROBABILITIES, columns=CLASS_NAMES[::-1]).add_prefix("prob_"),
            {},
            "different order",
        ),
        (INDICATOR_MATRIX * [1, 0, 1], PROBABILITIES, {}, "column 1"),
        ([[0, 1, 1]], [[1, 2, 3]], {}, "ravel"),
        (INDICATOR_MATRIX * 2, PROBABILITIES, {}, "only 0 and 1"),
        (INDICATOR_MATRIX, PROBABILITIES[:, :2], {}, "same shape"),
        (
            pd.DataFrame(INDICATOR_MATRIX, columns=CLASS_NAMES),
            pd.DataFrame(PROBABILITIES, columns=CLASS_NAMES[::-1]),
            {},
            "different order",
        ),
    ],
)
def test_invalid_input_raises_error_naming_the_cause(y, s, options, message):
    with pytest.raises(ValueError, match=message):
        compute_ovr_auc(y, s, **options)
