"""The floor that the default tests put on each class's variance component.

A sample of m cases often misses the few on which two scores disagree most, and then
underestimates the variance. The floor is the variance that a few pseudo-observations
would contribute. The book's Methods appendix derives it; simulation set the constants.
"""

from collections.abc import Sequence

from rocauc._inference.variance import VarianceEstimate

PSEUDO_OBSERVATION_COUNT = 4  # cases that score like a random case of the other class
RARE_TYPE_PREVALENCE = 0.1  # of a type of case whose placement difference is 1
UNIFORM_VARIANCE = 1 / 12  # of a random case's midrank, in a class without ties


def compute_variance_floor(
    class_size: float, mean_square: float, max_square: float = 1
) -> float:
    """Return the floor for a class of `class_size` independent cases.

    `mean_square` is the mean squared influence of one pseudo-observation, and
    `max_square` the squared influence of the most extreme possible case.
    """
    absence_probability: float = (1 - RARE_TYPE_PREVALENCE) ** class_size
    total = PSEUDO_OBSERVATION_COUNT * mean_square + absence_probability * max_square
    return total / class_size**2


def could_reach_floor(estimate: VarianceEstimate, class_sizes: Sequence[float]) -> bool:
    """Return False if no floor can bind, however much the two rankings disagree."""
    max_mean_square = 4 * UNIFORM_VARIANCE  # that of exactly opposite rankings
    return any(
        component < compute_variance_floor(size, max_mean_square)
        for component, size in zip(estimate.components, class_sizes)
    )


def apply_variance_floors(
    estimate: VarianceEstimate,
    class_sizes: Sequence[float],
    mean_squares: Sequence[float],
) -> VarianceEstimate:
    """Raise each component of `estimate` to its floor, keeping any covariance."""
    floors = map(compute_variance_floor, class_sizes, mean_squares)
    components = tuple(map(max, estimate.components, floors))
    variance = estimate.variance + (sum(components) - sum(estimate.components))
    return estimate._replace(variance=variance, components=components)
