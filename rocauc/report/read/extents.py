"""Measure a sheet before python-calamine loads it.

It allocates every cell up to the last value, and aborts the process if that fails.
"""

import re
import struct
from collections.abc import Iterator
from pathlib import Path
from string import ascii_uppercase
from typing import IO
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile, is_zipfile

from rocauc.report.read import limits

Extent = tuple[int, int]  # the row count and column count from A1 to the last value
BLOCK_BYTES = 2**20
NONEMPTY_CELL = re.compile(rb"""r=["']([A-Z]{1,3})([0-9]+)["'][^<>]*+(?<!/)>(?!</)""")
DIMENSION = re.compile(rb'dimension ref="[A-Z]+[0-9]+:([A-Z]{1,3})([0-9]+)"')
# Record types of the binary format, .xlsb.
ROW_RECORD, VALUE_RECORDS, SHEET_RECORD = 0, range(2, 12), 156


def check_extent(extent: Extent) -> None:
    """Raise ValueError if a sheet of this extent is over the cell limit."""
    row_count, column_count = extent
    if row_count * column_count > limits.MAX_SHEET_CELLS:
        raise ValueError(
            f"its values extend to row {row_count:,} and column {column_count:,}, which "
            f"is over the limit of {limits.MAX_SHEET_CELLS:,} cells"
        )


def measure_excel_sheet(path: Path, name: str) -> Extent:
    """Return the extent of a sheet, or (0, 0) for .xls, which cannot pass the limit."""
    if not is_zipfile(path):
        return 0, 0
    with ZipFile(path) as archive:
        member = _find_sheet_member(archive, name)
        if member is None:
            return 0, 0
        with archive.open(member) as file:
            is_binary = member.lower().endswith(".bin")
            return _measure_binary(file) if is_binary else _measure_xml(file)


def _find_sheet_member(archive: ZipFile, name: str) -> str | None:
    """Follow the workbook's relationship from a sheet's name to its archive member."""
    members = {member.lower(): member for member in archive.namelist()}
    for member in members.values():
        directory, _, filename = member.rpartition("/")
        if filename.lower() not in ("workbook.xml", "workbook.bin"):
            continue
        relationship_id = _read_relationship_ids(archive, member).get(name)
        relationships = members[
            f"{directory}/_rels/{filename}.rels".lower().lstrip("/")
        ]
        for element in fromstring(archive.read(relationships)):
            if element.get("Id") == relationship_id:
                target = element.get("Target", "")
                target = target if target.startswith("/") else f"{directory}/{target}"
                return members.get(target.lower().lstrip("/"))
    return None


def _read_relationship_ids(archive: ZipFile, member: str) -> dict[str, str]:
    """Return each sheet's relationship id, by the sheet's name."""
    if member.lower().endswith(".xml"):
        return {
            sheet.get("name", ""): value
            for sheet in fromstring(archive.read(member)).iterfind(".//{*}sheet")
            for attribute, value in sheet.items()
            if attribute.endswith("}id")
        }
    ids = {}
    with archive.open(member) as file:
        for record_type, data in _iterate_records(file):
            if record_type == SHEET_RECORD:  # 8 bytes, then two length-prefixed strings
                id_end = 12 + 2 * struct.unpack_from("<i", data, 8)[0]
                name = data[id_end + 4 :].decode("utf-16-le", "replace")
                ids[name] = data[12:id_end].decode("utf-16-le", "replace")
    return ids


def _measure_xml(file: IO[bytes]) -> Extent:
    """Return the declared extent if it is within the limit, and else scan the cells.

    A declared extent is an upper bound: it includes cells that are only formatted.
    """
    if declared := DIMENSION.search(file.read(BLOCK_BYTES)):
        extent = int(declared[2]), _parse_column_letters(declared[1])
        if extent[0] * extent[1] <= limits.MAX_SHEET_CELLS:
            return extent
    file.seek(0)
    row_count, overlap = 0, b""
    letters: set[bytes] = set()
    while block := file.read(BLOCK_BYTES):
        text = overlap + block
        if references := NONEMPTY_CELL.findall(text):
            block_letters, rows = zip(*references)
            letters.update(block_letters)
            row_count = max(row_count, *map(int, set(rows)))
        overlap = text[-200:]  # a tag may cross the end of the block
    return row_count, max(map(_parse_column_letters, letters), default=0)


def _parse_column_letters(letters: bytes) -> int:
    number = 0
    for letter in letters.decode():
        number = 26 * number + ascii_uppercase.index(letter) + 1
    return number


def _measure_binary(file: IO[bytes]) -> Extent:
    row_index = row_count = column_count = 0
    for record_type, data in _iterate_records(file):
        if record_type == ROW_RECORD:
            row_index = int.from_bytes(data[:4], "little")
        elif record_type in VALUE_RECORDS:
            row_count = max(row_count, row_index + 1)
            column_count = max(column_count, int.from_bytes(data[:4], "little") + 1)
    return row_count, column_count


def _iterate_records(file: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """Yield the type and data of each record. Type and size are base-128 varints."""
    content, offset = file.read(), 0

    def read_varint() -> int:
        nonlocal offset
        value = shift = 0
        while (byte := content[offset]) > 0x7F and shift < 21:
            value, shift, offset = value | (byte & 0x7F) << shift, shift + 7, offset + 1
        offset += 1
        return value | byte << shift

    while offset < len(content):
        record_type, size = read_varint(), read_varint()
        yield record_type, content[offset : offset + size]
        offset += size
