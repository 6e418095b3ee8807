"""Dominance sums and the stable sort, against their definitions."""

import numpy as np
import pytest

from rocauc._core import comparable_pairs
from rocauc._core.dominance import compute_dominance_sums
from rocauc._core.sorting import sort_stably


@pytest.mark.parametrize("length", [1, 2, 63, 64, 65, 1000, 4097, 300_001])
@pytest.mark.parametrize("has_ties", [False, True])
def test_dominance_sums_match_definition(length, has_ties):
    rng = np.random.default_rng(length)
    keys = rng.integers(min(length, 3) if has_ties else length + 1, size=length)
    indices = np.append(rng.permutation(length)[:200], length - 1)
    for weights in np.ones(length, np.uint8), rng.random(length):
        sums = compute_dominance_sums(keys.astype(np.int32), weights)
        expected = [weights[:i][keys[:i] < keys[i]].sum() for i in indices]
        np.testing.assert_allclose(sums[indices], expected, rtol=1e-12)


@pytest.mark.parametrize("length", [300, 20_000])
@pytest.mark.parametrize("offset", [0.0, 2**62])
def test_sort_stably_matches_stable_argsort(length, offset):
    values = offset + np.random.default_rng(0).integers(50, size=length)
    rows, sorted_values, is_boundary = sort_stably(values)
    np.testing.assert_array_equal(rows, values.argsort(kind="stable"))
    np.testing.assert_array_equal(sorted_values[is_boundary[:-1]], np.unique(values))


@pytest.mark.parametrize("max_cells_per_case", [0, 1000])
@pytest.mark.parametrize("seed", range(5))
def test_pair_counts_with_ties_match_definition(monkeypatch, max_cells_per_case, seed):
    """The limit selects the dominance sums or the contingency table."""
    monkeypatch.setattr(comparable_pairs, "MAX_CELLS_PER_CASE", max_cells_per_case)
    rng = np.random.default_rng(seed)
    times, scores = np.sort(rng.integers(30, size=200)), rng.integers(9, size=200)
    is_earlier, weights = times[:, np.newaxis] < times, rng.random(200)
    pairs = comparable_pairs.ComparablePairs(is_earlier.sum(axis=1), weights, scores)
    for index, compare in enumerate([np.greater, np.equal]):
        is_counted = is_earlier & compare(scores[:, np.newaxis], scores)
        np.testing.assert_array_equal(
            pairs.count_as_earlier()[index], is_counted.sum(axis=1)[pairs.order]
        )
        np.testing.assert_allclose(
            pairs.sum_as_later()[index], (weights @ is_counted)[pairs.order], atol=1e-12
        )
