"""Seeded simulations of coverage, type I error and power in the hardest settings.

These are short versions of `make bench ONLY=coverage`. Each check of a 95% interval or a
5% test has two parts, which `has_acceptable_rate` applies to the simulated miss rate or
rejection rate:

1. An exact one-sided binomial test, at the 1% level, must show that the true rate is
   below the unacceptable rate: 13% misses (87% coverage), or 10% type I error. So the
   check fails with probability 0.99 or more at that rate or a worse one, for any
   replication count. Too few replications make a check fail, not pass.
2. The rate must be at most two Monte Carlo standard errors above the tolerated rate: 8%
   misses (92% coverage), or 6.5% type I error. This is the stricter part for long runs.

Together they give these limits:

    Replications    Lowest passing coverage    Highest passing type I error
             250                      92.0%                            5.6%
             400                      91.0%                            6.5%
             500                      90.6%                            6.8%
             700                      90.0%                            7.3%
           2,000                      90.8%                            7.6%
           6,000                      91.3%                            7.1%

Choose a replication count whose limit is well clear of the setting's true rate, so that
the test also passes with other seeds.
"""

import math
from functools import partial
from itertools import islice

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from benchmarks.coverage import real_studies, studies
from benchmarks.coverage.designs import (
    draw_cohort,
    draw_fixed,
    draw_patients,
    draw_sites,
    draw_undersampled,
    draw_weighted,
)
from benchmarks.coverage.real_data import HELD_OUT_PAIRS, TUNING_PAIRS
from benchmarks.coverage.studies import estimate_percentages

pytestmark = pytest.mark.simulation

NORMAL_PAIR = ("normal", "normal")
UNEQUAL_VARIANCE_PAIR = ("wide positives", "narrow positives")
MAX_FALSE_PASS_PROBABILITY = 0.01
MIN_POWER_RATIO = 0.88  # of the default test's power to DeLong's, from 50 positives


def compute_monte_carlo_margin(percentage, replication_count):
    """Return two standard errors of a simulated percentage."""
    return 2 * math.sqrt(percentage * (100 - percentage) / replication_count)


def has_acceptable_rate(percentage, replication_count, *, tolerated, unacceptable):
    """Apply both parts of the module's design. All rates are percentages."""
    event_count = round(percentage * replication_count / 100)
    p_value = stats.binom.cdf(event_count, replication_count, unacceptable / 100)
    margin = compute_monte_carlo_margin(tolerated, replication_count)
    return p_value <= MAX_FALSE_PASS_PROBABILITY and percentage <= tolerated + margin


def has_acceptable_coverage(coverage, replication_count):
    return has_acceptable_rate(
        100 - coverage, replication_count, tolerated=8, unacceptable=13
    )


def has_acceptable_type_i_error(error_rate, replication_count):
    return has_acceptable_rate(
        error_rate, replication_count, tolerated=6.5, unacceptable=10
    )


def assert_coverage(simulation, setting, replication_count):
    coverages = estimate_percentages(simulation, setting, replication_count)
    coverages.pop("AUC by DeLong", None)  # not a default, and known to undercover
    assert has_acceptable_coverage(min(coverages.values()), replication_count), (
        coverages
    )


@pytest.mark.parametrize(
    ("setting", "replication_count"),
    [
        (("skewed", 0.95, draw_fixed, 20, 200), 1500),
        (("wide positives", 0.8, draw_fixed, 10, 100), 6000),
        (("mixture", 0.8, draw_weighted, 30, 300), 800),
        (("normal", 0.8, draw_sites, 5, 0.6), 600),
        (("five-point", 0.95, draw_patients, 10, 0.6), 600),
    ],
)
def test_auc_interval_coverage(setting, replication_count):
    assert_coverage(studies.simulate_auc_intervals, setting, replication_count)


@pytest.mark.parametrize(
    ("setting", "replication_count"),
    [
        (("mixture", 0.95, draw_cohort, 10, 100), 500),
        (("normal", 0.8, draw_undersampled, 30, 300), 500),
        (("skewed", 0.8, draw_sites, 5, 0.6), 400),
    ],
)
def test_rate_and_ap_interval_coverage(setting, replication_count):
    assert_coverage(studies.simulate_rate_and_ap_intervals, setting, replication_count)


def test_bootstrap_interval_coverage():
    simulation = partial(studies.simulate_bootstrap_intervals, n_resamples=45)
    assert_coverage(simulation, ("normal", 0.9, draw_cohort, 10, 30), 250)


@pytest.mark.parametrize(
    ("simulation", "design"),
    [
        (studies.simulate_auc_intervals, (draw_fixed, 50, 50)),
        (studies.simulate_auc_intervals, (draw_sites, 40, 0.6)),
        (studies.simulate_rate_and_ap_intervals, (draw_cohort, 100, 300)),
    ],
)
def test_intervals_in_typical_settings_do_not_overcover(simulation, design):
    """This fails with probability 0.99 or more at a true coverage of 99.2% or more."""
    coverages = estimate_percentages(simulation, ("normal", 0.8, *design), 600)
    assert max(coverages.values()) <= 98, coverages


@pytest.mark.parametrize(
    ("setting", "replication_count"),
    [
        ((UNEQUAL_VARIANCE_PAIR, (0.8, 0.8), draw_fixed, 5, 50, 0.8), 400),
        ((UNEQUAL_VARIANCE_PAIR, (0.95, 0.95), draw_fixed, 50, 250, 0.8), 700),
        ((NORMAL_PAIR, (0.7, 0.7), draw_sites, 5, 0.6, 0), 400),
    ],
)
def test_compare_type_i_error(setting, replication_count):
    rates = estimate_percentages(
        studies.simulate_paired_tests, setting, replication_count
    )
    assert has_acceptable_type_i_error(rates["default"], replication_count), rates


