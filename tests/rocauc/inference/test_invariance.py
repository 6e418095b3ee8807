"""Neither rounding error nor the order of the rows changes an interval or a test."""

import numpy as np
import pytest
from pytest import approx

from rocauc import ROC, Bootstrap, UndefinedStatisticError, compare


@pytest.mark.parametrize("weight", [1, 0.1, 0.3, 7])
def test_two_identical_clusters_do_not_give_a_narrow_interval(weight):
    """Their variance is 0, whatever rounding error the weights cause."""
    rows = np.arange(48)
    roc = ROC(rows < 20, rows, groups=rows % 2, sample_weight=[weight] * 48)
    low, high = roc.intervals_at(0).ppv
    assert low < 0.1 and high > 0.9


def test_variance_floor_of_a_statistic_ignores_row_order():
    rng = np.random.default_rng(0)
    y_true = np.arange(60) < 12
    a, b = (rng.normal(size=(2, 60)) + 3 * y_true).round()
    options = {"statistic": lambda roc: roc.auc, "n_resamples": 50, "rng": 0}
    margins = []
    for rows in (rng.permutation(60) for _ in range(4)):
        result = compare(y_true[rows], a[rows], b[rows], **options)
        # Skew extends only one side, so the shorter margin is that of the floor.
        margins.append(min(abs(np.subtract([*result.interval], result.difference))))
    assert margins == approx([margins[0]] * 4)


@pytest.mark.parametrize("level", [0.8, 0.9, 0.95])
def test_tail_count_is_exact_at_round_levels(level):
    tail = np.full(round(100 * (1 - level)), np.inf)
    result = Bootstrap(
        0.0, np.concatenate([-tail, np.zeros(200 - 2 * len(tail)), tail])
    )
    assert tuple(result.interval(level=level, method="percentile")) == (0, 0)


@pytest.mark.parametrize("weight", [1, 0.3])
def test_constant_weights_leave_the_bootstrap_interval_unchanged(weight):
    y_true = np.arange(40) < 20
    y_score = np.random.default_rng(0).normal(size=40) + y_true
    unweighted, weighted = (
        ROC(y_true, y_score, sample_weight=weights).bootstrap(
            lambda r: r.auc, n_resamples=50, rng=0
        )
        for weights in (None, [weight] * 40)
    )
    assert tuple(weighted.interval()) == approx(tuple(unweighted.interval()))


def test_extreme_weights_give_valid_intervals():
    roc = ROC([0, 1] * 4, range(8), sample_weight=[1e90, 1e90] + [1] * 6)
    low, high = roc.intervals_at(3).sensitivity
    assert 0 <= low < high <= 1


@pytest.mark.parametrize("class_size", [5, 500, 10_000])
def test_scores_constant_within_each_class_are_refused_at_any_size(class_size):
    y_true = np.repeat([0, 1], class_size)
    with pytest.raises(UndefinedStatisticError, match="variance of zero"):
        compare(y_true, y_true, 0 * y_true)
