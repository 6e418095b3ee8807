"""Dominance sums: for each entry, the weight of the earlier entries with a smaller key.

This is inversion counting, which compiled libraries do with a Fenwick tree, one entry at
a time. Here it is a square-root decomposition, so that NumPy can run every step on whole
arrays. It takes O(n log n) operations, apart from the sorts, and O(n) memory.
"""

import numpy as np

from rocauc._core.parallel import BLOCK_SIZE, map_parallel
from rocauc._types import Array

MAX_DIRECT_LENGTH = 64  # up to this length, comparing every pair is faster


def compute_dominance_sums(keys: Array, weights: Array) -> Array:
    """Return ``[weights[:i][keys[:i] < keys[i]].sum() for i in range(len(keys))]``.

    `keys` are integers from 0 to ``len(keys)``, and `weights` are uint8 indicators or
    float64 values. Indicators give integer sums.
    """
    length = len(keys)
    padding = (0, -length % _get_block_length(length))  # appended, so never counted
    sums = _sum_sequences(*(np.pad(a, padding)[np.newaxis] for a in (keys, weights)))
    return sums[0, :length]


def _get_block_length(length: int) -> int:
    """Return the least power of 2 whose square is at least `length`."""
    return 1 << (((length - 1).bit_length() + 1) // 2)


def _sum_sequences(keys: Array, weights: Array) -> Array:
    """Return the dominance sums within each row of the 2-D array `keys`.

    Split a row into blocks by index, and into blocks by the rank of the key. A pair of
    entries shares an index block, or else a rank block, or else neither. The first two
    are the same problem on short rows, and the third needs only each block's total.
    """
    row_count, length = keys.shape
    if length <= MAX_DIRECT_LENGTH:
        return _compare_all_pairs(keys, weights)
    block_length = _get_block_length(length)
    indices = _argsort_rows(keys)
    index_blocks = indices >> (block_length.bit_length() - 1)
    flat_indices = indices + length * np.arange(row_count)[:, np.newaxis]
    sorted_weights = weights.take(flat_indices)

    sorted_sums = _sum_across_blocks(index_blocks, sorted_weights, block_length)
    sorted_sums += _sum_within_blocks(index_blocks, sorted_weights, block_length)
    sums = np.empty_like(sorted_sums)
    sums.ravel()[flat_indices] = sorted_sums
    sums += _sum_within_blocks(keys, weights, block_length)
    return sums


def _argsort_rows(keys: Array) -> Array:
    """Order each row by key. Equal keys are in descending index, so none dominates."""
    index_bits = (keys.shape[1] - 1).bit_length()
    dtype = np.int32 if int(keys.max()).bit_length() + index_bits < 32 else np.int64
    index_mask = (1 << index_bits) - 1
    packed = np.left_shift(keys, index_bits, dtype=dtype)
    packed |= index_mask - np.arange(keys.shape[1], dtype=dtype)
    packed.sort()  # several times as fast as argsort
    indices: Array = index_mask & ~packed.astype(np.int32, copy=False)
    return indices


def _sum_across_blocks(index_blocks: Array, weights: Array, block_length: int) -> Array:
    """Sum the entries in both an earlier rank block and an earlier index block."""
    row_count, length = index_blocks.shape
    table_size = length // block_length + 1  # row 0 and column 0 stay 0
    first_cells = (
        table_size
        * np.arange(row_count * table_size).reshape(row_count, table_size, 1)[:, :-1]
    )
    cells = (index_blocks.reshape(row_count, -1, block_length) + first_cells).ravel()
    totals = np.bincount(
        cells + table_size + 1, weights.ravel(), row_count * table_size**2
    )
    tables = totals.reshape(row_count, table_size, table_size)
    dtype = np.result_type(weights, np.int32)
    cumulative = tables.astype(dtype, copy=False).cumsum(1, dtype).cumsum(2, dtype)
    sums: Array = cumulative.take(cells).reshape(row_count, length)
    return sums


def _sum_within_blocks(keys: Array, weights: Array, block_length: int) -> Array:
    """Treat each block as a row, in batches that fit in the processor's cache."""
    key_rows, weight_rows = (a.reshape(-1, block_length) for a in (keys, weights))
    batch_size = max(2 * BLOCK_SIZE // block_length, 1)
    batches = [slice(i, i + batch_size) for i in range(0, len(key_rows), batch_size)]
    sums = map_parallel(lambda b: _sum_sequences(key_rows[b], weight_rows[b]), batches)
    return np.concatenate(sums).reshape(keys.shape)


def _compare_all_pairs(keys: Array, weights: Array) -> Array:
    # Transposed, so that each operation runs along contiguous memory.
    keys = keys.T.astype(np.min_scalar_type(keys.max()), order="C")
    weights = weights.T.copy()
    sums = np.zeros_like(weights)
    for index in range(len(keys) - 1):
        is_dominated = keys[index] < keys[index + 1 :]
        sums[index + 1 :] += is_dominated.view(np.uint8) * weights[index]
    return sums.T
