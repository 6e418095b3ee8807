"""`method="delong"` in every design, against the stored results of R packages."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from rocauc import ROC, auc_by, compare, compare_unpaired, cross_validated, sample_size

REFERENCE_DIRECTORY = Path(__file__).with_name("reference")
approx = partial(pytest.approx, rel=1e-9, abs=0)


def read_table(filename):
    return pd.read_csv(REFERENCE_DIRECTORY / filename)


def parametrize_expected(table_name):
    rows = read_table(f"expected/{table_name}.csv").itertuples(index=False)
    return pytest.mark.parametrize("expected", list(rows))


CLUSTERED = read_table("clustered.csv")


def get_scores(scale):
    return CLUSTERED[f"{scale}_a"], CLUSTERED[f"{scale}_b"]


def assert_matches_cvauc(expected, groups):
    y_true, y_score, fold = (
        CLUSTERED[name] for name in ("label", expected.score, expected.fold)
    )
    result = cross_validated(y_true, y_score, fold, groups=groups, method="delong")
    assert result.method == "LeDell"
    assert (result.auc, result.standard_error, *result.interval) == approx(
        (expected.auc, expected.se, expected.low, expected.high)
    )
    # cvAUC has no paired test. A constant score has an AUC of 0.5 and no variance.
    paired = compare(
        y_true, y_score, 0 * y_score, folds=fold, groups=groups, method="delong"
    )
    assert (paired.difference, paired.standard_error) == approx(
        (expected.auc - 0.5, expected.se)
    )


@parametrize_expected("cvauc")
def test_ledell_variance_matches_cvauc(expected):
    assert_matches_cvauc(expected, None)


@parametrize_expected("cvauc_pooled")
def test_ledell_variance_with_groups_matches_pooled_cvauc(expected):
    assert_matches_cvauc(expected, CLUSTERED.patient)


@parametrize_expected("imrmc")
def test_obuchowski_variance_matches_imrmc(expected):
    (a, b), groups = get_scores(expected.scale), CLUSTERED[expected.groups]
    interval = ROC(CLUSTERED.label, a, groups=groups).auc_interval(method="delong")
    assert tuple(interval) == approx((expected.low, expected.high))
    result = compare(CLUSTERED.label, a, b, groups=groups, method="delong")
    assert (result.method, result.df) == ("Obuchowski", np.inf)
    assert (result.difference, result.standard_error, result.p_value) == approx(
        (expected.difference, expected.se, expected.p)
    )


@parametrize_expected("survey")
def test_weighted_variance_matches_survey(expected):
    y_true, (a, b) = CLUSTERED.label, get_scores(expected.scale)
    groups = CLUSTERED.site if expected.unit == "site" else None
    design = {"sample_weight": CLUSTERED.weight, "groups": groups}
    low, high = ROC(y_true, a, **design).auc_interval(method="delong")
    assert (high - low) / 2 == approx(stats.norm.ppf(0.975) * expected.single_se)
    paired = compare(y_true, a, b, method="delong", **design)
    assert paired.standard_error == approx(expected.paired_se)
    subgroups = auc_by(y_true, a, CLUSTERED.subgroup, **design)
    unpaired = subgroups.compare(0, 1, method="delong")
    assert unpaired.standard_error == approx(expected.subgroup_se)
    name = "weighted DeLong" if groups is None else "weighted Obuchowski"
    assert paired.method == unpaired.method == name


@parametrize_expected("proc_one_sided")
def test_one_sided_tests_match_proc(expected):
    y_true, a, b = read_table(expected.file).to_numpy().T
    options = {"method": "delong", "alternative": expected.alternative}
    assert compare(y_true, a, b, **options).p_value == approx(expected.paired_p)
    unpaired = compare_unpaired(ROC(y_true, a), ROC(y_true, b), **options)
    assert (unpaired.p_value, unpaired.df) == approx(
        (expected.unpaired_p, expected.unpaired_df)
    )


@parametrize_expected("proc_identical")
def test_compare_with_identical_rankings_matches_proc(expected):
    y_true, a, _ = read_table(expected.file).to_numpy().T
    result = compare(y_true, a, np.exp(a), method="delong")
    assert (result.z, result.p_value, *result.interval) == expected[1:]


@parametrize_expected("proc_coords")
def test_estimated_sensitivity_and_specificity_match_proc(expected):
    roc = ROC(*read_table(expected.file).to_numpy().T[:2])
    assert roc.estimate_sensitivity(expected.rate).value == approx(expected.sensitivity)
    assert roc.estimate_specificity(expected.rate).value == approx(expected.specificity)


@parametrize_expected("proc_sample_size")
def test_sample_size_with_level_and_alternative_matches_proc(expected):
    size = sample_size(
        expected.auc,
        power=0.9,
        negatives_per_positive=expected.ratio,
        level=expected.level,
        alternative=expected.alternative,
        method="delong",
    )
    assert size.unrounded == approx(expected.n_positive)
    assert size.n_negative == np.ceil(expected.n_negative)
