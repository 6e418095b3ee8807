"""Imports, threads, processes and memory."""

import subprocess
import sys
import threading
import tracemalloc

import numpy as np
import pytest

import rocauc
from rocauc import datasets, roc_auc_score


def run_python(*arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, capture_output=True, text=True, check=True, timeout=90
    )


def test_import_does_not_load_heavy_dependencies():
    module_names = run_python(
        "-c", "import rocauc, sys; print(*sys.modules)"
    ).stdout.split()
    assert "numpy" in module_names
    assert not {"matplotlib", "sklearn", "scipy", "pandas", "numpy.random"} & set(
        module_names
    )


def test_threads_start_only_for_large_inputs_and_are_joined(monkeypatch):
    started_threads, start = [], threading.Thread.start
    monkeypatch.setattr(
        threading.Thread, "start", lambda t: (started_threads.append(t), start(t))
    )
    roc_auc_score(*datasets.rare_positives())
    assert not started_threads
    roc_auc_score(*datasets.two_normals(10**5, 10**5, separation=1))
    assert started_threads and not any(thread.is_alive() for thread in started_threads)


def test_roc_auc_score_without_thread_support_gives_same_result(monkeypatch):
    def fail_to_start(thread):
        raise RuntimeError("can't start new thread")

    sample = datasets.two_normals(10**5, 10**5, separation=1)
    expected = roc_auc_score(*sample)
    monkeypatch.setattr(threading.Thread, "start", fail_to_start)
    assert roc_auc_score(*sample) == expected


@pytest.mark.slow
def test_cli_prints_version():
    output = run_python("-m", "rocauc", "--version").stdout
    assert output == f"rocauc {rocauc.__version__}\n"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_fork_and_joblib_work_after_threaded_call():
    output = run_python(
        "-c",
        """
import multiprocessing, joblib
from rocauc import datasets, roc_auc_score
sample = datasets.two_normals(10**5, 10**5, separation=1)
first = roc_auc_score(*sample)
with multiprocessing.get_context("fork").Pool(1) as pool:
    forked = pool.apply(roc_auc_score, sample)
jobs = joblib.Parallel(2)(joblib.delayed(roc_auc_score)(*sample) for _ in range(2))
print(len({first, forked, *jobs}))
""",
    )
    assert output.stdout == "1\n"


@pytest.mark.slow
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_peak_memory_is_under_twice_the_score_array(dtype):
    y, s = datasets.two_normals(2 * 10**6, 2 * 10**6, separation=1, rng=0)
    s = s.astype(dtype)
    tracemalloc.start()
    roc_auc_score(y, s)
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert s.nbytes < peak_bytes < 2 * s.nbytes


def test_seeded_datasets_match_the_values_used_in_the_book():
    assert datasets.overlapping_classes()[1][0] == pytest.approx(2.32573022)
    assert datasets.rare_positives()[1][0] == pytest.approx(2.18905338)
