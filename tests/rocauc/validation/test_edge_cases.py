"""Unusual input gives the correct result, or a ValueError that names the cause."""

import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from pytest import approx

import rocauc
from rocauc import ROC, auc, average_precision_score, roc_auc_score, roc_curve

Y_TRUE = [0, 1, 0, 1, 1, 0, 0]
Y_SCORE = [0.15, 0.85, 0.55, 0.45, 0.7, 0.3, 0.75]
RANKS = [1, 7, 4, 3, 5, 2, 6]
STRING_LABELS = ["fraud" if y else "legit" for y in Y_TRUE]

# Each public entry point, reduced to plain numbers that depend only on the ranking.
WEIGHTED_ENTRY_POINTS = {
    "roc_auc_score": roc_auc_score,
    "average_precision_score": average_precision_score,
    "roc_curve": lambda *args, **kwargs: np.hstack(
        roc_curve(*args, **kwargs)[:2]
    ).tolist(),
    "pr_curve": lambda *args, **kwargs: rocauc.precision_recall_curve(*args, **kwargs)[
        0
    ].tolist(),
    "det_curve": lambda *args, **kwargs: rocauc.det_curve(*args, **kwargs)[1].tolist(),
    "ROC": lambda *args, **kwargs: ROC(*args, **kwargs).youden().tp,
}
ENTRY_POINTS = WEIGHTED_ENTRY_POINTS | {
    "compare": lambda y, s, **kwargs: (
        rocauc.compare(y, s, np.arange(len(y)), **kwargs).z
    ),
    "compare_b": lambda y, s, **kwargs: (
        rocauc.compare(y, np.arange(len(y)), s, **kwargs).z
    ),
}
parametrize_entry_points = pytest.mark.parametrize(
    "entry_point", ENTRY_POINTS.values(), ids=ENTRY_POINTS
)
parametrize_weighted_entry_points = pytest.mark.parametrize(
    "entry_point", WEIGHTED_ENTRY_POINTS.values(), ids=WEIGHTED_ENTRY_POINTS
)


def make_read_only(values):
    array = np.array(values)
    array.flags.writeable = False
    return array


CONTAINERS = [
    tuple,
    make_read_only,
    pd.Series,
    pl.Series,
    pd.DataFrame,
    pl.DataFrame,
    pa.array,
    lambda values: pa.chunked_array([values[:3], values[3:]]),
    lambda values: pa.array(values).dictionary_encode(),
    lambda values: pa.table({"column": values}),
    np.ma.array,
    lambda values: np.array(values, dtype=object),
    lambda values: np.array(values)[:, None],
    lambda values: np.repeat(values, 2)[::2],
    lambda values: pd.Series(values).convert_dtypes(),
    lambda values: pd.Series(values).convert_dtypes(dtype_backend="pyarrow"),
    lambda values: pd.Series(values, dtype="category"),
]
SCORE_VARIANTS = [
    *(np.array(Y_SCORE, dtype) for dtype in ("f2", "f4", ">f8", np.longdouble)),
    *(np.array(RANKS, dtype) for dtype in ("i1", "u1", "u8")),
    np.array(RANKS) + 2**62,
    np.array(RANKS, "u8") + np.uint64(2**63),
    pd.Series(np.array(RANKS) + 2**62, dtype="Int64"),
    [rank + 10**400 for rank in RANKS],
    [0.5, *(rank + 2**60 for rank in RANKS[1:])],
    [Fraction(rank, 9) for rank in RANKS],
    [1 + Decimal(rank).scaleb(-20) for rank in RANKS],
]


@parametrize_entry_points
def test_result_is_independent_of_container_and_dtype(entry_point):
    expected = entry_point(Y_TRUE, Y_SCORE)
    for container in CONTAINERS:
        assert entry_point(container(Y_TRUE), container(Y_SCORE)) == expected
        assert (
            entry_point(container(STRING_LABELS), Y_SCORE, pos_label="fraud")
            == expected
        )
    for scores in SCORE_VARIANTS:
        assert entry_point(Y_TRUE, scores) == expected
    for labels in (
        np.array(Y_TRUE, bool),
        np.array(Y_TRUE, "f4"),
        np.array(Y_TRUE, "i1") * 2 - 1,
    ):
        assert entry_point(labels, Y_SCORE) == expected
    assert entry_point(np.array(Y_TRUE) == 0, Y_SCORE, pos_label=False) == expected
    assert (
        entry_point(
            pl.Series(STRING_LABELS, dtype=pl.Categorical), Y_SCORE, pos_label="fraud"
        )
        == expected
    )


