"""The browser's rocauc.zip omits the book's figures, and works without them."""

import subprocess
import sys
from zipfile import ZipFile

import pytest

from tools.site.python_runtime import write_rocauc_archive

# __main__ is skipped, because importing it may run the command.
IMPORT_ALL_MODULES = """
import importlib, importlib.util, pkgutil
import in_page, rocauc

assert importlib.util.find_spec("rocauc.figures") is None, rocauc.__file__
for package in (rocauc, in_page):
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
            print(module.name)
"""


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    archive_path = tmp_path_factory.mktemp("archive") / "rocauc.zip"
    write_rocauc_archive(archive_path)
    with ZipFile(archive_path) as archive:
        yield archive


def test_rocauc_archive_excludes_figures(archive):
    names = archive.namelist()
    assert "rocauc/__init__.py" in names
    assert [name for name in names if name.startswith("rocauc/figures/")] == []


def test_rocauc_archive_modules_import_without_figures(archive, tmp_path):
    archive.extractall(tmp_path)
    result = subprocess.run(
        [sys.executable, "-c", IMPORT_ALL_MODULES],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    imported_modules = set(result.stdout.split())
    assert {"rocauc.exercises", "rocauc.report", "in_page.table"} <= imported_modules
