"""Ids of any type are factorized as by ``np.unique``."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

from rocauc import ROC, auc_by

# Over 100,000 rows, so that every container takes its large-input path.
IDS = np.random.default_rng(0).integers(-100, 100, 120_000)
STRING_IDS = np.char.add("patient ", IDS.astype(str))
ID_VARIANTS = {
    "dense": IDS,
    "int8": IDS.astype("i1"),
    "non-consecutive": 3 * IDS,
    "sparse": IDS * 2**50 + 1,
    "unsigned": (IDS + 100).astype("u8") + np.uint64(2**63),
    "floats": IDS / 7,
    "dates": IDS.astype("M8[D]"),
    "text": STRING_IDS,
    "strided text": STRING_IDS.repeat(2)[::2],
    "bytes": STRING_IDS.astype("S"),
    "objects": STRING_IDS.astype(object),
    "pandas": pd.Series(STRING_IDS),
    "category": pd.Series(STRING_IDS, dtype="category"),
    "polars": pl.Series(STRING_IDS),
    "polars category": pl.Series(STRING_IDS, dtype=pl.Categorical),
}


def assert_subgroups_match_unique(ids):
    """Check the keys, and each row's key: a misassigned row changes two weight totals."""
    weights = 1 + np.random.default_rng(1).random(len(ids))
    y_true = np.arange(len(ids)) % 2
    subgroups = auc_by(y_true, y_true, ids, sample_weight=weights)
    expected_keys, expected_codes = np.unique(np.asarray(ids), return_inverse=True)
    assert subgroups.keys.tolist() == expected_keys.tolist()
    np.testing.assert_allclose(
        subgroups.n_positive + subgroups.n_negative,
        np.bincount(expected_codes, weights),
        rtol=1e-9,
    )


@pytest.mark.parametrize("ids", ID_VARIANTS.values(), ids=ID_VARIANTS)
@pytest.mark.parametrize(
    "row_count", [50, pytest.param(len(IDS), marks=pytest.mark.slow)]
)
def test_auc_by_factorizes_ids_like_unique(ids, row_count):
    assert_subgroups_match_unique(ids[:row_count])


def test_auc_by_separates_string_ids_with_colliding_hashes():
    """With about 30,000 distinct ids, thousands share a slot of the hash table."""
    ids = np.random.default_rng(0).integers(30_000, size=len(IDS))
    assert_subgroups_match_unique(np.char.add("patient ", ids.astype(str)))


@pytest.mark.parametrize("container", [pd.Series, pl.Series])
def test_missing_group_id_error_gives_its_position(container):
    y_true = np.arange(len(IDS) + 1) % 2
    with pytest.raises(ValueError, match=r"groups has 1 missing .* 120000"):
        ROC(y_true, y_true, groups=container([*STRING_IDS.tolist(), None]))