@pytest.mark.parametrize("scores", SCORE_VARIANTS)
def test_at_distinguishes_every_threshold_for_each_score_dtype(scores):
    roc = ROC(Y_TRUE, scores)
    assert (roc.auc, roc.average_precision) == approx((3 / 4, 34 / 45))
    predicted_positive_counts = [
        roc.at(t).tp + roc.at(t).fp for t in roc.thresholds.tolist()
    ]
    assert predicted_positive_counts == list(range(8))


def test_at_with_float32_scores_matches_numpy_comparison():
    scores = np.array(Y_SCORE, "f4")
    assert (
        ROC(Y_TRUE, scores).at(0.7).tp
        == np.sum((scores >= 0.7) & np.array(Y_TRUE, bool))
        == 2
    )


@pytest.mark.parametrize(
    ("y", "s", "w", "expected_auc", "expected_ap"),
    [
        ([1, 0, 1, 0, 0, 1, 0], [3, 3, 2, 2, 2, 1, 0], None, 13 / 24, 7 / 15),
        ([1] + [0] * 9, [1] * 10, None, 1 / 2, 1 / 10),
        ([0, 0, 1, 0, 1], np.uint8([0, 0, 200, 90, 40]), None, 5 / 6, 5 / 6),
        ([1, 0, 1, 0], [0.0, -0.0, 1, -1], None, 7 / 8, 5 / 6),
        ([1, 0, 1, 0], [True, False, True, True], None, 3 / 4, 2 / 3),
        (Y_TRUE, [-s for s in Y_SCORE], None, 1 / 4, (1 / 3 + 2 / 5 + 3 / 7) / 3),
        ([0, *Y_TRUE], [0.99, *Y_SCORE], [0, 1, 2, 1, 1, 3, 1, 2], 7 / 10, 101 / 126),
    ],
)
def test_auc_and_ap_match_known_values_in_any_row_order(
    y, s, w, expected_auc, expected_ap
):
    for seed in range(5):
        rows = np.random.default_rng(seed).permutation(len(y))
        sample = np.take(y, rows), np.take(s, rows)
        weights = None if w is None else np.take(w, rows)
        assert roc_auc_score(*sample, sample_weight=weights) == approx(expected_auc)
        assert average_precision_score(*sample, sample_weight=weights) == approx(
            expected_ap
        )
        assert 0.99 not in ROC(*sample, sample_weight=weights).thresholds


def test_roc_auc_score_pair_count_does_not_overflow():
    repeats = [45_000, 15_000, 20_000, 40_000]
    y, s = np.int8([1, 1, 0, 0]).repeat(repeats), np.int8([2, 1, 2, 1]).repeat(repeats)
    assert roc_auc_score(y, s) == 17 / 24


def test_roc_curve_with_tied_top_score_starts_at_infinity():
    fpr, tpr, thresholds = roc_curve([1, 1, 0, 1, 0, 0], [1, 1, 1, 0.4, 0.6, 0.1])
    assert np.c_[fpr, tpr, thresholds][:2].tolist() == [
        [0, 0, np.inf],
        [1 / 3, 2 / 3, 1],
    ]


