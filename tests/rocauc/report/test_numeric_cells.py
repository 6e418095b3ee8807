"""Decimal marks, percentages, large integers, and censored and missing values."""

import numpy as np
import pytest

from rocauc.report import InputError, report
from rocauc.report._options import Options
from rocauc.report.read import read_dataset
from tests.rocauc.report.helpers import (
    CLEAN_CSV,
    CLEAN_THRESHOLDS,
    COLUMN_OPTIONS,
    SPREADSHEET_ERRORS,
    expect_input_error,
)


@pytest.mark.parametrize(
    ("cell", "point", "comma"), [("1,234", 1234, 1.234), ("1.234", 1.234, 1234)]
)
def test_ambiguous_mark_requires_decimal_option(report_on_text, cell, point, comma):
    text = f"outcome;score\nno;1\nno;0\nyes;{cell}\n"
    with expect_input_error(f"Row 4 of 'score' holds '{cell}', which could have"):
        report_on_text(text)
    assert report_on_text(text, decimal="point").rocs["score"].thresholds[1] == point
    assert report_on_text(text, decimal="comma").rocs["score"].thresholds[1] == comma


@pytest.mark.parametrize("marks", [",.", ".,"])
@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,818.3", "1,768", "2,529.2", "950.5"], [1818.3, 1768, 2529.2, 950.5]),
        (["1,001", "-1,100", "12", "1,234,567"], [1001, -1100, 12, 1234567]),
        (["1,768", "0.125", "1.250", "1,000.5"], [1768, 0.125, 1.25, 1000.5]),
        (["1,768", "1,818.3", "≥2,000", "5"], [1768, 1818.3, 2000, 5]),
        (["1,768"] * 150 + ["1,818.3", "1,769"], [1768] * 150 + [1818.3, 1769]),
    ],
)
def test_one_unambiguous_cell_resolves_thousands_separator(
    write_csv, marks, cells, expected
):
    text = "y;s\n" + "".join(f"{k % 2};{cell}\n" for k, cell in enumerate(cells))
    path = write_csv(text.translate(str.maketrans(",.", marks)))
    (column,) = read_dataset(path, Options(**COLUMN_OPTIONS)).score_columns
    assert column.values.tolist() == expected


def test_decimal_point_alone_does_not_resolve_comma(write_csv):
    with pytest.raises(InputError, match="'1,250', which could have a decimal mark"):
        report(write_csv("y;s\n0;0.5\n1;1,250\n"), **COLUMN_OPTIONS)


def test_percentages_keep_their_unit(report_on_text):
    result = report_on_text("outcome;score\nno;7,1 %\nyes;80%\n")
    assert result.rocs["score"].thresholds.tolist() == [np.inf, 80, 7.1]
    assert "score >= 80%" in str(result)


@pytest.mark.parametrize("separator", ",;")
def test_boolean_scores_are_read_as_numbers(report_on_text, separator):
    text = "outcome,score\nno,FALSE\nyes,TRUE\nyes,FALSE\n"
    assert report_on_text(text.replace(",", separator)).rocs["score"].auc == 0.75


def test_large_integers_stay_exact_beside_floats(report_on_text):
    result = report_on_text(f"outcome,score\nno,0.5\nno,{2**53}\nyes,{2**53 + 1}\n")
    assert f"score >= {2**53 + 1}\n    TP 1  FP 0" in str(result)


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("integer", [2**53, 2**63 - 2, 2**70, -(2**63)])
def test_large_integers_stay_distinct(report_on_text, separator, integer):
    rows = [f"no,{integer}\n", "no,", f"yes,{integer + 1}", f"no,{integer}"]
    text = "\n".join(["outcome,score", *rows, f"yes,{integer + 3}\n"])
    text = text.replace(",", separator)
    assert f"score >= {integer + 1}\n    TP 2  FP 0" in str(
        report_on_text(text, drop_missing=True)
    )
    result = report_on_text(
        text, drop_missing=True, lower_is_positive=True, positive="no"
    )
    assert f"score <= {integer}\n    TP 2  FP 0" in str(result)


@pytest.mark.parametrize("separator", ",;")
def test_floats_round_trip_exactly(tmp_path, separator):
    scores = np.random.default_rng(0).lognormal(0, 9, 500).tolist()
    lines = [f"{i % 2}{separator}{score!r}" for i, score in enumerate(scores)]
    (tmp_path / "a.csv").write_text("\n".join([f"y{separator}s", *lines]))
    roc = report(tmp_path / "a.csv", label="y", scores="s").rocs["s"]
    assert roc.thresholds[:0:-1].tolist() == sorted(scores)


def test_n_dropped_counts_incomplete_rows_but_not_blank_rows(report_on_text):
    result = report_on_text(
        CLEAN_CSV + "7,,0.3\n\n8,no,\n9,NA,0.1\n10,yes,NaN\n11\n", drop_missing=True
    )
    assert result.rocs["score"].thresholds.tolist() == CLEAN_THRESHOLDS
    assert result.to_dict()["n_dropped"] == 5
    assert "missing value: 5 rows" in str(result)
    assert "excluded 5 further rows" in result.methods


def test_dropping_every_row_of_a_class_raises(report_on_text):
    with expect_input_error("Every row labelled 'yes' lacks a value"):
        report_on_text("outcome,score\nyes,\nno,1\n", drop_missing=True)


@pytest.mark.parametrize(
    "na_text", ["?", ".", "-", "#DIV/0!", "#VALUE!", "n.a.", "\\N", "None"]
)
def test_na_value_in_score_column_is_missing(report_on_text, na_text):
    result = report_on_text(CLEAN_CSV + f"7,no,{na_text}\n" * 5, drop_missing=True)
    assert result.rocs["score"].thresholds.tolist() == CLEAN_THRESHOLDS
    assert result.to_dict()["n_dropped"] == 5


@pytest.mark.parametrize("error", [*SPREADSHEET_ERRORS, "Err:502", "#¡VALOR!", "#NV"])
def test_spreadsheet_errors_in_csv_are_missing(write_csv, error):
    text = f"id,y,s\n#1,0,1\n#2,1,2\n{error},0,3\n#3,{error},3\n#4,0,{error}\n"
    result = report(
        write_csv(text), **COLUMN_OPTIONS, group="id", drop_missing=True
    ).to_dict()
    assert (result["n_groups"], result["n_dropped"]) == (2, 3)


def test_censored_results_tie_beyond_limit(report_on_text):
    text = "outcome,score\nno,<0.01\nyes,< 0.05\nno,0.05\nno,5\nyes,>5\nyes,>5\n"
    result = report_on_text(text)
    assert result.rocs["score"].auc == pytest.approx(6.5 / 9)
    assert "score >5\n    TP 2  FP 0" in str(result) and "2 results of >5" in str(
        result
    )
    with expect_input_error("either side of 7"):
        report_on_text(text, threshold=7)


def test_adjacent_censoring_limits_must_not_overlap(report_on_text):
    assert (
        report_on_text("outcome,score\nno,≤5\nyes,≤5\nyes,>5\n").rocs["score"].auc
        == 0.75
    )
    with expect_input_error("cannot be ranked"):
        report_on_text("outcome,score\nno,≤5\nyes,≥5\n")


def test_large_integer_is_checked_against_censoring_limit(report_on_text):
    text = f"outcome,score\nno,7\nno,\nyes,{2**53 + 1}\n"
    assert report_on_text(text + "no,<5\n", drop_missing=True).rocs["score"].auc == 1
    with expect_input_error("holds '>9', which cannot be ranked"):
        report_on_text(text + "no,>9\n", drop_missing=True)
