"""rocauc agrees with an implementation written from book/methods.md alone."""

from dataclasses import asdict, replace
from itertools import combinations
from operator import attrgetter

import numpy as np
import pytest

import rocauc

from . import reference_auc as auc
from . import reference_bootstrap as bootstrap
from . import reference_comparisons as comparisons
from . import reference_cross_validation as cross_validation
from . import reference_pseudo_observations as pseudo_observations
from . import reference_rates as rates
from .reference_sample_size import compute_sample_size
from .reference_variances import POSITIVE, compute_auc, make_sample
from .scenarios import DISTRIBUTIONS, Scenario, make_scenario

ALPHA = 0.05
RESAMPLING = {"n_resamples": 45, "rng": 0, "progress": False}

each_method = pytest.mark.parametrize("method", ["logit", "delong"])


def parametrize_scenarios(*names):
    """Run a test on each scenario in `names`, given as "design-distribution"."""
    scenarios = [make_scenario(*name.split("-")) for name in names]
    return pytest.mark.parametrize("scenario", scenarios, ids=names)


each_scenario = parametrize_scenarios(
    *(f"independent-{name}" for name in DISTRIBUTIONS),
    "weights-small",
    "frequencies-ties",
    "reversed-ties",
    "clusters-large",
    "few_clusters-small",
    "one_class_clusters-small",
    "combined-ties",
    "combined-separated",
    "combined-all_tied",
)
each_resampled_scenario = parametrize_scenarios(
    "independent-ties",
    "independent-all_tied",
    "equal_weights-large",
    "frequencies-below_chance",
    "reversed-separated",
    "combined-small",
)


def make_roc(scenario, score_index=0):
    return rocauc.ROC(scenario.y_true, scenario.scores[score_index], **scenario.design)


def assert_close(actual, expected):
    assert actual == pytest.approx(expected, rel=1e-8, abs=1e-12)


def assert_interval_matches(interval, expected):
    assert_close(list(interval), list(expected))


def assert_fields_match(comparison, expected):
    actual = asdict(comparison) | dict(zip(["low", "high"], comparison.interval))
    assert_close({name: actual[name] for name in expected}, expected)


def assert_comparison_matches(run_comparison, moments):
    """Check ``run_comparison(level=, alternative=)`` for each alternative."""
    for alpha, alternative in [(ALPHA, "two-sided"), (0.1, "greater"), (0.01, "less")]:
        expected = comparisons.compute_test(moments, alpha, alternative)
        if expected is None:
            with pytest.raises(rocauc.UndefinedStatisticError):
                run_comparison(level=1 - alpha, alternative=alternative)
            continue
        result = run_comparison(level=1 - alpha, alternative=alternative)
        assert_fields_match(result, expected)


@pytest.mark.parametrize("alpha", [ALPHA, 0.2])
@each_scenario
def test_auc_interval_matches_reference(scenario, alpha):
    roc, sample = make_roc(scenario), scenario.make_sample()
    assert_close(roc.auc, compute_auc(sample))
    assert_interval_matches(
        roc.auc_interval(level=1 - alpha),
        auc.compute_default_auc_interval(sample, alpha),
    )
    assert_interval_matches(
        roc.auc_interval(level=1 - alpha, method="delong"),
        auc.compute_published_auc_interval(sample, alpha),
    )


@each_method
@each_scenario
def test_compare_matches_reference(scenario, method):
    a, b = scenario.make_sample(0), scenario.make_sample(1)
    assert_comparison_matches(
        lambda **options: rocauc.compare(
            scenario.y_true,
            *scenario.scores[:2],
            method=method,
            **scenario.design,
            **options,
        ),
        comparisons.compute_paired_moments(a, b, method),
    )


@each_method
@parametrize_scenarios("independent-small", "weights-ties", "clusters-small")
def test_compare_all_matches_reference(scenario, method):
    # The last two scores differ in AUC with no variance: both tests are undefined.
    scores = [*scenario.scores[:2], 1.0 * scenario.y_true, 0.0 * scenario.y_true]
    samples = [make_sample(scenario.y_true, s, **scenario.design) for s in scores]
    tests = [
        comparisons.compute_test(
            comparisons.compute_paired_moments(a, b, method), ALPHA
        )
        for a, b in combinations(samples, 2)
    ]
    results = rocauc.compare_all(
        scenario.y_true, dict(zip("abcd", scores)), method=method, **scenario.design
    )
    expected = comparisons.adjust_p_values([t["p_value"] if t else 1 for t in tests])
    assert_close([result.adjusted_p for result in results], expected)
    for result, test in zip(results, tests):
        if test:
            assert_fields_match(result.comparison, test)
        else:
            assert result.comparison is None


