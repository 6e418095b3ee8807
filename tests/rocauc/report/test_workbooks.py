"""Sheets, merged cells, error cells and formulas in workbooks."""

import re
from pathlib import Path
from zipfile import ZipFile

import pytest

from rocauc.report import InputError, preview, report
from rocauc.report.read import builder
from tests.rocauc.report.helpers import (
    CLEAN_OPTIONS,
    CLEAN_ROWS,
    COLUMN_OPTIONS,
    SPREADSHEET_ERRORS,
    assert_matches_clean_csv,
    expect_input_error,
    format_ods_cells,
    write_edited_sheets,
    write_ods,
    write_sheets,
)


def assert_merge_fills_both_columns(path):
    for name in "region", "id":
        subgroups = report(path, **COLUMN_OPTIONS, by=name).to_dict()["scores"]["s"][
            "subgroups"
        ]
        assert {key: item["auc"] for key, item in subgroups.items()} == {"A": 1, "B": 0}
    assert [item["values"] for item in preview(path)["columns"][:2]] == [["A", "B"]] * 2


def test_workbook_with_title_and_offset_matches_clean_csv(tmp_path):
    rows = [[], ["Trial 7"], *([None, *row] for row in CLEAN_ROWS)]
    rows[4][3] = " 0,75"  # typed as text, among real numbers
    rows.insert(5, [" "])
    path = write_sheets(tmp_path / "a.XLSX", notes=[["Read me"]], data=rows)
    assert_matches_clean_csv(report(path, **CLEAN_OPTIONS))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ([7, "no", "high"], "Row 10 of 'score' holds 'high'"),
        ([7, "no", True], "Row 10 of 'score' holds 'True'"),
        ([7, "no", "1.513"], "Row 10 of 'score' holds '1.513', which could have"),
        ([None, "#REF!", "#REF!"], "Row 10 has no value"),
    ],
)
def test_invalid_workbook_cell_raises_with_row_number(tmp_path, row, message):
    with expect_input_error(message):
        report(
            write_sheets(tmp_path / "a.xlsx", data=[[], *CLEAN_ROWS, [], row]),
            **CLEAN_OPTIONS,
        )


def test_several_matching_sheets_require_sheet_option(tmp_path):
    path = write_sheets(tmp_path / "a.xlsx", train=CLEAN_ROWS[:4], test=CLEAN_ROWS)
    with expect_input_error("'train', 'test' each have these columns"):
        report(path, **CLEAN_OPTIONS)
    with expect_input_error("The sheets are 'train', 'test'"):
        report(path, sheet="other", **CLEAN_OPTIONS)
    assert_matches_clean_csv(report(path, sheet="Test", **CLEAN_OPTIONS))


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_xls_and_ods_match_clean_csv(suffix):
    assert_matches_clean_csv(
        report(Path(__file__).with_name(f"clean.{suffix}"), **CLEAN_OPTIONS)
    )


def test_visible_sheet_is_preferred_and_named(tmp_path):
    def hide_sheet(workbook):
        workbook["old"].sheet_state = "hidden"

    result = report(
        write_edited_sheets(
            tmp_path / "a.xlsx", hide_sheet, new=CLEAN_ROWS, old=CLEAN_ROWS[:4]
        ),
        **CLEAN_OPTIONS,
    )
    assert_matches_clean_csv(result)
    assert "From the sheet 'new'" in str(result)
    result = report(
        write_edited_sheets(
            tmp_path / "a.xlsx", hide_sheet, new=[["x"]], old=CLEAN_ROWS
        ),
        **CLEAN_OPTIONS,
    )
    assert result.to_dict()["sheet"] == "old"


@pytest.mark.parametrize("drop_missing", [False, True])
def test_formula_without_cached_value_raises_with_advice(tmp_path, drop_missing):
    rows = [CLEAN_ROWS[0], *([n, label, "=A2*2"] for n, label, _ in CLEAN_ROWS[1:])]
    with expect_input_error("open and save the workbook"):
        report(
            write_sheets(tmp_path / "a.xlsx", data=rows),
            drop_missing=drop_missing,
            **CLEAN_OPTIONS,
        )


