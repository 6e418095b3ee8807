"""Reduce a path with any number of points to those that a plot can resolve."""

import numpy as np

from rocauc._types import Array


def downsample_path(x: Array, y: Array, grid_size: int = 2000) -> tuple[Array, Array]:
    """Keep the points where a path enters or leaves a cell of side `1 / grid_size`."""
    if len(x) <= grid_size:
        return x, y
    keep_mask = np.zeros(len(x), dtype=bool)
    for values in (x, y):
        cell = (values * grid_size).astype(np.int32)
        crosses_cell = cell[1:] != cell[:-1]
        keep_mask[1:] |= crosses_cell
        keep_mask[:-1] |= crosses_cell
    keep_mask[[0, -1]] = True
    return x[keep_mask], y[keep_mask]