def test_compare_unpaired_type_i_error():
    setting = NORMAL_PAIR, (0.95, 0.95), (draw_fixed, 10, 100), (draw_fixed, 200, 300)
    rates = estimate_percentages(studies.simulate_unpaired_tests, setting, 400)
    assert has_acceptable_type_i_error(rates["default"], 400), rates


@pytest.mark.parametrize(
    "setting",
    [
        ((0.99, 0.96), draw_fixed, 50, 250, 0.8),
        ((0.7, 0.69), draw_fixed, 70, 700, 0.998),
        ((0.8, 0.79), draw_fixed, 150, 400, 0.999),
    ],
)
def test_compare_under_contamination_rejects_only_where_delong_does(setting):
    simulation = studies.simulate_contamination(
        np.random.default_rng(0), NORMAL_PAIR, *setting
    )
    outcomes = list(islice(simulation, 200))
    assert all(outcome["default"] <= outcome["DeLong"] for outcome in outcomes)
    assert sum(outcome["DeLong"] for outcome in outcomes) > 10


# Nearly identical markers, two pairs of nested models, and a pair held out from tuning.
REAL_PAIRS = [*(TUNING_PAIRS[index] for index in (0, 10, 16)), HELD_OUT_PAIRS[2]]


@pytest.mark.parametrize("pair", REAL_PAIRS[1:3])
def test_compare_coverage_on_real_data_with_fifteen_positives(pair):
    rates = estimate_percentages(real_studies.simulate_paired, (pair, 15, 75), 700)
    assert has_acceptable_coverage(rates["default, coverage"], 700), rates
    assert not has_acceptable_coverage(rates["published, coverage"], 700), rates


def test_compare_on_real_data_with_fifty_positives_covers_with_the_power_of_delong():
    rates = pd.DataFrame(
        estimate_percentages(real_studies.simulate_paired, (pair, 50, 250), 700)
        for pair in REAL_PAIRS
    )
    assert has_acceptable_coverage(rates["default, coverage"].min(), 700), rates
    assert rates["default, coverage"].median() <= 97, rates
    power, delong_power = rates[["default, power", "published, power"]].mean()
    assert delong_power > 30 and power >= MIN_POWER_RATIO * delong_power, rates


def test_compare_of_nested_models_with_small_difference_has_the_power_of_delong():
    """This is the correlation of a linear score with itself plus one more feature."""
    correlation = stats.norm.ppf(0.945) / stats.norm.ppf(0.95)
    setting = NORMAL_PAIR, (0.95, 0.945), draw_fixed, 138, 862, correlation
    rates = estimate_percentages(studies.simulate_paired_tests, setting, 200)
    assert (
        rates["DeLong"] > 30 and rates["default"] >= MIN_POWER_RATIO * rates["DeLong"]
    )


def test_compare_with_five_folds_has_the_power_of_the_corrected_t_test():
    """With ten folds it has less, since there the t-test's type I error exceeds 10%."""
    simulation = studies.simulate_nested_cross_validation
    rates = estimate_percentages(simulation, (1000, 0.5, 0.4, 5), 150)
    assert rates["test"] >= MIN_POWER_RATIO * rates["Nadeau and Bengio"], rates


@pytest.mark.parametrize(
    ("simulation", "setting"),
    [
        (studies.simulate_curve_intervals, ("normal", 0.9, draw_fixed, 50, 250)),
        (studies.simulate_curve_intervals, ("five-point", 0.7, draw_fixed, 15, 100)),
        (real_studies.simulate_curve_intervals, (TUNING_PAIRS[2], 50, 250)),
    ],
)
def test_estimated_sensitivity_and_specificity_coverage(simulation, setting):
    assert_coverage(simulation, setting, 500)


def test_cross_validation_coverage_and_type_i_error():
    setting = 100, studies.keep_all_features, 25, 0.5, 5
    rates = estimate_percentages(studies.simulate_cross_validation, setting, 400)
    assert has_acceptable_type_i_error(rates["test"], 400), rates
    assert has_acceptable_coverage(rates["interval"], 400), rates


def test_cross_validation_coverage_with_unstable_models_and_twenty_folds():
    """The type I error is about 6.7% here, so the test is held to 92% coverage of 0."""
    setting = 400, studies.keep_best_feature, 25, 0.5, 20
    rates = estimate_percentages(studies.simulate_cross_validation, setting, 500)
    assert has_acceptable_coverage(100 - rates["test"], 500), rates
    assert has_acceptable_coverage(rates["interval"], 500), rates


@pytest.mark.parametrize(
    ("simulation", "setting", "replication_count"),
    [
        (studies.simulate_planned_power, (0.7, 0.8, 1), 2000),
        (studies.simulate_planned_power, (0.75, 0.9, 4), 2000),
        (studies.simulate_planned_power, (0.85, 0.8, 2, 0.7), 1000),
        (studies.simulate_planned_comparison, (0.9, 0.8, 0.5, 2), 700),
    ],
)
def test_sample_size_achieves_requested_power(simulation, setting, replication_count):
    surplus = estimate_percentages(simulation, setting, replication_count)["surplus"]
    assert -compute_monte_carlo_margin(80, replication_count) <= surplus <= 5
