import numpy as np
import pytest
from pytest import approx
from scipy.stats import norm

from rocauc import ROC, compare, datasets
from rocauc.figures import comparison as figures


def test_overlapping_intervals_shade_intersection(assert_close):
    y, a, b = datasets.two_models()
    (panel,) = figures.draw_overlapping_intervals(ROC(y, a), ROC(y, b)).panels
    assert_close(np.unique(panel.points("overlap")[:, 0]), (0.791, 0.85))


def test_paired_intervals_share_one_scale(assert_close):
    y, a, b = datasets.two_models()
    aucs, difference = figures.draw_paired_intervals(
        ROC(y, a), ROC(y, b), compare(y, a, b)
    ).panels
    assert_close(
        [aucs.points(name)[::2, 0] for name in "BA"], [(0.729, 0.85), (0.791, 0.894)]
    )
    assert_close(difference.points("A − B")[::2, 0], (0.024, 0.086))
    assert aucs.x.high - aucs.x.low == approx(difference.x.high - difference.x.low)


def test_difference_intervals_show_bounds_and_margin(assert_close):
    result = compare(*datasets.two_models())
    (panel,) = figures.draw_difference_intervals({"new": result}, margin=0.01).panels
    assert_close(panel.points("new: p = 0.00039")[:, 0], (0.024, 0.054, 0.086))
    assert set(panel.points("margin")[:, 0]) == {-0.01, 0.01}


@pytest.mark.parametrize("seed", range(3))
def test_correlated_aucs_reduce_only_variance_of_difference(seed):
    slider = figures.draw_correlated_aucs(rng=seed)
    independent, correlated = (
        slider.at(r, 0.77).panels[0].points("test sets") for r in (0, 0.9)
    )
    assert correlated.mean(axis=0) == approx((0.82, 0.77), abs=0.01)
    assert correlated.std(axis=0) == approx(independent.std(axis=0), rel=0.2)
    assert 2.3 < np.diff(independent).std() / np.diff(correlated).std() < 3.7
    bar = slider.at(0.9, 0.77).panels[1].points("two errors")[:, 0]
    assert np.ptp(bar) == approx(4 * np.diff(correlated).std(ddof=1))


def test_paired_rankings_print_placements(get_texts):
    y, b = datasets.ten_cases()
    (panel,) = figures.draw_paired_rankings(
        y, b[[0, 1, 3, 2, 4, 5, 6, 8, 7, 9]], b
    ).panels
    assert " ".join(get_texts(panel)) == (
        "Model A 1 1 1 0.6 0.4 0.6 0.6 0.8 1 1 Model B 1 1 0.8 0.6 0.2 0.4 0.6 0.8 0.8 1"
    )
    rank_changes = [np.ptp(line.xy[:, 0]) for line in panel.find("same case")]
    assert np.flatnonzero(rank_changes).tolist() == [2, 3, 7, 8]


def test_placement_differences_average_to_aucs(assert_close):
    placements, differences = figures.draw_placement_differences(
        *datasets.two_models()
    ).panels
    a, b = (placements.points(name)[:, 1] for name in "AB")
    assert_close([a.mean(), b.mean()], (0.85, 0.796))
    assert_close(differences.points("changes")[1::3, 1], a - b)
    assert_close(
        placements.y.high - placements.y.low, differences.y.high - differences.y.low
    )


@pytest.mark.parametrize("seed", range(3))
def test_null_distribution_tails_match_normal_p_value(seed):
    slider = figures.draw_null_distribution(rng=seed)
    for z in (1, 2):
        (panel,) = slider.at(z).panels
        tails = [abs(np.trapezoid(*mark.xy.T[::-1])) for mark in panel.find("tail")]
        assert sum(tails) == approx(2 * norm.sf(z), abs=1e-3)
        x, height = panel.points("null z").reshape(-1, 2, 2).mean(axis=1).T
        assert height[abs(x) > z].sum() / 4 == approx(2 * norm.sf(z), abs=0.03)
