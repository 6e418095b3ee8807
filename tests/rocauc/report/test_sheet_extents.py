"""A sheet whose last value is past the cell limit is never loaded."""

import struct
from zipfile import ZipFile

import pytest
from openpyxl.styles import Font

from rocauc.report import InputError, report
from rocauc.report.read import extents
from tests.rocauc.report.helpers import (
    CLEAN_OPTIONS,
    CLEAN_ROWS,
    COLUMN_OPTIONS,
    assert_matches_clean_csv,
    expect_input_error,
    format_ods_cells,
    linux_only,
    run_command,
    write_edited_sheets,
    write_ods,
)

MINIMAL_ROWS = [["y", "s"], [0, 1], [1, 2]]


def write_xlsb(path, rows_by_index):
    """Write the smallest .xlsb workbook, from {row index: {column index: text}}."""

    def encode_record(record_type, data=b""):
        low, high = record_type & 0x7F, record_type >> 7
        return bytes([low | 0x80, high] if high else [low]) + bytes([len(data)]) + data

    def encode_text(text):
        return struct.pack("<I", len(text)) + text.encode("utf-16-le")

    sheet = encode_record(148, bytes(16)) + encode_record(145)
    for row_index, cells in rows_by_index.items():
        sheet += encode_record(0, struct.pack("<I", row_index) + bytes(13))
        for index, text in cells.items():
            sheet += encode_record(6, struct.pack("<II", index, 0) + encode_text(text))
    workbook = encode_record(156, bytes(8) + encode_text("rId1") + encode_text("data"))
    relationship = (
        '<Relationships><Relationship Id="{}" Target="{}" Type="{}"/></Relationships>'
    )
    types = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    with ZipFile(path, "w") as archive:
        archive.writestr(
            "_rels/.rels",
            relationship.format("rId1", "xl/workbook.bin", f"{types}/officeDocument"),
        )
        archive.writestr(
            "xl/workbook.bin", workbook + encode_record(144) + encode_record(132)
        )
        archive.writestr(
            "xl/_rels/workbook.bin.rels",
            relationship.format("rId1", "worksheets/sheet1.bin", f"{types}/worksheet"),
        )
        archive.writestr(
            "xl/worksheets/sheet1.bin", sheet + encode_record(146) + encode_record(130)
        )
    return path


def test_oversized_xlsx_sheet_raises(tmp_path):
    path = write_edited_sheets(
        tmp_path / "a.xlsx",
        lambda workbook: workbook["data"].cell(1048576, 16384, "x"),
        data=CLEAN_ROWS,
    )
    with expect_input_error("stray cell"):
        report(path, **CLEAN_OPTIONS)


def test_oversized_unused_sheet_does_not_affect_result(tmp_path):
    def add_stray_cell(workbook):
        workbook["notes"].cell(1048576, 16384, "x")

    assert_matches_clean_csv(
        report(
            write_edited_sheets(
                tmp_path / "a.xlsx", add_stray_cell, notes=[["a"]], data=CLEAN_ROWS
            ),
            **CLEAN_OPTIONS,
        )
    )


def test_skipped_sheet_is_noted(write_workbook):
    def add_sheet(sheet):
        sheet.parent.create_sheet("notes").cell(2**20, 95, "x")

    result = report(write_workbook(MINIMAL_ROWS, add_sheet), **COLUMN_OPTIONS)
    assert "The sheet 'notes' could not be read" in str(result)


@linux_only
def test_oversized_sheet_is_rejected_under_2_gb_memory_limit(write_workbook):
    path = write_workbook(MINIMAL_ROWS, lambda sheet: sheet.cell(2**20, 95, "x"))
    process = run_command(path, shell_template='ulimit -v 2000000; exec "$@"')
    (line,) = process.stderr.splitlines()
    assert process.returncode == 2 and "row 1,048,576 and column 95" in line


def test_formatted_empty_cell_does_not_extend_sheet(write_workbook):
    def format_cell(sheet):
        sheet.cell(2**20, 95).font = Font(bold=True)

    assert (
        report(write_workbook(MINIMAL_ROWS, format_cell), **COLUMN_OPTIONS).to_dict()[
            "n"
        ]
        == 2
    )


@pytest.mark.parametrize("block_size", [7, 2**20])
def test_measure_excel_sheet_returns_extent_for_any_block_size(
    write_workbook, monkeypatch, block_size
):
    monkeypatch.setattr(extents, "BLOCK_BYTES", block_size)
    path = write_workbook(MINIMAL_ROWS, lambda sheet: sheet.cell(2, 703, "x"))
    assert extents.measure_excel_sheet(path, "Sheet") == (3, 703)


def test_oversized_xlsb_sheet_raises(tmp_path):
    rows = {
        index: dict(enumerate(map(str, row))) for index, row in enumerate(MINIMAL_ROWS)
    }
    assert (
        report(write_xlsb(tmp_path / "a.xlsb", rows), **COLUMN_OPTIONS).to_dict()["n"]
        == 2
    )
    path = write_xlsb(tmp_path / "a.xlsb", rows | {999_999: {29: "x"}})
    with pytest.raises(InputError, match="row 1,000,000 and column 30"):
        report(path, **COLUMN_OPTIONS)


def test_oversized_ods_sheet_raises(tmp_path):
    stray_cells = (
        '<table:table-cell table:number-columns-repeated="29"/>' + format_ods_cells(1)
    )
    path = write_ods(
        tmp_path / "a.ods", [format_ods_cells("y", "s"), 999_998, stray_cells]
    )
    with pytest.raises(InputError, match="row 1,000,000 and column 30"):
        report(path, **COLUMN_OPTIONS)
