"""Tests between subgroups."""

from dataclasses import astuple
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from rocauc import (
    ROC,
    UndefinedStatisticError,
    auc_by,
    compare,
    compare_unpaired,
    datasets,
)

Y_TRUE, SCORE_A, SCORE_B = datasets.two_models()
ROWS = np.arange(len(Y_TRUE))
SITES = np.array(list("abc"))[ROWS % 3]
parametrize_methods = pytest.mark.parametrize("method", ["adjusted", "delong"])


def get_numbers(result):
    return result.difference, *result.interval, result.z, result.p_value, result.df


@parametrize_methods
@pytest.mark.parametrize("weights", [np.ones(len(ROWS)), ROWS % 4 / 3])
def test_compare_without_groups_matches_compare_unpaired(method, weights):
    subgroups = auc_by(
        Y_TRUE, -SCORE_A, SITES, sample_weight=weights, lower_is_positive=True
    )
    rocs = (
        ROC(Y_TRUE[rows], SCORE_A[rows], sample_weight=weights[rows])
        for rows in (SITES == "c", SITES == "a")
    )
    options = {"method": method, "level": 0.8, "alternative": "less"}
    result = subgroups.compare("c", "a", **options)
    assert get_numbers(result) == approx(
        get_numbers(compare_unpaired(*rocs, **options))
    )
    assert result.difference == approx(subgroups.auc[2] - subgroups.auc[0])


def build_stacked_subgroups(groups):
    """Return the two scores of the same cases, as two subgroups."""
    y_score, by = np.append(SCORE_A, SCORE_B), np.repeat(["a", "b"], len(ROWS))
    return auc_by(np.tile(Y_TRUE, 2), y_score, by, groups=groups)


def test_published_test_with_every_cluster_shared_is_the_paired_test():
    groups = ROWS % 20
    result = build_stacked_subgroups(np.tile(groups, 2)).compare(
        "a", "b", method="delong"
    )
    expected = compare(Y_TRUE, SCORE_A, SCORE_B, groups=groups, method="delong")
    assert get_numbers(result) == approx(get_numbers(expected))


@parametrize_methods
def test_compare_with_disjoint_clusters_has_the_variance_of_independent_samples(method):
    groups = ROWS % 20
    subgroups = build_stacked_subgroups(np.append(groups, groups + 20))
    rocs = (ROC(Y_TRUE, scores, groups=groups) for scores in (SCORE_A, SCORE_B))
    expected = compare_unpaired(*rocs, method=method).standard_error
    assert subgroups.compare("a", "b", method=method).standard_error == approx(
        expected, rel=0.06
    )


@parametrize_methods
def test_compare_allows_for_negative_covariance_within_shared_clusters(method):
    """A cluster that separates well in one subgroup separates badly in the other."""
    rng, rows = np.random.default_rng(0), np.arange(1600)
    y_true, by, groups = rows % 2, rows // 2 % 2, rows // 80
    effects = rng.normal(size=20)[groups] * (1 - 2 * by)
    y_score = rng.normal(size=len(rows)) + y_true * (1 + effects)
    shared, disjoint = (
        auc_by(y_true, y_score, by, groups=ids).compare(0, 1, method=method)
        for ids in (groups, groups + 20 * by)
    )
    assert shared.standard_error > 1.25 * disjoint.standard_error


@parametrize_methods
def test_compare_all_skips_one_class_subgroups_and_adjusts_by_holm(method):
    by = SITES.astype(object)
    by[np.flatnonzero(Y_TRUE)[:3]] = "only positives"
    by[[np.flatnonzero(Y_TRUE)[3], *np.flatnonzero(Y_TRUE == 0)[:2]]] = "one positive"
    y_score = SCORE_A * (by != "c") + np.sin(ROWS)
    subgroups = auc_by(Y_TRUE, y_score, by, groups=ROWS % 25)
    tests = subgroups.compare_all(method=method, level=0.9)
    pairs = combinations(["a", "b", "c", "one positive"], 2)
    assert [(test.first, test.second) for test in tests] == list(pairs)
    for test in tests:
        if test.second == "one positive":
            assert astuple(test)[2:] == (None, 1)
        else:
            expected = subgroups.compare(
                test.first, test.second, method=method, level=0.9
            )
            assert test.comparison == expected
    smallest_p = min(test.comparison.p_value for test in tests if test.comparison)
    assert min(test.adjusted_p for test in tests) == approx(6 * smallest_p)


@pytest.mark.parametrize(
    "keys",
    [
        np.array([3, 7]),
        np.array([False, True]),
        np.array([0.1, 2.5]),
        np.array([0.1, 2.5], np.float32),
        np.array(["x", "y"]),
        np.array(["2020-01-01", "2021-01-01"], "datetime64[D]"),
        np.array(["2020-01-01", "2021-01-01"], "datetime64[ns]"),
        pd.Categorical(["young", "old"], ["young", "old"], ordered=True),
        pd.cut([1, 9], [0, 5, 10]),
    ],
    ids=lambda keys: str(keys.dtype),
)
def test_compare_accepts_keys_of_any_type(keys):
    expected = auc_by(Y_TRUE, SCORE_A, ROWS % 2).compare(0, 1)
    subgroups = auc_by(Y_TRUE, SCORE_A, keys[ROWS % 2])
    assert subgroups.compare(*subgroups.keys) == subgroups.compare(*keys) == expected
    (test,) = subgroups.compare_all()
    assert test.comparison == subgroups.compare(test.first, test.second) == expected


@pytest.mark.parametrize("pair", [("a", "a"), ("a", "z"), (0, 1)])
def test_compare_with_invalid_keys_lists_the_subgroups(pair):
    with pytest.raises(
        ValueError, match=r"two of the subgroups .*'a', 'b', 'c'.*; got"
    ):
        auc_by(Y_TRUE, SCORE_A, SITES).compare(*pair)


@pytest.mark.parametrize("groups", [None, ROWS % 9])
def test_compare_with_one_class_subgroup_names_it(groups):
    by = np.where((SITES == "c") & (Y_TRUE == 1), "b", SITES)
    with pytest.raises(UndefinedStatisticError, match="Subgroup 'c' has no positive"):
        auc_by(Y_TRUE, SCORE_A, by, groups=groups).compare("a", "c")


def test_compare_all_with_too_many_subgroups_raises():
    rows = np.arange(51 * 4)
    with pytest.raises(ValueError, match="up to 50 subgroups; got 51"):
        auc_by(rows % 2, rows, rows // 4).compare_all()


@pytest.mark.parametrize("groups", [None, ROWS % 10])
def test_intervals_use_method_and_level(groups):
    subgroups = auc_by(Y_TRUE, SCORE_B, SITES, groups=groups)
    rows, options = SITES == "b", {"method": "delong", "level": 0.9}
    roc = ROC(
        Y_TRUE[rows], SCORE_B[rows], groups=None if groups is None else groups[rows]
    )
    low, high = subgroups.intervals(**options)
    assert (low[1], high[1]) == approx(tuple(roc.auc_interval(**options)))
    with pytest.raises(ValueError, match="method must"):
        subgroups.intervals(method="bootstrap")
