"""NumPy parses long files in blocks. An irregular row in a block must be detected."""

import csv
import io
import random
import re

import pytest

from rocauc.report import InputError
from rocauc.report._options import Options
from rocauc.report.read import builder, limits, numeric, read_dataset

DEFAULT_OPTIONS = {"label": "y", "scores": "s", "drop_missing": True}


@pytest.fixture(params=[1, 40, 10_000])
def read_csv(request, tmp_path, monkeypatch):
    monkeypatch.setattr(builder, "BATCH_CHARACTERS", request.param)
    monkeypatch.setattr(numeric, "SAMPLE_CELL_COUNT", 2)

    def read_csv(text, **options):
        (tmp_path / "a.csv").write_text(text, encoding="utf-8")
        return read_dataset(tmp_path / "a.csv", Options(**DEFAULT_OPTIONS | options))

    return read_csv


def build_csv_with_row_32(row, row_template="{},{}.5,ok\n"):
    rows = [row_template.format(k % 2, k) for k in range(60)]
    header = "y,s,note\n".replace(",", row_template[2])
    return "".join(
        [header, *rows[:28], "\n", f"{row_template[2] * 2}\n", row, *rows[28:]]
    )


@pytest.mark.parametrize(
    ("row", "value"),
    [
        (f"1,{2**53 + 1},ok\n", 2**53 + 1),
        ('1,"1,234.5",ok\n', 1234.5),
        ("1,−２.５,ok\n", -2.5),
        ('1, "7.25", "a, b"\n', 7.25),
        ('1,7.25,"two\n\nlines"\n', 7.25),
        ("1,7.25\n", 7.25),
        ("1,7.25,ok,,\n", 7.25),
    ],
)
def test_irregular_row_is_parsed(read_csv, row, value):
    dataset = read_csv(build_csv_with_row_32(row))
    expected = [k + 0.5 for k in range(60)]
    assert dataset.score_columns[0].values.tolist() == [
        *expected[:28],
        value,
        *expected[28:],
    ]
    assert dataset.n_dropped == 0
    assert list(dataset.short_row_numbers) == [32] * (row.count(",") == 1)


@pytest.mark.parametrize(
    ("row", "row_template", "message"),
    [
        ("1,inf,ok\n", "{},{}.5,ok\n", "Row 32 of 's' holds 'inf'"),
        ("1,1e999,ok\n", "{},{}.5,ok\n", "Row 32 of 's' holds '1e999'"),
        ("1,nan,ok\n", "{},{}.5,ok\n", "Row 32 has no value"),
        ('1,0.5,"open\n', "{},{}.5,ok\n", "Row 32 opens a quotation mark"),
        ('"\n', "{},{}.5,ok\n", "Row 32 opens a quotation mark"),
        ("1,0,5,ok\n", "{},{}.5,ok,\n", "Row 32 has more cells"),
        ("1;1.250;ok\n", "{};{};ok\n", "'1.250', which could have"),
        ("1;1.5;ok\n", "{};{},5;ok\n", "'1.5', which is not written like"),
        ('1,0.5,ok\n1,"0,5",ok\n', "{},{},ok\n", "'0,5', which is not written like"),
        (" 1 0.5\n", "{} {}.5 ok\n", "Row 32 has fewer cells"),
    ],
)
def test_invalid_row_raises_with_row_number(read_csv, row, row_template, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_csv(build_csv_with_row_32(row, row_template), drop_missing=False)


def test_short_rows_raise_with_space_separator(read_csv):
    with pytest.raises(InputError, match="Row 2 has fewer cells"):
        read_csv("y s note\n" + "0 1.5\n1 2.5\n" * 20)


def test_decimal_option_applies_to_every_block(read_csv):
    with pytest.raises(InputError, match=r"Row 32 of 's' holds '0\.5'"):
        read_csv(build_csv_with_row_32("1,0.5,ok\n", "{},{},ok\n"), decimal="comma")


def test_score_column_used_as_subgroup_keeps_spelling(read_csv):
    dataset = read_csv("y,s\n" + "0,1.50\n1,2.50\n" * 20, by="s")
    assert dataset.subgroup_names == ["1.50", "2.50"]


def test_oversized_line_or_quoted_cell_raises(read_csv, monkeypatch):
    with pytest.raises(InputError, match="Row 32 opens a quotation mark"):
        read_csv(
            build_csv_with_row_32(
                '1,0.5,"' + "words\n" * limits.MAX_LINES_PER_ROW + '"\n'
            )
        )
    monkeypatch.setattr(limits, "MAX_LINE_BYTES", 50)
    with pytest.raises(InputError, match="A line is over the limit"):
        read_csv("y,s," * 20)


@pytest.mark.parametrize("seed", range(10))
def test_csv_module_output_round_trips(read_csv, seed):
    rng, file = random.Random(seed), io.StringIO()
    separator = rng.choice(",;\t|")
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
    notes = ["", 'a "b"', f"a{separator} b", "a\nb", "#", *["ok"] * 20]
    rows = [[rng.choice(notes), k % 2, rng.gauss(0, 9), "x"] for k in range(150)]
    writer = csv.writer(file, delimiter=separator, quoting=quoting, lineterminator="\n")
    writer.writerows([["note", "y", "s", "more"], *rows])
    dataset = read_csv(file.getvalue())
    assert dataset.score_columns[0].values.tolist() == [row[2] for row in rows]
    assert dataset.is_positive.tolist() == [row[1] for row in rows]
