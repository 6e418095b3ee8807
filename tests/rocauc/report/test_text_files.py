"""Text tables in any dialect give the clean file's result, or an error with the cause."""

import gzip
import re

import pytest

from rocauc.report import InputError, preview, report
from rocauc.report.read import builder, limits
from tests.rocauc.report.helpers import (
    CLEAN_CSV,
    CLEAN_OPTIONS,
    COLUMN_OPTIONS,
    assert_matches_clean_csv,
    expect_input_error,
)

SEMICOLON_CSV = CLEAN_CSV.replace(",", ";")
DECIMAL_COMMA_CSV = SEMICOLON_CSV.replace(".", ",")
EQUIVALENT_CSVS = {
    "clean": CLEAN_CSV,
    "semicolons": SEMICOLON_CSV,
    "tabs": CLEAN_CSV.replace(",", "\t"),
    "decimal commas": DECIMAL_COMMA_CSV,
    "quoted decimal commas": re.sub(r"(-?\d+)\.(\d+)", r'"\1,\2"', CLEAN_CSV),
    "thousands commas": CLEAN_CSV.replace("1234.5", '"1,234.5"'),
    "thousands points": DECIMAL_COMMA_CSV.replace("1234,5", "1.234,5"),
    "thousands spaces": DECIMAL_COMMA_CSV.replace("1234,5", "1\u202f234,5"),
    "typed digits": CLEAN_CSV.replace("-0.25", "−０．２５"),
    "exponent": DECIMAL_COMMA_CSV.replace("0,125", "1,25E-01"),
    "BOM and quotes": "\ufeff"
    + re.sub(r"\w+,(.+,)", r"\1", CLEAN_CSV).replace("outcome", '"outcome"'),
    "Windows line ends": CLEAN_CSV.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN_CSV.replace("\n", "\r"),
    "spaces": CLEAN_CSV.replace(",", " , ").replace("\n", " \n"),
    "letter case": CLEAN_CSV.replace("outcome", "OUTCOME").replace(
        "3,yes", "3,Yes\u3000"
    ),
    "blank rows": CLEAN_CSV.replace("\n3", "\n\n,,\n   \n\n3") + ",,\n\n",
    "title": '"Trial 7,\nfinal"\nExported;today\n\n' + DECIMAL_COMMA_CSV,
    "trailing separators": CLEAN_CSV.replace("5\n", "5,\n"),
    "short rows": CLEAN_CSV.replace("score", "score,remark"),
    "stray quotes": CLEAN_CSV.replace("2,no", '2",no').replace("4,no", '4",no'),
    "comment sign": CLEAN_CSV.replace("1,yes", "#1,yes"),
    "None as a label": CLEAN_CSV.replace("no", "None"),
    "pipes": CLEAN_CSV.replace(",", "|"),
    "aligned by spaces": CLEAN_CSV.replace(",", "   ").replace("\n", " \n  "),
    "R's row names": CLEAN_CSV.replace("id,", "").replace(",", " "),
    "R's row names, with tabs": CLEAN_CSV.replace("id,", "").replace(",", "\t"),
    "a separator after every row": CLEAN_CSV.replace("\n", ",\n").replace(
        "score,", "score"
    ),
    "a note of several lines": CLEAN_CSV.replace("score", "score,note").replace(
        "0.75", '0.75,"first,\nsecond, third, fourth"'
    ),
    "a spare separator, beside a second binary column": re.sub(
        r"(yes|no),(.*)", r"\1,1,\2,40,", CLEAN_CSV.replace("score", "pred,score,age")
    ),
    "R's row names, before another binary column": re.sub(
        r"(\d),", r"\1,F,", CLEAN_CSV.replace("id", "sex")
    ).replace(",", " "),
    "prose with dates and commas": re.sub(r"(?m)^\w+,", "", CLEAN_CSV)
    .replace("score", "score,note")
    .replace(
        "0.75", '0.75,"seen\nMarch 3, 2020\nslow, loud, dirty\nstill, cheap, fine"'
    ),
    "unused duplicate": CLEAN_CSV.replace("score", "score,id"),
}
INVALID_CSVS = [
    ("", "The file is empty"),
    ("\n,,\n", "The file is empty"),
    ("id,outcome,score\n\n", "no rows below"),
    ("id,outcome,score", "no rows below"),
    (
        "Title\n" + DECIMAL_COMMA_CSV.replace("score", "p"),
        "columns are 'id', 'outcome', 'p'.",
    ),
    (CLEAN_CSV.replace("id", "score"), "Columns 1 and 3 are both called 'score'"),
    (
        '"A\nB"\n\n' + CLEAN_CSV.replace("\n4,no,-0.25", "\n\n4,no,low"),
        "Row 8 of 'score'",
    ),
    (CLEAN_CSV.replace("0.5", "inf"), "Row 4 of 'score' holds 'inf'"),
    (CLEAN_CSV.replace("0.5", "10²"), "Row 4 of 'score' holds '10²'"),
    (CLEAN_CSV.replace("0.5", "0.5\x001"), r"holds '0.5\x001'"),
    (
        CLEAN_CSV.replace("0.125", '"0,125"'),
        "Row 7 of 'score' holds '0,125', which is not w",
    ),
    (
        DECIMAL_COMMA_CSV.replace("0,125", "1.250"),
        "Row 7 of 'score' holds '1.250', which could have",
    ),
    (CLEAN_CSV.replace("0.9", "0,9"), "Row 2 has more cells"),
    (CLEAN_CSV.replace("1,yes", "1" * 200_000 + ",a,b,yes"), "Row 2 has more"),
    (CLEAN_CSV.replace("0.5", "0,5"), "Row 4 has more cells"),
    (
        "Title\n" + CLEAN_CSV + "7,no,1\n" * 120 + "8,no,1,2,3\n",
        "Row 129 has more cells",
    ),
    ("Title\n" + CLEAN_CSV.replace("3,yes", '3,"yes'), "Row 5 opens a quotation mark"),
    (
        CLEAN_CSV.replace("score", "score,note")
        .replace("0.75", '0.75,"')
        .replace("-0.25", '-0.25,"'),
        "Row 3 opens a quotation mark",
    ),
    (
        CLEAN_CSV.replace("2,no", '",no').replace("3,yes", '",yes'),
        "Row 3 opens a quotation",
    ),
    ("x,outcome,age,score,note\n1,no,yes,70,1,\n2,yes,no,40,2,\n", "not clear which"),
    ("id,outcome,score\n1,yes,0,9\n2,no,1,2\n3,no,0,3\n", "Row 2 has more cells"),
    (
        CLEAN_CSV.replace(",", " ").replace("3 yes 0.5", "yes 0.5"),
        "Row 4 has fewer cells",
    ),
    (CLEAN_CSV.partition("\n")[2], "seems to have no header"),
    (CLEAN_CSV.replace("0.125", "1_25"), "holds '1_25'"),
    (CLEAN_CSV.replace("0.125", "12%"), "not written like"),
    (CLEAN_CSV.replace("0.125", "<0.6"), "holds '<0.6', which cannot be ranked"),
    (CLEAN_CSV.replace("0.125", "≥1234.5"), "cannot be ranked"),
    (CLEAN_CSV.replace("0.125", "<LOD"), "holds '<LOD', which is not a finite"),
    ('outcome  score  note\nno  1  a\nyes  2  "\nno  3  "\nyes  4  b\n', "Row 3 opens"),
    ('outcome,note,score\nno,,1\nyes,,4\nno,",NA\nyes,",2\n', "Row 4 opens"),
    ('outcome,score,"note\nno,1,\nyes,2,5 ft 3"\nno,3,\nyes,4,\n', "Row 1 opens"),
    (
        "k,outcome,sex,score,age\n1,yes,0,,40,\n2,no,1,,50,\n3,no,1,,60,\n",
        "not clear which",
    ),
    ("7,no,0.3\n" + CLEAN_CSV, "Row 1 looks like a case"),
    (CLEAN_CSV.replace("4,no", "4,maybe"), "'maybe' (first in row 5)"),
    (CLEAN_CSV.replace("no", "YES"), "only one class, 'yes'"),
    (
        CLEAN_CSV.replace("yes", "ja"),
        "'yes' is not in 'outcome', whose labels are 'ja', 'no'",
    ),
    (CLEAN_CSV + "".join(f"7,{n},1\n" for n in range(20)), "many different values"),
    (CLEAN_CSV.replace("0.5", ""), "Row 4 has no value for 'score' (1 incomplete row "),
    (
        CLEAN_CSV + "\n7,,\n8,no\n",
        "Row 9 has no value for 'outcome' (2 incomplete rows",
    ),
]


