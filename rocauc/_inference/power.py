"""The precision and power of a planned study, under the binormal model.

Each function returns the number of positives. `ratio` is negatives per positive, `z` is
the critical value, and either `margin` or `power` is None.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from rocauc._inference.auc_estimate import AUCEstimate
from rocauc._inference.distributions import (
    compute_beta_cdf,
    compute_normal_quantile,
    find_root,
)
from rocauc._inference.variance import VarianceEstimate
from rocauc._inference.variance_floor import compute_variance_floor

MIN_CLASS_SIZE = 10  # the default interval's coverage has been measured from this size


def solve_large_sample_size(
    auc: float,
    null_auc: float,
    ratio: float,
    z: float,
    margin: float | None,
    power: float | None,
) -> float:
    """Apply the formula of Obuchowski, Lieber and Wians (2004)."""
    if margin is not None:
        return (z * _compute_obuchowski_sd(auc, ratio) / margin) ** 2
    assert power is not None
    null_term = z * _compute_obuchowski_sd(null_auc, ratio)
    power_term = compute_normal_quantile(power) * _compute_obuchowski_sd(auc, ratio)
    return ((null_term + power_term) / (auc - null_auc)) ** 2


def _compute_obuchowski_sd(auc: float, ratio: float) -> float:
    """Return the AUC's standard error times the square root of n_positive."""
    a2 = (1.414 * compute_normal_quantile(auc)) ** 2  # constants rounded as published
    return math.sqrt(0.0099 * math.exp(-a2 / 2) * (5 * a2 + 8 + (a2 + 8) / ratio))


def solve_default_interval_size(
    auc: float,
    null_auc: float,
    ratio: float,
    z: float,
    margin: float | None,
    power: float | None,
) -> float:
    """Find the size at which the default interval meets `margin` or `power`."""

    def compute_deficit(n: float) -> float:
        if power is not None:
            n -= 1  # the beta approximation can overstate the power by about a point
            return power - _compute_power(auc, null_auc, n, n * ratio, z)
        low, high = _build_expected_estimate(auc, n, n * ratio).compute_interval(z)
        return float((high - low) / 2 - margin)

    return _find_size(compute_deficit, ratio)


def solve_paired_test_size(
    aucs: tuple[float, float],
    correlation: float,
    ratio: float,
    z: float,
    margin: float | None,
    power: float | None,
    *,
    has_floor: bool,
) -> float:
    """Find the size for a paired test of two scores with this within-class correlation."""
    a, b = aucs
    # The Hoeffding decomposition of the difference: var(a) + var(b) - 2 cov(a, b).
    terms = np.add(
        _decompose_covariance(a, a, 1), _decompose_covariance(b, b, 1)
    ) - 2 * np.array(_decompose_covariance(a, b, correlation))
    placement_variance, interaction_variance = terms.tolist()
    spearman_correlation = 6 / math.pi * math.asin(correlation / 2)
    mean_square = (1 - spearman_correlation) / 6  # of the difference of two midranks

    def compute_deficit(n: float) -> float:
        sizes = n, n * ratio
        interaction = interaction_variance / math.prod(sizes)
        components = [placement_variance / size + interaction for size in sizes]
        true_variance = sum(components) - interaction  # DeLong's counts it twice
        if has_floor:
            floors = (compute_variance_floor(size, mean_square) for size in sizes)
            components = list(map(max, components, floors))
        half_width = z * math.sqrt(sum(components))
        if margin is not None:
            return half_width - margin
        assert power is not None
        power_term = compute_normal_quantile(power) * math.sqrt(true_variance)
        return half_width + power_term - abs(a - b)

    return _find_size(compute_deficit, ratio)


def _find_size(compute_deficit: Callable[[float], float], ratio: float) -> float:
    """Return the number of positives at which `compute_deficit` falls to 0."""
    n = min_size = MIN_CLASS_SIZE / min(ratio, 1)
    while compute_deficit(n) > 0:
        n *= 2
    return n if n == min_size else find_root(compute_deficit, n / 2, n)


def _build_expected_estimate(
    auc: float, n_positive: float, n_negative: float
) -> AUCEstimate:
    """Return `auc` with the expected value of DeLong's variance estimate."""
    placement_variance, interaction_variance = _decompose_covariance(auc, auc, 1)
    sizes = n_positive, n_negative
    components = tuple(
        placement_variance / size + interaction_variance / math.prod(sizes)
        for size in sizes
    )
    return AUCEstimate(auc, VarianceEstimate(sum(components), components, sizes), sizes)


def _compute_power(
    auc: float, null_auc: float, n_positive: float, n_negative: float, z: float
) -> float:
    """Return the probability that the default interval lies above `null_auc`."""

    def compute_excess(sample_auc: float) -> float:
        estimate = _build_expected_estimate(sample_auc, n_positive, n_negative)
        return float(estimate.compute_interval(z).low - null_auc)

    pair_count = n_positive * n_negative
    max_auc = min(1 - 1 / pair_count, 1 - 1e-12)
    # The logit bound falls again very near 1, so bracket the smallest root from below.
    upper_auc = null_auc
    while upper_auc < max_auc:
        upper_auc = min((1 + upper_auc) / 2, max_auc)
        if compute_excess(upper_auc) >= 0:
            break
    else:
        return 0.0
    critical_auc = find_root(compute_excess, null_auc, upper_auc)
    delong_bias = _decompose_covariance(auc, auc, 1)[1] / pair_count
    variance = _build_expected_estimate(auc, n_positive, n_negative).variance
    # A beta distribution with the same two moments approximates the sample AUC's skew.
    concentration = auc * (1 - auc) / (variance - delong_bias) - 1
    a, b = concentration * auc, concentration * (1 - auc)
    return 1 - compute_beta_cdf(critical_auc, a, b)


def _decompose_covariance(
    auc_a: float, auc_b: float, correlation: float
) -> tuple[float, float]:
    """Return the first- and second-order terms of the Hoeffding decomposition.

    These are the covariance of one case's two true placements, and the residual
    covariance of one pair's two outcomes. With `correlation` 1, they are variances.
    """
    placement_term = _compute_indicator_covariance(auc_a, auc_b, correlation / 2)
    pair_term = _compute_indicator_covariance(auc_a, auc_b, correlation)
    return placement_term, pair_term - 2 * placement_term


def _compute_indicator_covariance(p: float, q: float, correlation: float) -> float:
    """Return the covariance of two correlated normals' lower tails of mass `p` and `q`.

    This is Plackett's integral, by Gauss-Legendre quadrature.
    """
    if correlation == 1:
        return min(p, q) - p * q
    nodes, weights = _get_quadrature_rule()
    x, y, limit = (
        compute_normal_quantile(p),
        compute_normal_quantile(q),
        math.asin(correlation),
    )
    sines = np.sin((nodes + 1) * limit / 2)
    integrand = np.exp(-(x**2 + y**2 - 2 * x * y * sines) / (2 * (1 - sines**2)))
    return float(weights @ integrand) * limit / (4 * math.pi)


@cache
def _get_quadrature_rule() -> Any:
    return np.polynomial.legendre.leggauss(48)
