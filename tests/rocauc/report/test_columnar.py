"""Parquet files, data frames and dicts of columns."""

from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from rocauc.report import InputError, report
from tests.rocauc.report.helpers import (
    CLEAN_OPTIONS,
    CLEAN_ROWS,
    COLUMN_OPTIONS,
    assert_matches_clean_csv,
    expect_input_error,
)

FORMATS = ["Arrow", "Parquet", "pandas", "pandas on Arrow", "Polars", "Polars Enum"]


@pytest.fixture(params=FORMATS)
def build_categorical_table(request, tmp_path):
    def build_categorical_table(columns, name, categories):
        """Return `columns` as a table in which column `name` is an ordered categorical."""
        frame = pd.DataFrame(columns)
        if request.param.startswith("Polars"):
            dtype = pl.Enum(list(map(str, categories)))
            dtype = dtype if request.param == "Polars Enum" else pl.Categorical
            return pl.DataFrame(columns).cast({name: pl.String}).cast({name: dtype})
        frame[name] = pd.Categorical(columns[name], categories, ordered=True)
        table = pa.Table.from_pandas(frame)
        pq.write_table(table, tmp_path / "a.parquet", row_group_size=4)
        return {
            "Arrow": pa.concat_tables([table[:3], table[3:]]),
            "Parquet": tmp_path / "a.parquet",
            "pandas": frame,
            "pandas on Arrow": table.to_pandas(types_mapper=pd.ArrowDtype),
        }[request.param]

    return build_categorical_table


@pytest.mark.parametrize(
    "transform",
    [
        lambda table: table,
        lambda table: table.set_index("outcome"),
        lambda table: table.astype({"outcome": "category", "score": "str"}),
        lambda table: table.assign(score=[Decimal(str(s)) for s in table.score]),
    ],
)
def test_parquet_matches_clean_csv(tmp_path, transform):
    transform(pd.DataFrame(CLEAN_ROWS[1:], columns=CLEAN_ROWS[0])).to_parquet(
        tmp_path / "a.parquet"
    )
    assert_matches_clean_csv(report(tmp_path / "a.parquet", **CLEAN_OPTIONS))


def test_parquet_nan_and_null_are_missing(tmp_path):
    columns = {"y": [True, False, None, True, True], "s": [2, 1, 3, np.nan, None]}
    pq.write_table(pa.table(columns), tmp_path / "a.parquet")
    result = report(tmp_path / "a.parquet", label="y", scores="s", drop_missing=True)
    assert (result.to_dict()["n_dropped"], result.rocs["s"].auc) == (3, 1)


@pytest.mark.parametrize(
    "container",
    [
        dict,
        lambda columns: {name: np.array(values) for name, values in columns.items()},
        pd.DataFrame,
        lambda columns: pd.DataFrame(columns).convert_dtypes(),
        lambda columns: pd.DataFrame(columns, dtype="category"),
        pl.DataFrame,
        pa.table,
    ],
)
def test_in_memory_table_matches_clean_csv(container):
    columns = {name: list(values) for name, *values in zip(*CLEAN_ROWS)}
    assert_matches_clean_csv(report(container(columns), **CLEAN_OPTIONS))
    columns["outcome"][1] = columns["score"][2] = None
    with expect_input_error("Row 2 has no value for 'outcome' (2 incomplete"):
        report(container(columns), **CLEAN_OPTIONS)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ([[1, 2]], "not a table"),
        ({"outcome": ["yes", "no"], "score": [1]}, "as long as"),
        (
            {"outcome": pd.Series(["yes", "no"]), "score": pd.Series([1, 2])[::-1]},
            "indexes",
        ),
        ({"outcome": ["yes", "no"], "score": np.eye(2)}, "not a column"),
        ({"outcome": [["yes"], ["no"]], "score": [1, 2]}, "labels are '['yes']'"),
        ({"outcome": [], "score": []}, "no rows"),
        (
            {"outcome": ["yes", "no"], "score": np.ma.array([1, 2], mask=[0, 1])},
            "no value",
        ),
    ],
)
def test_invalid_in_memory_table_raises(source, message):
    with expect_input_error(message):
        report(source, **CLEAN_OPTIONS)


