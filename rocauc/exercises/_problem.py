"""The `Problem` class, and the small samples on which most problems are tested."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any, TypeAlias

import numpy as np

Inputs: TypeAlias = Iterator[dict[str, Any]]


@dataclass(frozen=True)
class Problem:
    """A reference solution, and a generator of its arguments, smallest input first.

    Each dict of arguments is passed by position, with lists converted to arrays. Its
    keys are the parameter names that a failure message shows.
    """

    reference: Callable[..., Any]
    generate_inputs: Callable[[], Inputs]


def generate_samples(min_class_size: int = 1) -> Inputs:
    """Yield small samples with ties, and at least `min_class_size` rows per class."""
    if min_class_size == 1:
        for scores in ([2, 1], [1, 2], [1, 1]):
            yield {"y_true": [1, 0], "y_score": scores}
    rng = np.random.default_rng(0)
    for size in np.repeat(range(2 * min_class_size + 1, 10), 12):
        random_labels = rng.integers(2, size=size - 2 * min_class_size)
        labels = rng.permutation([*[0, 1] * min_class_size, *random_labels])
        scores = rng.integers(1, 6, size)
        yield {"y_true": labels.tolist(), "y_score": scores.tolist()}


def parametrize_samples(name: str, values: list[float]) -> Callable[[], Inputs]:
    """Return a generator function of every sample with each of `values` as `name`."""
    return lambda: (
        sample | {name: value} for sample, value in product(generate_samples(), values)
    )