@each_method
@each_scenario
def test_compare_unpaired_matches_reference(scenario, method):
    other_design = (
        "combined" if "frequency_weight" in scenario.design else "independent"
    )
    other = make_scenario(other_design, "small", seed=1)
    rocs = make_roc(scenario), make_roc(other)
    assert_comparison_matches(
        lambda **options: rocauc.compare_unpaired(*rocs, method=method, **options),
        comparisons.compute_unpaired_moments(
            scenario.make_sample(), other.make_sample(), method
        ),
    )


@each_method
@each_scenario
def test_subgroups_compare_matches_reference(scenario, method):
    subgroups = rocauc.auc_by(
        scenario.y_true, scenario.scores[0], scenario.folds, **scenario.design
    )
    keys = scenario.folds[scenario.list_case_rows()]
    a, b = (scenario.make_sample().select_cases(keys == key) for key in (0, 1))
    assert_comparison_matches(
        lambda **options: subgroups.compare(0, 1, method=method, **options),
        comparisons.compute_subgroup_moments(a, b, method),
    )


@each_method
@each_scenario
def test_cross_validated_matches_reference(scenario, method):
    result = rocauc.cross_validated(
        scenario.y_true,
        scenario.scores[0],
        scenario.folds,
        method=method,
        **scenario.design,
    )
    folds = scenario.folds[scenario.list_case_rows()]
    estimate, standard_error, interval = cross_validation.compute_cross_validated_auc(
        scenario.make_sample(), folds, ALPHA, method
    )
    assert_interval_matches(result.interval, interval)
    assert_close([result.auc, result.standard_error], [estimate, standard_error])


@each_method
@each_scenario
def test_compare_with_folds_matches_reference(scenario, method):
    a, b = scenario.make_sample(0), scenario.make_sample(1)
    folds = scenario.folds[scenario.list_case_rows()]
    arguments = {"folds": scenario.folds, "method": method, **scenario.design}
    assert_comparison_matches(
        lambda **options: rocauc.compare(
            scenario.y_true, *scenario.scores[:2], **arguments, **options
        ),
        cross_validation.compute_cross_validated_moments(a, b, folds, method),
    )


@each_method
@pytest.mark.parametrize("design", ["weights", "one_class_clusters"])
def test_cross_validation_with_many_folds_matches_reference(design, method):
    """The inflation exceeds 2 once J / L exceeds 6.25."""
    scenario = make_scenario(design, "large")
    scenario = replace(scenario, folds=np.arange(len(scenario.folds)) % 25)
    test_cross_validated_matches_reference(scenario, method)
    test_compare_with_folds_matches_reference(scenario, method)


@each_scenario
def test_intervals_at_matches_reference(scenario):
    roc, sample = make_roc(scenario), scenario.make_sample()
    sign = -1 if roc.lower_is_positive else 1
    for threshold in [*np.quantile(sample.scores, [0, 0.6, 1]), np.inf]:
        result = roc.intervals_at(sign * threshold)
        for name, expected in rates.compute_rate_intervals(
            sample, threshold, ALPHA
        ).items():
            assert_interval_matches(getattr(result, name), expected)


@pytest.mark.parametrize("cluster_count", [2, 16])
def test_intervals_at_with_correlated_rates_matches_reference(cluster_count):
    """Each cluster has both classes and one score, so r is capped at 0.9."""
    groups = np.arange(128) // (128 // cluster_count)
    y_true, scores = np.arange(128) % 2 == 0, 1.0 * groups
    test_intervals_at_matches_reference(
        Scenario(y_true, [scores], None, {"groups": groups})
    )