@pytest.mark.parametrize("variant", EQUIVALENT_CSVS)
def test_equivalent_csv_matches_clean_csv(report_on_text, variant):
    assert_matches_clean_csv(report_on_text(EQUIVALENT_CSVS[variant]))


@pytest.mark.parametrize(
    ("text", "message"), INVALID_CSVS, ids=[m for _, m in INVALID_CSVS]
)
def test_invalid_csv_raises_with_cause_and_advice(report_on_text, text, message):
    with expect_input_error(message) as raised:
        report_on_text(text)
    assert raised.value.advice


@pytest.mark.parametrize("variant", EQUIVALENT_CSVS)
def test_preview_of_equivalent_csv_finds_same_columns(tmp_path, variant):
    (tmp_path / "a.csv").write_bytes(EQUIVALENT_CSVS[variant].encode())
    result = preview(tmp_path / "a.csv")
    columns = {column["name"].lower(): column for column in result["columns"]}
    assert result["n_rows"] == len(columns["score"]["values"]) == 6
    assert columns["outcome"]["values"] in (["yes", "no"], ["yes", "None"])
    assert columns["score"]["is_numeric"] and not columns["outcome"]["is_numeric"]


@pytest.mark.parametrize("encoding", ["cp932", "utf-16"])
def test_non_utf8_file_requires_encoding_option(report_on_text, encoding):
    text = (
        CLEAN_CSV.replace("outcome", "転帰").replace("yes", "陽性").replace(",", "\t")
    )
    options = {"file_encoding": encoding, "label": "転帰", "positive": "陽性"}
    with expect_input_error("Set encoding= to cp932"):
        report_on_text(text, **options)
    assert_matches_clean_csv(report_on_text(text, encoding=encoding, **options))


