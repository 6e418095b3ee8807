"""Input past a size limit is rejected, in bounded memory."""

import gzip
import tracemalloc

import pandas as pd
import pytest

from rocauc.report import InputError, preview, report
from rocauc.report.read import limits
from tests.rocauc.report.helpers import (
    CLEAN_CSV,
    CLEAN_OPTIONS,
    CLEAN_ROWS,
    COLUMN_OPTIONS,
    MINIMAL_CSV,
    assert_matches_clean_csv,
    expect_input_error,
    write_sheets,
)

MB = 10**6


def write_gzip(path, prefix, block, block_count):
    path.write_bytes(gzip.compress(prefix) + gzip.compress(block) * block_count)
    return path


def test_row_and_byte_limits_apply_to_each_format(tmp_path, monkeypatch):
    text, parquet = tmp_path / "a.csv", tmp_path / "a.parquet"
    text.write_text(CLEAN_CSV)
    pd.read_csv(text).to_parquet(parquet)
    workbook_path = write_sheets(tmp_path / "a.xlsx", data=CLEAN_ROWS)
    for path, limit, value, message in (
        (text, "MAX_ROWS", 5, "more than 5 rows"),
        (parquet, "MAX_ROWS", 5, "more than 5 rows"),
        (text, "MAX_TEXT_BYTES", len(CLEAN_CSV) - 1, "over the limit"),
        (workbook_path, "MAX_WORKBOOK_BYTES", workbook_path.stat().st_size, "Unzipped"),
    ):
        with monkeypatch.context() as patch, expect_input_error(message):
            patch.setattr(limits, limit, value)
            report(path, **CLEAN_OPTIONS)
    monkeypatch.setattr(limits, "MAX_ROWS", 6)
    assert_matches_clean_csv(report(text, **CLEAN_OPTIONS))


@pytest.mark.parametrize(
    ("prefix", "block", "block_count", "message"),
    [
        (MINIMAL_CSV, b"a" * MB, 990, "A line is over the limit"),
        (MINIMAL_CSV, b"0,1\n" * MB, 21, "more than 20,000,000 rows"),
        (b'y,s,note\n1,2,"\n', b"a" * MB + b"\n", 200, "Row 2 opens a quotation mark"),
        (b"", b"a," * MB + b"\n", 100, "more than 100,000 columns"),
        (
            MINIMAL_CSV + b"0,1\n" * 300,
            b"0,1" + b"," * MB + b"\n",
            9,
            "100,000 columns",
        ),
    ],
    ids=["long line", "rows", "unclosed quote", "wide header", "wide row"],
)
def test_oversized_text_is_rejected_in_bounded_memory(
    tmp_path, prefix, block, block_count, message
):
    path = write_gzip(tmp_path / "a.csv.gz", prefix, block, block_count)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=message):
            report(path, **COLUMN_OPTIONS)
        assert tracemalloc.get_traced_memory()[1] < 150 * MB
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("blank_row", [b"\n", b",\r\n"])
def test_excess_blank_rows_raise(tmp_path, blank_row):
    path = write_gzip(tmp_path / "a.csv.gz", MINIMAL_CSV, blank_row * MB, 10)
    with pytest.raises(InputError, match="more than 2,000,000 blank rows"):
        preview(path)
    write_gzip(path, MINIMAL_CSV, blank_row * 2**20, 1)  # a whole sheet
    assert report(path, **COLUMN_OPTIONS).to_dict()["n"] == 2


def test_alternating_blank_rows_are_within_limit(write_csv, monkeypatch):
    monkeypatch.setattr(limits, "MAX_EXCESS_BLANK_ROWS", 5)
    path = write_csv("y,s\n" + "0,1\n\n1,2\n\n" * 20)
    assert report(path, **COLUMN_OPTIONS).to_dict()["n"] == 40


@pytest.mark.parametrize("line_end", [b"\n", b"\r", b"\r\n"])
def test_line_limit_applies_per_line(tmp_path, monkeypatch, line_end):
    monkeypatch.setattr(limits, "MAX_LINE_BYTES", 20)
    path, prefix = (
        tmp_path / "a.csv",
        (MINIMAL_CSV + b"0,1\n" * 300).replace(b"\n", line_end),
    )
    path.write_bytes(prefix + b"1,2".ljust(20) + line_end)
    assert report(path, **COLUMN_OPTIONS).to_dict()["n"] == 303
    path.write_bytes(prefix + b"1,2".ljust(21) + line_end)
    with pytest.raises(InputError, match="A line is over the limit"):
        report(path, **COLUMN_OPTIONS)


def test_oversized_column_raises_before_conversion():
    with pytest.raises(InputError, match="more than 20,000,000 rows"):
        report({"y": range(10**12), "s": range(10**12)}, **COLUMN_OPTIONS)