@parametrize_entry_points
@pytest.mark.parametrize(
    ("y", "s", "options", "message"),
    [
        ([0, 0, 0], [1, 2, 3], {}, "no positive cases"),
        (["a", "a"], [1, 2], {}, "only one class|labels: 'a'"),
        ([], [], {}, "empty"),
        (Y_TRUE, Y_SCORE[:5], {}, "7 rows and .* has 5"),
        (STRING_LABELS, Y_SCORE, {"pos_label": "Fraud"}, "'Fraud' is not among"),
        (
            pd.Series(STRING_LABELS),
            Y_SCORE,
            {"pos_label": "Fraud"},
            "'Fraud' is not among",
        ),
        (pd.Series(["a", None, "a"]), [1, 2, 3], {"pos_label": "a"}, "1 missing"),
        (pl.Series(["a", None, "a"]), [1, 2, 3], {"pos_label": "a"}, "1 missing"),
        ([np.nan, "a", "a"], [1, 2, 3], {"pos_label": "a"}, "1 missing"),
        ([0, 1, -1], [1, 2, 3], {}, "3 labels"),
        ([0.2, 0.8, 0.2], [0, 1, 0], {}, "pos_label"),
        (Y_SCORE, Y_TRUE, {"pos_label": 0.15}, "labels first"),
        (Y_SCORE, Y_TRUE, {}, "labels first"),
        (Y_TRUE, np.c_[Y_SCORE, Y_SCORE], {}, r"\[:, 1\]"),
        (Y_TRUE, [*map(str, Y_SCORE[1:]), "high"], {}, "position 6 holds 'high'"),
        (Y_TRUE, [*map(str, Y_SCORE[1:]), "nan"], {}, "1 missing"),
        (Y_TRUE, np.array(Y_SCORE) * 1j, {}, "real numbers"),
        (Y_TRUE, set(Y_SCORE), {}, "got set"),
        (Y_TRUE, [[1], [1, 2]], {}, "different lengths"),
        (
            pd.Series(Y_TRUE),
            pd.Series(Y_SCORE)[::-1],
            {},
            "different order.*loc.*predict_proba",
        ),
        (
            pd.Series([0, None, 0, 1, 1]).dropna(),
            pd.Series([0.1, 0.9, 0.2, None, 0.8]).dropna(),
            {},
            "different indexes.*dropna",
        ),
    ],
)
def test_invalid_input_raises_error_naming_the_cause(
    entry_point, y, s, options, message
):
    with pytest.raises(ValueError, match=message):
        entry_point(y, s, **options)


def generate_with_missing(values):
    """Yield `values` with positions 2 and 5 missing, in each missing-value encoding."""
    missing_mask = np.isin(np.arange(7), [2, 5])
    for missing_value in (np.nan, np.inf, -np.inf, None, pd.NA):
        yield [
            missing_value if is_missing else value
            for value, is_missing in zip(values, missing_mask)
        ]
    yield np.ma.array(values, mask=missing_mask)
    yield pd.Series(values).convert_dtypes().mask(missing_mask)
    yield pd.Series(values, dtype="category").mask(missing_mask)
    yield pl.Series(values).scatter([2, 5], None)
    yield pa.array(values, mask=missing_mask)


@parametrize_entry_points
def test_missing_values_error_gives_count_and_first_position(entry_point):
    for sample in [(y, Y_SCORE) for y in generate_with_missing(Y_TRUE)] + [
        (Y_TRUE, s) for s in generate_with_missing(Y_SCORE)
    ]:
        with pytest.raises(ValueError, match=r"2 missing .* first at position 2"):
            entry_point(*sample)


@parametrize_weighted_entry_points
def test_invalid_sample_weight_raises(entry_point):
    invalid_weights = [(w, "2 missing") for w in generate_with_missing(RANKS)] + [
        ([3, 1, -1, 1, 1, 1, 1], "1 negative value, the first at position 2"),
        ([1 - y for y in Y_TRUE], "no positive cases with a weight"),
        ([1e308] * 7, "Rescale"),
        ([1, 2], "7 rows and sample_weight has 2"),
    ]
    for weights, message in invalid_weights:
        with pytest.raises(ValueError, match=message):
            entry_point(Y_TRUE, Y_SCORE, sample_weight=weights)


@pytest.mark.parametrize(
    "entry_point", [ENTRY_POINTS["ROC"], ENTRY_POINTS["compare"], roc_curve]
)
def test_nonstandard_labels_without_pos_label_raise(entry_point):
    with pytest.raises(ValueError, match=r"'fraud', 'legit'.*pos_label"):
        entry_point(STRING_LABELS, Y_SCORE)
    with pytest.raises(ValueError, match=r"1, 2.*pos_label"):
        entry_point(np.array(Y_TRUE) + 1, Y_SCORE)


@pytest.mark.parametrize("name", sorted(set(ENTRY_POINTS) - {"roc_curve", "pr_curve"}))
def test_third_label_raises(name):
    with pytest.raises(ValueError, match="3 labels"):
        ENTRY_POINTS[name](
            pd.Series([*STRING_LABELS[1:], "odd"]), Y_SCORE, pos_label="fraud"
        )


@pytest.mark.slow
@pytest.mark.parametrize(
    "container",
    [np.array, pd.Series, pl.Series, lambda values: pd.Series(values, dtype="string")],
)
def test_long_string_label_columns_are_validated(container):
    repeat_count = 20_000
    labels, s = STRING_LABELS * repeat_count, Y_SCORE * repeat_count
    assert roc_auc_score(container(labels), s, pos_label="fraud") == 3 / 4
    assert roc_auc_score(container(labels), np.negative(s)) == 3 / 4
    with pytest.raises(ValueError, match="3 labels"):
        roc_auc_score(container([*labels[1:], "odd"]), s, pos_label="fraud")
    with pytest.raises(ValueError, match=f"1 missing .* {7 * repeat_count - 1}"):
        roc_auc_score(container([*labels[1:], None]), s, pos_label="fraud")
    with pytest.raises(ValueError, match="1 missing"):
        roc_auc_score(
            container(["a"] * (7 * repeat_count - 1) + [None]), s, pos_label="a"
        )


