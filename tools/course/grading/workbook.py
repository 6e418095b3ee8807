"""Save a workbook atomically, with a backup and with cached values for its formulas."""

import io
import shutil
from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from pathlib import Path
from xml.dom import minidom
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.utils.datetime import to_excel

from tools.course.files import CourseFileError

BACKUP_DIRECTORY = "earlier"
CachedValues = dict[str, dict[str, object]]  # by sheet title, then by cell coordinate


def read_cached_values(path: Path) -> CachedValues:
    """Return the value that the file at ``path`` stores for each non-empty cell."""
    if not path.exists():
        return {}
    return {
        sheet.title: {
            cell.coordinate: cell.value
            for row in sheet.iter_rows()
            for cell in row
            if cell.value is not None and cell.data_type != "e"
        }
        for sheet in load_workbook(path, data_only=True).worksheets
    }


def save_workbook(workbook: Workbook, path: Path, cached_values: CachedValues) -> None:
    """Replace ``path``, storing ``cached_values`` as the results of its formulas.

    openpyxl writes formulas without results, which a program that does not recalculate,
    such as a gradebook's importer, reads as empty cells.
    """
    backup_directory = path.parent / BACKUP_DIRECTORY
    backup_directory.mkdir(parents=True, exist_ok=True)
    if path.exists():  # openpyxl drops what it cannot read, such as shapes
        timestamp = f"{datetime.now():%Y-%m-%d-%H%M%S-%f}"
        shutil.copy(path, backup_directory / f"{path.stem}-{timestamp}.xlsx")
    workbook.save(buffer := io.BytesIO())
    values_by_member = {
        sheet.path.lstrip("/"): cached_values.get(sheet.title)
        for sheet in workbook.worksheets
    }
    temporary_path = backup_directory / "unfinished.xlsx"
    with (
        ZipFile(buffer) as source,
        ZipFile(temporary_path, "w", ZIP_DEFLATED) as target,
    ):
        for member in source.namelist():
            content = source.read(member)
            if values := values_by_member.get(member):
                content = _insert_cached_values(content, values)
            target.writestr(member, content)
    try:
        temporary_path.replace(path)
    except PermissionError:
        temporary_path.unlink()
        raise CourseFileError(path, "Close it, and mark again.") from None


def _insert_cached_values(sheet_xml: bytes, values: Mapping[str, object]) -> bytes:
    """Fill the ``<v>`` element of each formula cell whose coordinate is in ``values``."""
    document = minidom.parseString(sheet_xml)
    for cell in document.getElementsByTagName("c"):
        value = values.get(cell.getAttribute("r"))
        if value is None or not cell.getElementsByTagName("f"):
            continue
        if isinstance(value, bool):
            cell.setAttribute("t", "b")
            value = int(value)
        elif isinstance(value, str):
            cell.setAttribute("t", "str")
        elif isinstance(value, date | time | timedelta):
            value = to_excel(value)  # type: ignore[no-untyped-call]
        (element,) = cell.getElementsByTagName("v")
        element.appendChild(document.createTextNode(str(value)))
    return document.toxml(encoding="utf-8")