@pytest.mark.parametrize("name", ["estimate_sensitivity", "estimate_specificity"])
@each_scenario
def test_rate_at_given_rate_matches_reference(scenario, name):
    roc, sample = make_roc(scenario), scenario.make_sample()
    for rate in [0, 0.5, 0.9]:
        result = getattr(roc, name)(rate)
        expected = getattr(rates, name)(sample, rate, ALPHA)
        assert_close((result.value, *result.interval), expected)


@each_scenario
def test_average_precision_interval_matches_reference(scenario):
    assert_interval_matches(
        make_roc(scenario).average_precision_interval(),
        pseudo_observations.compute_average_precision_interval(
            scenario.make_sample(), ALPHA
        ),
    )


@pytest.mark.parametrize("stratify", [False, True])
def test_resamples_keep_sample_size_and_both_classes(stratify):
    roc = rocauc.ROC(np.arange(10) < 2, np.arange(10))
    get_class_sizes = attrgetter("n_positive", "n_negative")
    sizes = roc.bootstrap(get_class_sizes, stratify=stratify, **RESAMPLING).replicates
    assert (sizes.sum(axis=1) == 10).all()
    assert sizes.min() > 0
    assert (sizes == [2, 8]).all() == stratify


STATISTICS = {
    "auc": lambda roc: roc.auc,
    "tpr": lambda roc: roc.tpr_at(0.13),
    "scaled_gini": lambda roc: 5 * roc.gini,
}


def adapt_to_samples(function):
    """Turn a function of a ROC into a function of a reference Sample."""

    def evaluate_sample(sample):
        weights = None if (sample.weights == 1).all() else sample.weights
        roc = rocauc.ROC(
            sample.classes == POSITIVE, sample.scores, sample_weight=weights
        )
        try:
            return function(roc)
        except rocauc.UndefinedStatisticError:
            return np.nan

    return evaluate_sample


@pytest.mark.parametrize("name", STATISTICS)
@each_resampled_scenario
def test_bootstrap_interval_matches_reference(scenario, name):
    result = make_roc(scenario).bootstrap(STATISTICS[name], **RESAMPLING)
    low, high = bootstrap.compute_widened_interval(
        scenario.make_sample(),
        adapt_to_samples(STATISTICS[name]),
        result.replicates,
        0.1,
    )
    if high - low < 1e-12:
        with pytest.raises(rocauc.UndefinedStatisticError):
            result.interval(level=0.9)
        return
    assert_interval_matches(
        result.interval(level=0.9, method="percentile"),
        bootstrap.compute_percentile_interval(result.replicates, 0.1),
    )
    assert_interval_matches(result.interval(level=0.9), (low, high))


@pytest.mark.parametrize("threshold", [0.6, 1.2])
def test_bootstrap_interval_with_infinite_values_matches_reference(threshold):
    scenario = make_scenario("independent", "small")

    def compute_odds(roc):
        point = roc.at(threshold)
        return point.tp / point.fp if point.fp else np.inf

    result = make_roc(scenario).bootstrap(compute_odds, **RESAMPLING)
    assert np.isinf(result.replicates).any()
    expected = bootstrap.compute_widened_interval(
        scenario.make_sample(), adapt_to_samples(compute_odds), result.replicates, ALPHA
    )
    assert_interval_matches(result.interval(), expected)


@parametrize_scenarios("independent-small", "combined-small")
def test_bootstrap_auc_interval_matches_reference(scenario):
    roc = make_roc(scenario)
    replicates = roc.bootstrap(
        STATISTICS["auc"], stratify=True, **RESAMPLING
    ).replicates
    assert_interval_matches(
        roc.auc_interval(method="bootstrap", **RESAMPLING),
        bootstrap.compute_widened_interval(
            scenario.make_sample(), compute_auc, replicates, ALPHA
        ),
    )


@each_method
@parametrize_scenarios("independent-large", "reversed-small", "combined-small")
def test_compare_with_statistic_matches_reference(scenario, method):
    statistic = attrgetter("average_precision")
    values = [], []

    def record_statistic(roc):
        is_second_score = bool(roc.thresholds[-1] > 500)
        values[is_second_score].append(statistic(roc))
        return values[is_second_score][-1]

    result = rocauc.compare(
        scenario.y_true,
        scenario.scores[0],
        scenario.scores[1] + 1000,
        statistic=record_statistic,
        method=method,
        **RESAMPLING,
        **scenario.design,
    )
    # Each score's first call is for the estimate, and the next are for its resamples.
    first, second = (np.array(v[1 : RESAMPLING["n_resamples"] + 1]) for v in values)
    a, b = scenario.make_sample(0), scenario.make_sample(1)
    moments = bootstrap.compute_bootstrap_moments(
        a, b, adapt_to_samples(statistic), first - second, method
    )
    assert_fields_match(result, comparisons.compute_test(moments, ALPHA, limit=np.inf))


