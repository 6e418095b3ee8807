"""Criteria for selecting a threshold. Ties go to the highest threshold."""

from typing import Any

import numpy as np

from rocauc._core.parallel import split_into_blocks
from rocauc._core.rounding import RELATIVE_TOLERANCE, compute_rate_tolerance
from rocauc._core.threshold_counts import ThresholdCounts
from rocauc._exceptions import UndefinedStatisticError
from rocauc._types import Array


def find_youden_index(counts: ThresholdCounts) -> int:
    """Return the index of the threshold that maximizes Youden's J."""
    # With these costs, the total is n_positive * n_negative * (1 - J), an integer.
    fn_cost, fp_cost = counts.fp.item(-1), counts.tp.item(-1)
    if not counts.has_exact_products:  # costs on the scale of rates cannot overflow
        fn_cost, fp_cost = 1 / fp_cost, 1 / fn_cost
    return find_min_cost_index(counts, fn_cost, fp_cost)


def find_min_cost_index(counts: ThresholdCounts, fn_cost: float, fp_cost: float) -> int:
    """Return the index that minimizes ``fn_cost * FN + fp_cost * FP``."""

    def compute_costs(block: slice) -> Array:
        fn = counts.tp[-1] - counts.tp[block]
        costs: Array = fn_cost * fn + fp_cost * counts.fp[block]
        return costs

    blocks = split_into_blocks(len(counts.tp))
    if len(blocks) == 1:
        return _find_first_minimum(costs := compute_costs(blocks[0]), costs.min())
    block_minima = np.array([compute_costs(block).min() for block in blocks])
    minimum = block_minima.min()
    block = blocks[_find_first_minimum(block_minima, minimum)]
    return int(block.start + _find_first_minimum(compute_costs(block), minimum))


def find_constrained_index(counts: ThresholdCounts, constraint: str, limit: Any) -> int:
    """Maximize TP subject to `constraint`, a keyword of `ROC.best`; then minimize FP."""
    if constraint == "max_fpr":
        max_fpr = float(limit) + compute_rate_tolerance(limit)
        is_feasible = counts.fp <= max_fpr * counts.fp[-1]
    elif constraint == "min_tpr":
        min_tpr = float(limit) - compute_rate_tolerance(limit)
        first_index = (counts.tp >= min_tpr * counts.tp[-1]).argmax()
        is_feasible = counts.fp <= counts.fp[first_index]
    elif constraint == "max_flagged":
        max_count = float(limit) * (1 + RELATIVE_TOLERANCE)
        if 0 < max_count < 1 and not counts.is_weighted:
            raise ValueError(
                f"max_flagged is a number of cases, not a proportion; got {limit}. "
                "Multiply it by the number of cases."
            )
        is_feasible = counts.tp + counts.fp <= max_count
    else:
        is_feasible = counts.precision >= float(limit) - compute_rate_tolerance(limit)
        if not is_feasible[1:].any():
            raise UndefinedStatisticError(
                f"No threshold reaches min_precision={limit}; the highest precision "
                f"is {np.max(counts.precision[1:]):.4g}."
            )
    max_tp = counts.tp[-1 - is_feasible[::-1].argmax()]
    return int(counts.tp.searchsorted(max_tp))


def _find_first_minimum(values: Array, minimum: float) -> int:
    """Compare with `minimum` exactly for integers, and within tolerance for floats."""
    if values.dtype.kind == "f":
        minimum += abs(minimum) * RELATIVE_TOLERANCE
    return int((values <= minimum).argmax())
