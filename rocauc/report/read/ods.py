"""Scan an OpenDocument workbook for what python-calamine does not report."""

from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from rocauc.report.read.extents import Extent
from rocauc.report.read.merges import Merge

TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


@dataclass
class SheetLayout:
    extent: Extent = (0, 0)
    merges: list[Merge] = field(default_factory=list)

    def add_row(self, row: Element, row_index: int) -> None:
        row_stop, column_stop = row_index + _get_count(row, "rows-repeated"), 0
        for cell in row:
            start = column_stop
            column_stop += _get_count(cell, "columns-repeated")
            if VALUE_TYPE not in cell.attrib:
                continue
            self.extent = row_stop, max(self.extent[1], column_stop)
            height = _get_count(cell, "rows-spanned")
            width = _get_count(cell, "columns-spanned")
            if height * width > 1:
                self.merges += [
                    ((row_index, left), (row_index + height - 1, left + width - 1))
                    for left in range(start, column_stop)
                ]


def scan_ods(path: Path) -> dict[str, SheetLayout]:
    """Return the extent and the merged cells of each sheet, by its name."""
    layouts, layout, row_index = {}, SheetLayout(), 0
    with ZipFile(path) as archive, archive.open("content.xml") as content:
        for _, element in iterparse(content):  # on its end tag
            if element.tag == f"{TABLE}table-row":
                layout.add_row(element, row_index)
                row_index += _get_count(element, "rows-repeated")
                element.clear()
            elif element.tag == f"{TABLE}table":
                layouts[element.get(f"{TABLE}name", "")] = layout
                layout, row_index = SheetLayout(), 0
    return layouts


def _get_count(element: Element, attribute: str) -> int:
    return int(element.get(f"{TABLE}number-{attribute}", 1))
