"""The fast paths give the same results as NumPy's own sort and search."""

import numpy as np
import pytest

from rocauc._core.areas import count_above_with_half_ties
from rocauc._core.searching import count_exceedances
from rocauc._core.sorting import sort_rows
from rocauc._core.survival_function import SurvivalFunction

SIZE = 60_000


def draw_sorted_scores(seed):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=SIZE) * rng.choice([0.1, 1, 5]) + rng.normal()
    return np.sort(values.round(rng.choice([2, 4, 15]))[: rng.integers(17_000, SIZE)])


@pytest.mark.parametrize("seed", range(30))
def test_count_exceedances_matches_searchsorted(seed):
    scores, keys = draw_sorted_scores(seed), draw_sorted_scores(seed + 100)
    for t in (keys, scores, scores[100:5000], scores[-1:]):
        above, at_least = count_exceedances(scores, t)
        assert (above == len(scores) - scores.searchsorted(t, "right")).all()
        assert (at_least == len(scores) - scores.searchsorted(t, "left")).all()
        counts = count_above_with_half_ties(SurvivalFunction(scores), t)
        assert (counts == (above + at_least) / 2).all()


@pytest.mark.parametrize("scale", [1, 1e-5, 1e-6, 1e-7, 1e-8, 1e-12])
def test_sort_rows_orders_by_the_least_significant_bits(scale):
    noise = np.random.default_rng(0).normal(size=SIZE)
    scores = np.sign(noise) + scale * noise
    rows, sorted_scores, sorted_noise = sort_rows(np.ones(SIZE, bool), scores, noise)
    assert (noise[rows] == sorted_noise).all()
    assert (sorted_scores == np.sort(scores)).all()
    assert (scores[rows] == sorted_scores).all()
    assert len(set(rows)) == SIZE
