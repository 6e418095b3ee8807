"""Simulations of the tests with real data as the population.

A setting is (pair, n_positive, n_negative), with a pair from `real_data`. Each outcome
is named for its method and for what it measures: "default, coverage".
"""

from itertools import count

from benchmarks.coverage.real_data import draw_rows, load_pair
from benchmarks.coverage.studies import TEST_BOOTSTRAP_OPTIONS, generate_curve_coverage
from rocauc import ROC, UndefinedStatisticError, compare, compare_unpaired

METHODS = {"default": "adjusted", "published": "delong"}


def _run_methods(true_difference, test, *arguments, **options):
    outcome = {}
    for name, method in METHODS.items():
        try:
            result = test(*arguments, method=method, **options)
            covers = (
                result.interval.low - 1e-12
                <= true_difference
                <= result.interval.high + 1e-12
            )
            rejects = result.p_value < 0.05
        except UndefinedStatisticError:
            covers = rejects = False
        outcome |= {f"{name}, coverage": covers, f"{name}, power": rejects}
    return outcome


def simulate_paired(rng, pair, *sizes):
    y, a, b = load_pair(*pair)
    difference = ROC(y, a).auc - ROC(y, b).auc
    while True:
        rows = draw_rows(rng, y, *sizes)
        yield _run_methods(difference, compare, y[rows], a[rows], b[rows])


def simulate_one_sided(rng, pair, *sizes):
    """Test in the direction of the true difference."""
    y, a, b = load_pair(*pair)
    difference = ROC(y, a).auc - ROC(y, b).auc
    alternative = "greater" if difference > 0 else "less"
    while True:
        rows = draw_rows(rng, y, *sizes)
        sample = y[rows], a[rows], b[rows]
        yield _run_methods(difference, compare, *sample, alternative=alternative)


def simulate_unpaired(rng, pair, *sizes):
    y, a, b = load_pair(*pair)
    difference = ROC(y, a).auc - ROC(y, b).auc
    while True:
        rows_a, rows_b = draw_rows(rng, y, *sizes), draw_rows(rng, y, *sizes)
        rocs = ROC(y[rows_a], a[rows_a]), ROC(y[rows_b], b[rows_b])
        yield _run_methods(difference, compare_unpaired, *rocs)


def simulate_statistic(rng, pair, n_positive, n_negative):
    """Test partial AUC up to FPR 0.2, whose true value does not depend on prevalence."""

    def compute_partial_auc(roc):
        return roc.partial_auc(fpr=(0, 0.2))

    y, a, b = load_pair(*pair)
    difference = compute_partial_auc(ROC(y, a)) - compute_partial_auc(ROC(y, b))
    options = {"statistic": compute_partial_auc, **TEST_BOOTSTRAP_OPTIONS}
    while True:
        rows, seed = draw_rows(rng, y, n_positive, n_negative), rng.integers(2**31)
        sample = y[rows], a[rows], b[rows]
        yield _run_methods(difference, compare, *sample, rng=seed, **options)


def simulate_curve_intervals(rng, pair, *sizes):
    """Yield the coverage of the first score's estimated sensitivity and specificity."""
    y, scores, _ = load_pair(*pair)
    samples = (draw_rows(rng, y, *sizes) for _ in count())
    rocs = (ROC(y[rows], scores[rows]) for rows in samples)
    return generate_curve_coverage(ROC(y, scores), rocs)
