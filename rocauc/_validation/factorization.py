"""Encode ids of any type (patients, sites, folds) as the integers 0, 1, 2, ..."""

from typing import Any, NamedTuple

import numpy as np

from rocauc._core.parallel import BLOCK_SIZE, map_parallel, split_into_blocks
from rocauc._core.searching import mark_run_boundaries
from rocauc._core.sorting import sort_rows
from rocauc._types import Array
from rocauc._validation.arrays import is_missing, validate_vector
from rocauc._validation.conversion import get_ordered_categories
from rocauc._validation.labels import (
    convert_to_list,
    find_distinct_labels,
    is_long_string_column,
)


class Factor(NamedTuple):
    """A categorical variable: ``levels[codes]`` gives each row's id."""

    levels: Array
    codes: Array

    def split_row_indices(self) -> list[Array]:
        """Return the row indices of each level."""
        stops = np.bincount(self.codes).cumsum()
        # NumPy sorts 8- and 16-bit integers by radix sort.
        codes = self.codes.astype(np.min_scalar_type(len(self.levels)))
        return np.split(codes.argsort(kind="stable"), stops[:-1])


def factorize_ids(ids: Any, name: str) -> Factor:
    """Sort the levels. Subgroups and folds keep the order of an ordered categorical."""
    factor = _factorize_sorted(ids, name)
    if name == "groups" or (categories := get_ordered_categories(ids)) is None:
        return factor
    ranks = {level: rank for rank, level in enumerate(convert_to_list(categories))}
    order = np.argsort([ranks[level] for level in convert_to_list(factor.levels)])
    return Factor(factor.levels[order], order.argsort().take(factor.codes))


def _factorize_sorted(ids: Any, name: str) -> Factor:
    if is_long_string_column(ids) and (factor := _factorize_series(ids)) is not None:
        return factor
    array = validate_vector(ids, name)
    if array.dtype.kind in "US" and len(array) > BLOCK_SIZE:
        return _factorize_strings(array)
    if array.dtype.kind in "OT":
        return _factorize_objects(array.astype(object, copy=False))
    return _factorize_sortable(array)


def _factorize_series(series: Any) -> Factor | None:
    """Let pandas or Polars hash the strings. Return None if a value is missing."""
    if hasattr(series, "factorize"):
        codes, distinct_ids = series.factorize(use_na_sentinel=False)
    else:
        distinct_ids = series.unique()
        codes = series.replace_strict(distinct_ids, np.arange(len(distinct_ids)))
    distinct_ids = np.asarray(distinct_ids, dtype=object)
    if any(map(is_missing, distinct_ids)):
        return None
    levels, ranks = _factorize_objects(distinct_ids)
    return Factor(levels, ranks.take(np.asarray(codes, dtype=np.intp)))


def _factorize_objects(ids: Array) -> Factor:
    levels = find_distinct_labels(ids)
    code_by_level = {level: code for code, level in enumerate(levels)}
    codes = np.fromiter(map(code_by_level.__getitem__, ids.tolist()), np.intp, len(ids))
    return Factor(np.fromiter(levels, object, len(levels)), codes)


def _factorize_strings(ids: Array) -> Factor:
    """Hash `ids` into buckets, and sort only one id per bucket and the collisions.

    Sorting all the strings would be several times slower.
    """
    ids = np.ascontiguousarray(ids)
    characters: Array = ids.view(np.uint32 if ids.dtype.kind == "U" else np.uint8)
    characters = characters.reshape(len(ids), -1)
    blocks = split_into_blocks(len(ids))
    hashes = np.concatenate(map_parallel(lambda b: _hash_rows(characters[b]), blocks))
    hashes >>= max(32 - len(ids).bit_length(), 0)

    buckets, bucket_codes = _factorize_sortable(hashes)
    representative_rows = np.empty(len(buckets), dtype=np.intp)
    representative_rows[bucket_codes] = np.arange(len(ids))
    representatives = characters[representative_rows]
    is_collision = np.zeros(len(ids), dtype=bool)

    def mark_collisions(block: slice) -> None:
        differs = representatives.take(bucket_codes[block], axis=0) != characters[block]
        is_collision[block][np.flatnonzero(differs) // characters.shape[1]] = True

    map_parallel(mark_collisions, blocks)
    collision_rows = np.flatnonzero(is_collision)
    levels, ranks = _factorize_sortable(
        ids[np.concatenate([representative_rows, collision_rows])]
    )
    codes = ranks.take(bucket_codes)
    codes[collision_rows] = ranks[len(buckets) :]
    return Factor(levels, codes)


def _hash_rows(characters: Array) -> Array:
    """Return a multiplicative hash of each row, modulo 2**32."""
    multipliers = np.random.default_rng(0).integers(2**32, size=characters.shape[1]) | 1
    hashes: Array = np.einsum("ij,j", characters, multipliers.astype(np.uint32))
    return hashes


def _factorize_sortable(ids: Array) -> Factor:
    if ids.dtype.kind not in "iuf" or len(ids) <= BLOCK_SIZE:
        return Factor(*np.unique(ids, return_inverse=True))
    min_id = ids.min()
    if ids.dtype.kind != "f" and int(ids.max()) - int(min_id) < 2 * len(ids):
        offsets = np.subtract(ids, min_id, dtype=np.int64, casting="unsafe")
        offsets = offsets.astype(np.intp, copy=False)
        is_used = np.bincount(offsets) > 0
        levels = is_used.nonzero()[0].astype(ids.dtype) + min_id
        codes = offsets if is_used.all() else (is_used.cumsum() - 1)[offsets]
        return Factor(levels, codes)
    rows, sorted_ids = sort_rows(np.ones(len(ids), dtype=bool), ids)
    is_run_start = mark_run_boundaries(sorted_ids)[:-1]
    codes = np.empty(len(ids), dtype=np.intp)
    codes[rows] = is_run_start.cumsum() - 1
    return Factor(sorted_ids[is_run_start], codes)
