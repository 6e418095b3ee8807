"""Containers of other libraries give the same results as NumPy arrays."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from rocauc import ROC, auc_by, cross_validated, roc_auc_score

Y_TRUE = [0, 1, 0, 1, 1, 0, 0, 1]
Y_SCORE = [0.125, 0.875, 0.5, 0.375, 0.75, 0.25, 0.625, 0.5]
IDS = [0, 0, 1, 1, 2, 2, 3, 3]


class Tensor:
    """A stub of `torch.Tensor`: it hashes by identity, and restricts conversion."""

    def __init__(self, values, *, requires_grad=False, is_bfloat16=False):
        self.values = np.asarray(values)
        self.requires_grad, self.is_bfloat16 = requires_grad, is_bfloat16

    def __array__(self, dtype=None, copy=None):
        if self.requires_grad or self.is_bfloat16:
            raise RuntimeError("This tensor cannot be converted.")
        return self.values

    def __len__(self):
        return len(self.values)

    def detach(self):
        return Tensor(self.values, is_bfloat16=self.is_bfloat16)

    def cpu(self):
        return self

    def is_floating_point(self):
        return self.values.dtype.kind == "f"

    def element_size(self):
        return 2 if self.is_bfloat16 else self.values.itemsize

    def float(self):
        return Tensor(self.values.astype("f4"), requires_grad=self.requires_grad)


def to_object_column(values):
    return pd.Series(np.fromiter(values, object))


@pytest.mark.parametrize("option", ["requires_grad", "is_bfloat16"])
def test_tensors_match_arrays(option):
    def to_tensor(values):
        return Tensor(values, **{option: True})

    expected = ROC(Y_TRUE, Y_SCORE)
    for y_score in to_tensor(Y_SCORE), list(map(to_tensor, Y_SCORE)):
        roc = ROC(Tensor(Y_TRUE), y_score, pos_label=Tensor(1))
        assert roc.auc == roc_auc_score(Y_TRUE, y_score) == expected.auc
    threshold = to_tensor(0.5)
    assert roc.at(threshold) == expected.at(0.5)
    assert roc.intervals_at(threshold) == expected.intervals_at(0.5)
    assert roc.net_benefit(threshold) == expected.net_benefit(0.5)
    assert roc.tpr_at(threshold) == expected.tpr_at(0.5)
    assert roc.best(max_fpr=threshold) == expected.best(max_fpr=0.5)


@pytest.mark.parametrize(
    "ids",
    [
        list(map(Tensor, IDS)),
        to_object_column(map(Tensor, IDS)),
        to_object_column(Tensor([index]) for index in IDS),
        to_object_column(map(np.array, IDS)),
        to_object_column(("site", Tensor(index)) for index in IDS),
        list(pa.array(IDS)),
    ],
)
def test_wrapped_ids_are_compared_by_value(ids):
    expected = ROC(Y_TRUE, Y_SCORE, groups=IDS).auc_variance
    assert ROC(Y_TRUE, Y_SCORE, groups=ids).auc_variance == expected
    assert len(auc_by(Y_TRUE, Y_SCORE, ids).keys) == 4


@pytest.mark.parametrize(
    "wrap",
    [
        lambda column: column,
        lambda column: pa.chunked_array([column]),
        lambda column: pa.table({"column": column}),
        lambda column: pa.record_batch({"column": column}),
        lambda column: pd.Series(column, dtype=pd.ArrowDtype(column.type)),
        list,
    ],
)
def test_nulls_in_an_arrow_dictionary_column_are_missing(wrap):
    def encode(values):
        return wrap(pa.array(values).dictionary_encode())

    labels = [None, None, "no", "no", "yes", "yes"]
    with pytest.raises(ValueError, match="y_true has 2 missing"):
        roc_auc_score(encode(labels), [0, 0, 1, 2, 3, 4])
    with pytest.raises(ValueError, match="y_score has 1 missing"):
        roc_auc_score([0, 0, 1, 1], encode([1.5, 2.5, None, 3.5]))
    with pytest.raises(ValueError, match="groups has 2 missing"):
        ROC([0, 1] * 3, range(6), groups=encode(labels))
    assert roc_auc_score(encode(labels[2:]), [1, 2, 3, 4]) == 1


@pytest.mark.parametrize("wrap", [lambda column: column, pl.DataFrame])
def test_polars_int128_scores_are_ranked_exactly(wrap):
    y_score = pl.Series([2**100 + int(8 * s) for s in Y_SCORE], dtype=pl.Int128)
    assert roc_auc_score(Y_TRUE, wrap(y_score)) == roc_auc_score(Y_TRUE, Y_SCORE)
    with pytest.raises(ValueError, match="y_score has 1 missing"):
        roc_auc_score([0, 1], wrap(pl.Series([1, None], dtype=pl.Int128)))


MONTHS = ["Jan", "Feb", "Mar", "Apr"]
MONTH_COLUMN = pd.Categorical(["Mar", "Mar", "Jan", "Jan", "Feb", "Feb"], MONTHS, True)


@pytest.mark.parametrize(
    "months",
    [
        MONTH_COLUMN,
        pd.Series(MONTH_COLUMN),
        pl.Series(list(MONTH_COLUMN), dtype=pl.Enum(MONTHS)),
        pa.array(MONTH_COLUMN),
        pa.chunked_array([pa.array(MONTH_COLUMN)]),
    ],
)
def test_ordered_categories_keep_their_order(months):
    y_true, y_score = [0, 1] * 3, [1, 2, 2, 1, 1, 1]
    subgroups = auc_by(y_true, y_score, months)
    assert subgroups.keys.tolist() == MONTHS[:3]
    assert subgroups.auc.tolist() == [0, 0.5, 1]
    assert cross_validated(y_true, y_score, months).folds.tolist() == MONTHS[:3]


def test_ordered_dates_keep_their_order():
    dates = pd.to_datetime(["2020-02-01", "2020-01-01"]).as_unit("ns")
    by = pd.Categorical(dates.repeat(2), dates, ordered=True)
    assert auc_by([0, 1, 0, 1], [1, 2, 2, 1], by).auc.tolist() == [1, 0]
