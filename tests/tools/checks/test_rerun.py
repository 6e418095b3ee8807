"""The re-run and seed checks, on small notebooks with known errors."""

import pytest
from nbformat.v4 import new_code_cell

from tools.checks.rerun import find_rerun_errors, find_seed_errors

RNG_SOURCE = "import numpy as np; rng = np.random.default_rng(0)"


@pytest.mark.parametrize(
    ("sources", "expected_message"),
    [
        (["x = 1", "x = 2", "x"], "`x` is shared"),
        (["x = 1", "def f(): return x", "f()", "for x in [2]: pass"], "`x` is shared"),
        ([RNG_SOURCE, "rng.random()"], "different output"),
        (["x = [2, 1]", "print(x)", "x.sort()"], "different output"),
        (
            [RNG_SOURCE, "import matplotlib.pyplot as plt; plt.plot(rng.random(3));"],
            "different output",
        ),
    ],
)
def test_find_rerun_errors_reports_order_dependence(sources, expected_message):
    cells = [new_code_cell(source) for source in sources]
    (error,) = find_rerun_errors(cells, seed_offset=1)
    assert expected_message in error


def test_find_rerun_errors_allows_reuse_of_cell_local_name():
    cells = [new_code_cell("x = 1; x"), new_code_cell("x = 2; x")]
    assert find_rerun_errors(cells) == []


def test_find_rerun_errors_reports_dependency_on_hidden_cell():
    hidden_cell = new_code_cell("x = 1", metadata={"tags": ["figure"]})
    (error,) = find_rerun_errors([hidden_cell, new_code_cell("x")])
    assert "uses `x`" in error


@pytest.mark.parametrize(
    ("source", "expected_message"),
    [
        (f"{RNG_SOURCE}; assert rng.random() > 0.6", "AssertionError"),
        ("seed = 3", "rng=N"),
    ],
)
@pytest.mark.parametrize("find_errors", [find_seed_errors, find_rerun_errors])
def test_seed_dependence_and_unsupported_seed_syntax_are_reported(
    find_errors, source, expected_message
):
    (error,) = find_errors([new_code_cell(source)], seed_offset=1)
    assert expected_message in error