def record_draw_counts(scenario):
    """Return how often each resample drew a case of each row.

    Resamples depend on the seed, not on the scores, so the row index serves as a score.
    """
    row_count = len(scenario.y_true)
    design = scenario.design | {"lower_is_positive": False}

    def get_row_weights(roc):
        weights = np.zeros(row_count)
        weights[roc.thresholds[1:].astype(int)] = np.diff(roc.tp + roc.fp)
        return weights

    roc = rocauc.ROC(scenario.y_true, np.arange(row_count), **design)
    drawn_weights = roc.bootstrap(get_row_weights, **RESAMPLING).replicates
    weights = design.get("sample_weight", np.ones(row_count))
    return np.rint(drawn_weights / np.where(weights > 0, weights, 1)).astype(int)


RULES = {
    "youden": lambda roc: roc.youden(),
    "max_fpr": lambda roc: roc.best(max_fpr=0.03),
}


@pytest.mark.parametrize("name", RULES)
@each_resampled_scenario
def test_validate_matches_reference(scenario, name):
    roc, sample = make_roc(scenario), scenario.make_sample()
    result = roc.validate(RULES[name], level=0.9, **RESAMPLING)
    rule = adapt_to_samples(lambda roc: RULES[name](roc).threshold)

    case_rows = scenario.list_case_rows()
    row_indices, first_cases, f = np.unique(
        case_rows, return_index=True, return_counts=True
    )
    rows = sample.select_cases(first_cases)
    draw_counts = record_draw_counts(scenario)[:, row_indices]
    resamples = [
        rows.select_cases(np.repeat(np.arange(len(f)), a)) for a in draw_counts
    ]
    thresholds = np.array([rule(resample) for resample in resamples])
    if sample.clusters is None:
        out_of_bag_counts = f * (1 - 1 / f) ** draw_counts
    else:
        out_of_bag_counts = f * (draw_counts == 0)
    assert_close(
        [result.tpr, result.fpr],
        bootstrap.compute_out_of_bag_rates(rows, out_of_bag_counts, thresholds),
    )
    low, high = bootstrap.compute_threshold_interval(
        sample, rule, resamples, thresholds, 0.1
    )
    expected = (-high, -low) if roc.lower_is_positive else (low, high)
    assert_interval_matches(result.threshold_interval, expected)


@each_method
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"negatives_per_positive": 0.4, "level": 0.9},
        {"alternative": "greater", "negatives_per_positive": 3},
        {"negatives_per_positive": 200},
    ],
    ids=["defaults", "fewer_negatives", "one_sided", "rare_positives"],
)
@pytest.mark.parametrize(
    "plan",
    [
        {"auc": 0.8, "margin": 0.05},
        {"auc": 0.97, "margin": 0.05},
        {"auc": 0.9, "margin": 0.45},
        {"auc": 0.7, "power": 0.8},
        {"auc": 0.99, "power": 0.8},
        {"auc": 0.999, "power": 0.8, "null_auc": 0.97},
        {"auc": 0.95, "power": 0.9, "null_auc": 0.85},
        {"auc": 0.8, "other_auc": 0.75, "correlation": 0.6, "margin": 0.05},
        {"auc": 0.85, "other_auc": 0.8, "correlation": 0.5, "power": 0.8},
        {"auc": 0.99, "other_auc": 0.97, "correlation": 0.3, "margin": 0.06},
    ],
    ids=str,
)
def test_sample_size_matches_reference(plan, options, method):
    result = rocauc.sample_size(**plan, **options, method=method)
    m, sizes = compute_sample_size(**plan, **options, method=method)
    assert (result.n_positive, result.n_negative) == sizes
    assert result.unrounded == pytest.approx(m, rel=1e-5)