def test_no_negatives_is_valid_for_ap_but_not_auc():
    assert average_precision_score([1, 1], [0.2, 0.4]) == 1
    with pytest.raises(ValueError, match="no negative cases"):
        roc_auc_score([1, 1], [0.2, 0.4])


@parametrize_entry_points
def test_series_with_different_indexes_are_paired_by_position(entry_point):
    assert entry_point(
        pd.Series(Y_TRUE, index=range(3, 10)), pd.Series(Y_SCORE)
    ) == entry_point(Y_TRUE, Y_SCORE)


def test_roc_is_isolated_from_input_arrays_and_picklable():
    y, s = np.array(Y_TRUE), np.array(Y_SCORE)
    roc = ROC(y, s)
    assert s.tolist() == Y_SCORE
    s[:] = 0
    assert pickle.loads(pickle.dumps(roc)).auc == roc.auc == 3 / 4
    with pytest.raises(ValueError, match="read-only"):
        roc.tpr[0] = 1


def test_auc_handles_integer_dtypes_and_rejects_invalid_x():
    assert auc(np.uint8([3, 2, 1]), [1, 1, 1]) == 2
    assert auc(np.int8([-100, 100]), np.uint8([200, 200])) == 40_000
    assert auc(np.array([0, 1]) + 2**62, [1, 1]) == 1
    for x, message in [
        ([1, 3, 2], "neither"),
        ([1, np.nan, 2], "missing"),
        ([1, 2], "rows"),
    ]:
        with pytest.raises(ValueError, match=message):
            auc(x, [1, 1, 1])


def test_threshold_selection_uses_exact_counts_and_collinear_points():
    assert ROC([1, 0, 1, 0, 1, 0], [6, 5, 4, 3, 2, 1]).youden().threshold == 6
    point = ROC([1, 0] * 4 + [0], [5, 5, 4, 4, 3, 3, 2, 2, 1]).best(max_fpr=0.6)
    assert (point.threshold, point.tpr) == (3, 3 / 4)


def test_partial_auc_interpolates_through_a_tie():
    roc = ROC([1, 0, 1, 0, 1, 0, 0, 1, 0], [9, 8, 8, 6, 5, 4, 3, 2, 1])
    for fpr_range, expected_area, expected_standardized in [
        ((0, 0.3), 1 / 8, 67 / 102),
        ((0.1, 0.3), 3 / 32, 171 / 256),
    ]:
        assert roc.partial_auc(fpr=fpr_range) == approx(expected_area)
        assert roc.partial_auc(fpr=fpr_range, standardize=True) == approx(
            expected_standardized
        )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda roc: roc.at(np.nan), "threshold must be"),
        (lambda roc: roc.best(), "exactly one"),
        (lambda roc: roc.best(max_fpr=5), "from 0 to 1; got 5"),
        (lambda roc: roc.best(max_flagged=0.1), "not a proportion"),
        (lambda roc: roc.min_cost(fn_cost=-1), "fn_cost"),
        (lambda roc: roc.min_cost(prevalence=1), "prevalence"),
        (lambda roc: roc.partial_auc(fpr=0.1), r"\(low, high\)"),
        (lambda roc: roc.partial_auc(tpr=(1, 0.9)), r"\(low, high\)"),
        (lambda roc: roc.auc_interval(level=95), "level"),
        (lambda roc: roc.auc_interval(method="wald"), "'logit'"),
        (lambda roc: roc.bootstrap(ROC.youden), "to a number"),
        (lambda roc: roc.bootstrap(lambda r: r.tpr, rng=0), "expected shape"),
        (lambda roc: roc.bootstrap("auc"), "function"),
        (lambda roc: roc.bootstrap(lambda r: r.auc, n_resamples=0), "n_resamples"),
        (lambda roc: roc.bootstrap(lambda r: r.at(0.8).precision), "NaN"),
    ],
)
def test_invalid_option_raises(call, message):
    with pytest.raises(ValueError, match=message):
        call(ROC(Y_TRUE, Y_SCORE))
