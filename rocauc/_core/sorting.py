"""Sort the scores that a mask selects, with or without their row indices."""

from collections.abc import Sequence

import numpy as np

from rocauc._core.parallel import BLOCK_SIZE, map_parallel, split_into_blocks
from rocauc._core.searching import mark_run_boundaries
from rocauc._types import Array, BoolArray

MIN_PACKED_SORT_SIZE = 5_000  # with fewer rows, `argsort` is faster
MIN_PARALLEL_SORT_SIZE = 400_000  # from here, a class is sorted on two threads


def sort_masked(masks: Sequence[BoolArray], scores: Array) -> list[Array]:
    """Return ``np.sort(scores[mask])`` for each of `masks`."""
    return map_parallel(
        lambda selected: _sort_in_place(selected, len(scores)),
        select_masked(masks, scores),
        row_count=len(scores),
    )


def _sort_in_place(scores: Array, total_count: int) -> Array:
    """Sort one class's `scores`, of the `total_count` that are being sorted."""
    if total_count > BLOCK_SIZE:
        if _is_sorted(scores):
            return scores
        if _is_sorted(scores[::-1]):
            return scores[::-1].copy()
    min_parallel_size = max(MIN_PARALLEL_SORT_SIZE, 0.75 * total_count)
    if scores.itemsize == 1:
        scores.sort(kind="stable")  # selects radix sort, which is much faster
    elif len(scores) < min_parallel_size or scores.dtype == object:
        scores.sort()
    else:  # the thread that sorts the minority class would soon be idle
        scores.partition(midpoint := len(scores) // 2)
        map_parallel(np.ndarray.sort, (scores[:midpoint], scores[midpoint:]))
    return scores


def select_masked(masks: Sequence[BoolArray], values: Array) -> list[Array]:
    """Return ``values[mask]`` for each of `masks`, in one pass over `values`."""
    if len(values) <= BLOCK_SIZE:
        return [values.compress(mask) for mask in masks]
    blocks = split_into_blocks(len(values))
    stops = np.cumsum(
        [[np.count_nonzero(m[block]) for m in masks] for block in blocks], axis=0
    )
    selections = [np.empty(count, dtype=values.dtype) for count in stops[-1]]

    def copy_block(index: int) -> None:
        block = blocks[index]
        for mask, selected, stop in zip(masks, selections, stops[index]):
            (rows,) = mask[block].nonzero()
            # Without "clip", NumPy would fill a buffer and copy it.
            values[block].take(rows, out=selected[stop - len(rows) : stop], mode="clip")

    map_parallel(copy_block, range(len(blocks)), row_count=len(values))
    return selections


def sort_rows(mask: BoolArray, scores: Array, *columns: Array) -> list[Array]:
    """Return the selected rows' indices, `scores` and `columns`, by ascending score."""
    if len(scores) < MIN_PACKED_SORT_SIZE or scores.dtype == object:
        (rows,) = mask.nonzero()
        rows = rows.take(scores.take(rows).argsort())
        return [rows, scores.take(rows), *[column.take(rows) for column in columns]]
    rows = _sort_packed_keys(mask, scores)
    sorted_scores, *sorted_columns = map_parallel(
        lambda column: column.take(rows), (scores, *columns), row_count=len(rows)
    )
    _fix_inversions(sorted_scores, rows, *sorted_columns)
    return [rows, sorted_scores, *sorted_columns]


def sort_stably(values: Array) -> tuple[Array, Array, BoolArray]:
    """Return the stable order of `values`, the sorted values, and their run boundaries."""
    rows, sorted_values = sort_rows(np.ones(len(values), dtype=bool), values)
    is_boundary = mark_run_boundaries(sorted_values)
    if not (is_boundary[1:-1] | (rows[:-1] < rows[1:])).all():
        keys = is_boundary[:-1].cumsum(dtype=np.int64) << 32 | rows
        keys.sort()
        rows = (keys & 2**32 - 1).astype(np.intp, copy=False)
    return rows, sorted_values, is_boundary


def _sort_packed_keys(mask: BoolArray, scores: Array) -> Array:
    """Order the selected rows by score, ignoring each score's least significant bits.

    ``sort`` is three times as fast as ``argsort``. Pack each row index into the low
    bits of its score, sort these keys, and unpack the indices.
    """
    index_mask = (1 << len(scores).bit_length()) - 1
    keys, offset = np.empty(np.count_nonzero(mask), dtype=np.int64), 0
    for block in split_into_blocks(len(scores)):
        (rows,) = mask[block].nonzero()
        with np.errstate(over="ignore"):
            floats = scores[block].take(rows).astype(np.float64, copy=False)
        bits = floats.view(np.int64)
        # As integers, negative floats sort in reverse, so flip their magnitude bits.
        bits ^= (bits >> 63) & (2**63 - 1)
        bits &= ~index_mask
        rows += block.start
        np.bitwise_or(bits, rows, out=keys[offset : offset + len(rows)])
        offset += len(rows)
    keys.sort()
    keys &= index_mask
    return keys.astype(np.intp, copy=False)


def _fix_inversions(scores: Array, *columns: Array) -> None:
    """Finish sorting nearly sorted `scores` in place, and permute `columns` alike."""

    def sort_subset(indices: Array) -> None:
        order = indices[scores[indices].argsort()]
        for column in (scores, *columns):
            column[indices] = column[order]

    for _ in range(3):  # most inversions are between adjacent elements
        (inversions,) = (scores[1:] < scores[:-1]).nonzero()
        if not len(inversions):
            return
        if len(inversions) > len(scores) // 40:
            break
        sort_subset(np.union1d(inversions, inversions + 1))
    sort_subset((np.sort(scores) != scores).nonzero()[0])


def _is_sorted(scores: Array) -> bool:
    prefix = scores[:64]  # checked first, to exit early on unsorted input
    return bool((prefix[:-1] <= prefix[1:]).all() and (scores[:-1] <= scores[1:]).all())
