"""Every test's result names its method, and its fields agree with one another."""

import re
from functools import partial

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from rocauc import ROC, auc_by, compare, compare_unpaired, datasets

Y_TRUE, SCORE_A, SCORE_B = (column[::3] for column in datasets.two_models())
ROWS = np.arange(len(Y_TRUE))
GROUPS, WEIGHTS, FOLDS = ROWS % 7, 1 + ROWS % 4, ROWS % 3
STATISTIC = {"statistic": lambda r: r.average_precision, "n_resamples": 30, "rng": 0}


def bind_paired(**design):
    return partial(compare, Y_TRUE, SCORE_A, SCORE_B, **design)


def bind_unpaired(**design):
    return partial(
        compare_unpaired, ROC(Y_TRUE, SCORE_A, **design), ROC(Y_TRUE, SCORE_B)
    )


def bind_subgroups(**design):
    return partial(auc_by(Y_TRUE, SCORE_B, ROWS % 2, **design).compare, 0, 1)


# Each design's test, the name of its default method, and the name of its published one.
TESTS = {
    "paired": (bind_paired(), "adjusted DeLong", "DeLong"),
    "weights": (
        bind_paired(sample_weight=WEIGHTS),
        "adjusted DeLong",
        "weighted DeLong",
    ),
    "frequencies": (bind_paired(frequency_weight=WEIGHTS), "adjusted DeLong", "DeLong"),
    "groups": (bind_paired(groups=GROUPS), "adjusted cluster jackknife", "Obuchowski"),
    "folds": (bind_paired(folds=FOLDS), "adjusted cross-validation", "LeDell"),
    "combined": (
        bind_paired(folds=FOLDS, groups=GROUPS, sample_weight=WEIGHTS),
        "adjusted cross-validation",
        "weighted LeDell",
    ),
    "statistic": (bind_paired(**STATISTIC), "adjusted bootstrap", "bootstrap"),
    "statistic, groups": (
        bind_paired(groups=GROUPS, **STATISTIC),
        "adjusted bootstrap",
        "bootstrap",
    ),
    "unpaired": (bind_unpaired(), "adjusted DeLong", "DeLong"),
    "unpaired, groups": (
        bind_unpaired(groups=GROUPS),
        "adjusted cluster jackknife",
        "Obuchowski",
    ),
    "subgroups": (bind_subgroups(), "adjusted DeLong", "DeLong"),
    "subgroups, groups": (
        bind_subgroups(groups=GROUPS),
        "adjusted cluster jackknife",
        "Obuchowski",
    ),
}
parametrize_designs = pytest.mark.parametrize("design", TESTS)
parametrize_methods = pytest.mark.parametrize("method", ["adjusted", "delong"])


@parametrize_designs
def test_result_names_its_method(design):
    run_test, default_name, published_name = TESTS[design]
    assert run_test() == run_test(method="logit") == run_test(method="adjusted")
    assert run_test().method == default_name
    assert run_test(method="delong").method == published_name
    assert repr(run_test()).endswith(f"method={default_name!r})")


@parametrize_designs
@parametrize_methods
@pytest.mark.parametrize("alternative", ["two-sided", "greater", "less"])
def test_p_value_follows_from_fields_and_from_printed_values(
    design, method, alternative
):
    def compute_p_value(z, df):
        tails = {"greater": stats.t.sf(z, df), "less": stats.t.cdf(z, df)}
        return tails.get(alternative, 2 * min(tails.values()))

    result = TESTS[design][0](method=method, alternative=alternative)
    assert result.z == approx(result.difference / result.standard_error)
    assert result.p_value == approx(compute_p_value(result.z, result.df), rel=1e-8)
    assert (result.p_value < 0.05) == (0 not in result.interval)

    fields = re.findall(r"(\w+)=(-?(?:inf|\d[\d.e+-]*))", repr(result))
    printed = {"df": np.inf} | {name: float(text) for name, text in fields}
    assert printed["z"] == approx(
        printed["difference"] / printed["standard_error"], 0.01
    )
    assert printed["p_value"] == approx(
        compute_p_value(printed["z"], printed["df"]), 0.1
    )
    assert (printed["low"], printed["high"]) == approx(tuple(result.interval), 0.001)
    assert (f"alternative={alternative!r}" in repr(result)) == (
        alternative != "two-sided"
    )


@parametrize_designs
@parametrize_methods
def test_interval_has_a_bound_of_zero_at_level_one_minus_p(design, method):
    run_test = partial(TESTS[design][0], method=method)
    interval = run_test(level=1 - run_test().p_value).interval
    assert min(map(abs, interval)) == approx(0, abs=1e-9)


@parametrize_designs
@parametrize_methods
def test_one_sided_bound_is_the_two_sided_bound_at_twice_alpha(design, method):
    run_test = partial(TESTS[design][0], method=method)
    low, high = run_test(level=0.9).interval
    limit = np.inf if "statistic" in design else 1
    assert tuple(run_test(alternative="greater").interval) == approx((low, limit))
    assert tuple(run_test(alternative="less").interval) == approx((-limit, high))


@pytest.mark.parametrize("design", ["paired", "unpaired", "subgroups"])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"alternative": "two.sided"}, "alternative must.*'two-sided'"),
        ({"alternative": "less", "level": 0.5}, "level must be above 0.5"),
        ({"method": "obuchowski"}, "method must.*'delong'"),
        ({"level": 95}, "level must"),
    ],
)
def test_invalid_test_options_raise(design, options, message):
    with pytest.raises(ValueError, match=message):
        TESTS[design][0](**options)


def test_highly_correlated_markers_keep_the_p_value_of_delong():
    biopsies = datasets.biopsies()
    sample = [biopsies[name] for name in ("malignant", "mean_perimeter", "mean_radius")]
    result = compare(*sample)
    assert f"{result.z:.1f} {result.p_value:.0e}" == "5.1 3e-07"
    assert result.p_value == approx(compare(*sample, method="delong").p_value)


@pytest.mark.parametrize(
    "design",
    [
        {},
        {"groups": GROUPS},
        {"sample_weight": WEIGHTS / 7},
        {"folds": FOLDS},
        STATISTIC,
    ],
)
def test_published_test_of_identical_rankings_has_no_width(design):
    result = compare(Y_TRUE, SCORE_A, np.exp(SCORE_A), method="delong", **design)
    assert (*result.interval, result.standard_error, result.p_value) == (0, 0, 0, 1)


def test_published_test_of_identical_rankings_in_six_cases_has_no_width():
    result = compare([0, 0, 1, 0, 1, 1], range(6), range(10, 16), method="delong")
    assert tuple(result.interval) == (0, 0)


@pytest.mark.parametrize("seed", range(5))
def test_default_p_value_is_never_below_that_of_delong(seed):
    rng = np.random.default_rng(seed)
    for _ in range(20):
        y_true = np.repeat([0, 1], rng.integers(8, 100, 2))
        a = rng.normal(size=len(y_true)) + y_true * rng.uniform(0, 2)
        b = a + rng.standard_t(2, len(y_true)) * 10 ** rng.uniform(-1, 0)
        published = compare(y_true, a, b, method="delong")
        assert compare(y_true, a, b).p_value >= published.p_value * (1 - 1e-9)