@pytest.mark.parametrize("dtype", [int, float, str])
@pytest.mark.parametrize("name", ["y", "s", "id", "w"])
def test_categorical_nulls_are_missing(build_categorical_table, name, dtype):
    columns = {
        "y": [1, 1, 0, 0, 1, 1],
        "s": [0, 0, 1, 2, 3, 4],
        "id": [1, 2, 3, 4, 5, 6],
        "w": [1, 1, 1, 2, 1, 2],
    }
    values = list(map(dtype, columns[name][2:]))
    columns[name] = [None, None, *values]
    source = build_categorical_table(columns, name, sorted(set(values)))
    options = {**COLUMN_OPTIONS, "group": "id", "weight": "w"}
    with pytest.raises(InputError, match=rf"Row 1 has no value for '{name}' \(2 "):
        report(source, **options)
    result = report(source, **options, drop_missing=True).to_dict()
    assert (result["n"], result["n_groups"], result["scores"]["s"]["auc"]) == (4, 4, 1)


def test_ordered_categorical_subgroups_keep_order(build_categorical_table):
    months = ["Mar", "Mar", None, None, "Jan", "Jan", "Feb", "Feb"]
    columns = {"y": [0, 1] * 4, "s": [2, 1, 1, 2, 1, 2, 1, 1], "month": months}
    source = build_categorical_table(columns, "month", ["Jan", "Feb", "Mar", "Apr"])
    expected = [("Jan", 1), ("Feb", 0.5), ("Mar", 0), ("", 1)]
    if isinstance(source, pl.DataFrame) and source["month"].dtype == pl.Categorical:
        expected.sort()  # it has no order of its own
    result = report(source, **COLUMN_OPTIONS, by="month").to_dict()
    subgroups = result["scores"]["s"]["subgroups"]
    assert [(name, item["auc"]) for name, item in subgroups.items()] == expected


def test_unordered_categorical_subgroups_sort_by_name():
    wards = pd.Categorical(["b", "b", "a", "a"], ["b", "a"])
    frame = pd.DataFrame({"y": [0, 1] * 2, "s": range(4), "ward": wards})
    result = report(frame, **COLUMN_OPTIONS, by="ward").to_dict()
    assert list(result["scores"]["s"]["subgroups"]) == ["a", "b"]


@pytest.mark.parametrize("offset", [0, 2**100, -(2**100)])
def test_polars_int128_is_ranked_exactly(offset):
    scores = pl.Series(
        [offset, offset + 2, offset + 1, offset + 3, None], dtype=pl.Int128
    )
    frame = pl.DataFrame({"y": [0, 0, 1, 1, 1], "s": scores, "id": scores})
    result = report(frame, **COLUMN_OPTIONS, group="id", drop_missing=True).to_dict()
    assert (result["n_groups"], result["scores"]["s"]["auc"]) == (4, 0.75)


@pytest.mark.parametrize(
    "ids",
    [
        [number.to_bytes(8) for number in range(200, 220)],
        [bytes([0, number]) for number in range(256)],
        [b"\xffA", b"\xffa", b"\t", b"\n", b"P1"],
    ],
)
def test_binary_ids_stay_distinct(tmp_path, ids):
    columns = {
        "y": [0] * len(ids) + [1] * len(ids),
        "s": range(2 * len(ids)),
        "g": ids * 2,
    }
    pq.write_table(pa.table(columns), tmp_path / "a.parquet")
    for source in columns, tmp_path / "a.parquet":
        assert report(source, **COLUMN_OPTIONS, group="g").to_dict()["n_groups"] == len(
            ids
        )


def test_utf8_bytes_are_decoded():
    columns = {"y": np.array([b"no", b"yes", b"NA"]), "s": [b"1.5", b"2.5", b"0"]}
    result = report(
        columns, **COLUMN_OPTIONS, positive="yes", drop_missing=True
    ).to_dict()
    assert (result["n"], result["scores"]["s"]["auc"]) == (2, 1)
