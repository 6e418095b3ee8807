"""Keep floating-point rounding error from moving a point across a limit.

The ROC curve is a step function, so an error of 1e-17 in a limit such as ``1 - 0.9``
could otherwise change the result by a whole step.
"""

from typing import Any

import numpy as np

from rocauc._types import Array

# Larger than the error of a ratio of two results of `compute_cumulative_sum`, which is
# at most 2 (SUM_BLOCK_SIZE + n / SUM_BLOCK_SIZE) 2**-53, or 7e-12 for n = 10**8.
RELATIVE_TOLERANCE = 1e-11
SUM_BLOCK_SIZE = 4096


def compute_rate_tolerance(rate: Any) -> Any:
    """Return the distance within which another rate counts as equal to `rate`.

    The relative term covers summed weights, and a `rate` given in single precision.
    The absolute term covers a small rate computed as a complement, ``1 - 0.99999``.
    The rates 0 and 1 are exact.
    """
    rate = np.asarray(rate)
    relative = 2.0**-22 if rate.dtype.itemsize < 8 else RELATIVE_TOLERANCE
    return (rate.astype(float) * relative + 2.0**-51) * ((rate > 0) & (rate < 1))


def complement_rates(rates: Any) -> Any:
    """Return ``1 - rates`` in float64, reading float32(0.9) as the decimal 0.9."""
    return 1 - (rates if rates.dtype.itemsize >= 8 else rates.astype(str)).astype(float)


def compute_cumulative_sum(weights: Array) -> Array:
    """Return 0, then the partial sums of `weights`.

    The error of ``np.cumsum`` grows in proportion to ``len(weights)``. Summing within
    blocks, and then across them, keeps it below `RELATIVE_TOLERANCE`.
    """
    sums = np.empty(len(weights) + 1, weights.dtype)
    sums[0] = 0
    if len(weights) <= SUM_BLOCK_SIZE:
        np.add.accumulate(weights, out=sums[1:])
        return sums
    for start in range(0, len(weights), SUM_BLOCK_SIZE):
        block_sums = sums[start + 1 : start + 1 + SUM_BLOCK_SIZE]
        np.add.accumulate(weights[start : start + SUM_BLOCK_SIZE], out=block_sums)
        block_sums += sums[start]
    return sums
