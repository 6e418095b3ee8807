"""Start runner.py in a subprocess with a timeout, and collect its results."""

import json
import os
import pickle
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tools.course.grading import runner

TIMEOUT_SECONDS = 10


@dataclass(frozen=True)
class RunResult:
    """The outcome of one runner process."""

    test_results: list[dict[str, Any]]  # for the first tests; at least one
    timed_out: bool
    fatal_statement_index: int | None  # where it ended, if before the first test


def run_job(job: tuple[Any, ...]) -> RunResult:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as directory:
        Path(directory, runner.JOB_FILE).write_bytes(pickle.dumps(job))
        (results_path := Path(directory, runner.RESULTS_FILE)).touch()
        (progress_path := Path(directory, runner.PROGRESS_FILE)).touch()
        failure, timed_out = "made Python crash or exit", False
        try:
            subprocess.run(
                [sys.executable, "-P", runner.__file__],
                cwd=directory,
                env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=TIMEOUT_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            failure, timed_out = f"timed out after {TIMEOUT_SECONDS} seconds", True
        progress = progress_path.read_text(encoding="utf-8").split()
        lines = results_path.read_text(encoding="utf-8").splitlines()
    if not lines:  # an environment failure must not be recorded as 0 marks
        raise RuntimeError("Python with NumPy did not start")
    results = []
    with suppress(json.JSONDecodeError):  # a truncated last line
        for line in lines[1:]:
            results.append(json.loads(line))
    fatal_index = int(progress[-1]) if progress and progress[-1].isdigit() else None
    # The caller reruns the remaining tests, so that each gets the full timeout.
    return RunResult(results or [{"failure": failure}], timed_out, fatal_index)
