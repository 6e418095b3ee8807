"""Run `jupyter-book build` in a subprocess, and collect its warnings."""

import re
import subprocess
import sys
from pathlib import Path

from tools.common.paths import ROOT

ANSI_COLOR_PATTERN = re.compile(r"\x1b\[[\d;]*m")


def build_book(output_directory: Path, *options: str) -> list[str]:
    """Write the site to `output_directory/_build/html`; return Sphinx's warnings."""
    executable = Path(sys.executable).with_name("jupyter-book")
    arguments = ["build", str(ROOT), "-n", "-q", "--path-output", str(output_directory)]
    result = subprocess.run(
        [executable, *arguments, *options], capture_output=True, text=True, check=False
    )
    if result.returncode:
        raise RuntimeError(f"The book did not build:\n{result.stderr}")
    lines = ANSI_COLOR_PATTERN.sub("", result.stderr).splitlines()
    return [line for line in lines if re.search("WARNING|ERROR|CRITICAL", line)]
