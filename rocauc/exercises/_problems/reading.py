"""Holm's adjustment for multiple comparisons."""

import numpy as np

from rocauc._types import Array
from rocauc.exercises._problem import Inputs, Problem


def compute_holm_p_values(p_values: Array) -> Array:
    """Return, for each p, the maximum scaled p-value over `p_values` <= p, capped at 1."""
    scaled_p_values = p_values * np.array([np.sum(p_values >= p) for p in p_values])
    return np.array([min(scaled_p_values[p_values <= p].max(), 1) for p in p_values])


def generate_p_values() -> Inputs:
    yield {"p_values": [0.03]}
    yield {"p_values": [0.01, 0.04]}
    rng = np.random.default_rng(0)
    for size in np.repeat(range(2, 7), 6):
        choices = [0.001, 0.01, 0.02, 0.03, 0.04, 0.2, 0.6, 0.9]
        yield {"p_values": rng.choice(choices, size).tolist()}


PROBLEMS = {"holm": Problem(compute_holm_p_values, generate_p_values)}