def test_first_data_row_is_not_used_as_header(report_on_text):
    text = "0.1,0\n0.6,0\n0.4,1\n0.9,1\n"
    with expect_input_error("no header"):
        report_on_text(text, label="0", scores="0.1", positive=None)
    numbered = report_on_text("0,1\n" + text, label="1", scores="0", positive=None)
    assert numbered.to_dict()["n"] == 4


def test_gzip_file_is_read_and_size_limited(tmp_path, monkeypatch):
    (path := tmp_path / "a.csv.gz").write_bytes(
        gzip.compress((CLEAN_CSV + "\n" * 999).encode())
    )
    assert_matches_clean_csv(report(path, **CLEAN_OPTIONS))
    monkeypatch.setattr(limits, "MAX_TEXT_BYTES", 500)
    with expect_input_error("over the limit"):
        report(path, **CLEAN_OPTIONS)


def test_progress_is_printed_only_after_delay(report_on_text, capsys, monkeypatch):
    report_on_text(CLEAN_CSV)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(builder, "PROGRESS_DELAY_SECONDS", 0)
    report_on_text(CLEAN_CSV)
    assert capsys.readouterr().err.endswith("Reading: 6 rows\n")


def test_short_row_among_full_rows_is_noted(report_on_text):
    text = (
        CLEAN_CSV.replace("\n", ",40\n").replace("score,40", "score,age") + "7,no,55\n"
    )
    assert "first in row 8" in " ".join(report_on_text(text).to_dict()["notes"])
    assert "fewer cells" not in str(report_on_text(EQUIVALENT_CSVS["short rows"]))


def test_text_file_with_xls_suffix_is_read_as_text(tmp_path):
    (tmp_path / "a.xls").write_text(EQUIVALENT_CSVS["tabs"])
    assert_matches_clean_csv(report(tmp_path / "a.xls", **CLEAN_OPTIONS))


@pytest.mark.parametrize(
    ("text", "row_number"),
    [
        ("y,s,note\n0,800,\n0,900,\n1,950,\n1,1,200,\n", 5),
        ("y,s,note\n1,1,200,\n1,1,300,\n1,1,400,\n0,900,\n", 2),
        ("y,s,note\n0,800,,\n1,950,ok,\n1,1,200,,\n", 4),
        ("y,s,age,note\n0,800,,\n1,950,40,\n1,1,200,,\n", 4),
        ("y,s,\n0,800,\n1,950,\n1,1,200,\n", 4),
        ("name,y,s,note\nLee,0,1,\nKim,1,2,\nSmith, J,1,3,\n", 4),
        ("name,s,y,note\nLee,1,0,\nKim,2,1,\nSmith, J,3,1,\n", 4),
        ("y;s;note\n0;8; \n1;9; \n1;1;2; \n", 4),
        ("y,s,note\n" + "0,800,\n" * 300 + "1,1,200,\n", 302),
        ("y,s,note\n1,1,200,\n" + "0,800,ok\n" * 300 + "1,950,\n", 2),
    ],
)
def test_surplus_field_raises_if_last_column_can_be_empty(write_csv, text, row_number):
    expected = f"Row {row_number} has more cells than the header"
    with pytest.raises(InputError, match=expected):
        report(write_csv(text), **COLUMN_OPTIONS, drop_missing=True)
    with pytest.raises(InputError, match=expected):
        preview(write_csv(text))


@pytest.mark.parametrize(
    "text",
    [
        "y,s,note\n0,8,,\n0,9,ok,\n1,10,,\n",
        "y,s,note\n0,8,\n,,,,,\n0,9,\n1,10,\n",
        "y,s,note\n0,8,ok\n,,\n0,9,ok,\n1,10,ok\n",
    ],
)
def test_unambiguous_trailing_separators_are_ignored(write_csv, text):
    roc = report(write_csv(text), **COLUMN_OPTIONS).rocs["s"]
    assert roc.thresholds[1:].tolist() == [10, 9, 8]
