"""Ctrl-C while the command imports NumPy, and signal handling in other programs."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import rocauc

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT"),
]
ROOT = Path(rocauc.__file__).parents[1]
HOST_SCRIPT = """
import signal, sys
def get_handlers():
    return signal.getsignal(signal.SIGINT), sys.excepthook, sys.unraisablehook
handlers = get_handlers()
import rocauc, rocauc.report
assert get_handlers() == handlers
"""


def write_script(directory, source):
    (directory / "bin").mkdir()
    (directory / "bin" / "rocauc").write_text(source)


def write_console_script(directory, prefix=""):
    """Write the script that pip makes from the entry point in pyproject.toml."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    module, function = project["scripts"]["rocauc"].split(":")
    write_script(directory, f"{prefix}from {module} import {function}\n{function}()\n")


def run_python(directory, *arguments):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=directory,
        env=os.environ | {"PYTHONPATH": f"{directory}{os.pathsep}{ROOT}"},
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("command", [["-m", "rocauc"], ["-mrocauc"], ["bin/rocauc"]])
def test_interrupt_during_import_prints_one_line_and_exits_with_130(tmp_path, command):
    (tmp_path / "numpy.py").write_text("import signal; signal.raise_signal(2)")
    write_console_script(tmp_path)
    process = run_python(tmp_path, *command, "report", "a.csv")
    assert (process.returncode, process.stderr) == (130, "rocauc: stopped.\n")


def test_main_restores_default_handler_so_that_cleanup_runs(tmp_path):
    prefix = (
        "import atexit, signal\natexit.register(lambda: print(signal.getsignal(2)))\n"
    )
    write_console_script(tmp_path, prefix)
    assert "default_int_handler" in run_python(tmp_path, "bin/rocauc").stdout


@pytest.mark.parametrize(
    "command",
    [["-c", HOST_SCRIPT], ["bin/rocauc"], ["-m", "host", "rocauc"]],
    ids=["command string", "script named rocauc", "package"],
)
def test_library_import_leaves_host_handlers_unchanged(tmp_path, command):
    write_script(tmp_path, HOST_SCRIPT)
    (tmp_path / "host").mkdir()
    (tmp_path / "host" / "__init__.py").write_text(HOST_SCRIPT)
    (tmp_path / "host" / "__main__.py").touch()
    process = run_python(tmp_path, *command)
    assert (process.returncode, process.stderr) == (0, "")