@pytest.mark.parametrize("error", [*SPREADSHEET_ERRORS, "#ANY KIND"])
def test_workbook_error_cells_are_missing(write_workbook, error):
    def add_errors(sheet):
        for reference in "A4", "B5", "C6":
            sheet[reference] = error
            sheet[reference].data_type = "e"

    rows = [["id", "y", "s"], *([k, k % 2, k] for k in range(5))]
    path = write_workbook(rows, add_errors)
    with pytest.raises(InputError, match=r"Row 4 has no value for 'id' \(3 "):
        report(path, **COLUMN_OPTIONS, group="id")
    result = report(path, **COLUMN_OPTIONS, group="id", drop_missing=True).to_dict()
    assert (result["n_groups"], result["n_dropped"]) == (2, 3)


def test_merged_label_fills_its_rows(tmp_path, monkeypatch):
    def merge_cells(workbook):
        workbook["data"].merge_cells("C3:C5")
        workbook["data"].merge_cells("C6:C8")

    monkeypatch.setattr(builder, "BATCH_ROW_COUNT", 2)
    rows = [
        [],
        *(
            [None, *row]
            for row in [CLEAN_ROWS[0], *CLEAN_ROWS[1::2], *CLEAN_ROWS[2::2]]
        ),
    ]
    assert_matches_clean_csv(
        report(
            write_edited_sheets(tmp_path / "a.xlsx", merge_cells, data=rows),
            **CLEAN_OPTIONS,
        )
    )


def test_merged_label_fills_its_rows_in_ods(tmp_path):
    def format_row(*cells, repeat_count=1):
        start = f'<table:table-row table:number-rows-repeated="{repeat_count}">'
        return f"{start}{''.join(cells)}</table:table-row>"

    def format_cell(text, rows=1):
        return (
            f'<table:table-cell office:value-type="string" table:number-rows-spanned='
            f'"{rows}"><text:p>{text}</text:p></table:table-cell>'
        )

    margin = '<table:table-cell table:number-columns-repeated="2"/>'
    covered = "<table:covered-table-cell/>"
    rows = [
        format_row(margin, repeat_count=3),
        format_row(margin, format_cell("outcome"), format_cell("score")),
    ]
    for (_, label, first), *rest in CLEAN_ROWS[1::2], CLEAN_ROWS[2::2]:
        rows.append(format_row(margin, format_cell(label, rows=3), format_cell(first)))
        rows += [format_row(margin, covered, format_cell(score)) for *_, score in rest]
    notes_rows = format_row(margin, repeat_count=4) + format_row(
        margin, format_cell("a"), format_cell("b", rows=9)
    )
    tables = (
        f'<table:table table:name="notes">{notes_rows}</table:table>'
        f'<table:table table:name="data">{"".join(rows)}</table:table>'
    )
    with (
        ZipFile(Path(__file__).with_name("clean.ods")) as clean,
        ZipFile(tmp_path / "a.ods", "w") as merged,
    ):
        for name in clean.namelist():
            text = clean.read(name).decode()
            merged.writestr(name, re.sub("<table:table .*</table:table>", tables, text))
    assert_matches_clean_csv(
        report(tmp_path / "a.ods", drop_missing=True, **CLEAN_OPTIONS)
    )


def test_merged_cell_fills_its_columns(write_workbook):
    def merge_cells(sheet):
        sheet.merge_cells("A2:B3")
        sheet.merge_cells("A4:B5")

    rows = [
        ["A", None, 0, 1],
        [None, None, 1, 2],
        ["B", None, 0, 4],
        [None, None, 1, 3],
    ]
    header = ["region", "id", "y", "s"]
    assert_merge_fills_both_columns(write_workbook([header, *rows], merge_cells))


def test_merged_cell_fills_its_columns_in_ods(tmp_path):
    span_attributes = 'table:number-rows-spanned="2" table:number-columns-spanned="2"'
    covered = "<table:covered-table-cell/>"
    rows = [format_ods_cells("region", "id", "y", "s")]
    for name, negative, positive in ("A", 1, 2), ("B", 4, 3):
        merged = format_ods_cells(name, attributes=span_attributes)
        rows.append(merged + covered + format_ods_cells(0, negative))
        rows.append(covered * 2 + format_ods_cells(1, positive))
    assert_merge_fills_both_columns(write_ods(tmp_path / "a.ods", [*rows, 10**6]))


def test_merged_section_title_does_not_fill_label_and_score(write_workbook):
    rows = [["id", "y", "s"], ["Site A"], [1, 0, 1], [2, 1, 2]]
    path = write_workbook(rows, lambda sheet: sheet.merge_cells("A2:C2"))
    assert report(path, **COLUMN_OPTIONS, drop_missing=True).to_dict()["n_dropped"] == 1
    assert preview(path)["columns"][1]["values"] == ["0", "1"]
