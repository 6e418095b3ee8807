"""The section "Sample size" of book/methods.md."""

from functools import cache

import numpy as np
from scipy import integrate, optimize, special, stats

from .reference_auc import compute_floored_interval
from .reference_comparisons import compute_variance_floors


@cache
def compute_covariance(A, B, r):
    """Return C(A, B, r), by conditioning on the first variable."""
    a, b = special.ndtri([A, B])

    def compute_integrand(x):
        density = np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi)
        return density * special.ndtr((b - r * x) / np.sqrt(1 - r**2))

    return integrate.quad(compute_integrand, -np.inf, a, epsabs=1e-13)[0] - A * B


def compute_binormal_moments(A):
    """Return xi and eta for one score."""
    xi = compute_covariance(A, A, 0.5)
    return xi, A * (1 - A) - 2 * xi


def compute_expected_variances(xi, eta, sizes):
    """Return the expected components and the true variance."""
    components = xi / sizes + eta / sizes.prod()
    return components, components.sum() - eta / sizes.prod()


def compute_expected_interval(A, sizes, z):
    components, _ = compute_expected_variances(*compute_binormal_moments(A), sizes)
    return compute_floored_interval(A, components.sum(), components, sizes, z)


def compute_default_power(A, null_auc, sizes, z):
    def compute_excess(sample_auc):
        return compute_expected_interval(sample_auc, sizes, z)[0] - null_auc

    grid = 1 - (1 - null_auc) * 0.5 ** np.arange(1, 20)
    upper_limit = next((x for x in grid if compute_excess(x) > 0), None)
    if upper_limit is None:
        return 0
    critical_auc = optimize.brentq(compute_excess, null_auc, upper_limit, xtol=1e-10)
    _, V = compute_expected_variances(*compute_binormal_moments(A), sizes)
    concentration = A * (1 - A) / V - 1
    return stats.beta.sf(critical_auc, A * concentration, (1 - A) * concentration)


def compute_paired_plan(A, B, r, sizes, z, method):
    """Return the half-width and the true variance of the difference."""
    xi = sum(compute_binormal_moments(auc)[0] for auc in (A, B))
    xi -= 2 * compute_covariance(A, B, r / 2)
    eta = A * (1 - A) + B * (1 - B) - 2 * compute_covariance(A, B, r) - 2 * xi
    components, true_variance = compute_expected_variances(xi, eta, sizes)
    if method != "delong":
        D = (1 - 6 / np.pi * np.arcsin(r / 2)) / 6
        components = np.maximum(components, compute_variance_floors(D, sizes))
    return z * np.sqrt(components.sum()), true_variance


def compute_tau(A, kappa):
    a = 1.414 * special.ndtri(A)
    return np.sqrt(0.0099 * np.exp(-(a**2) / 2) * (5 * a**2 + 8 + (a**2 + 8) / kappa))


def compute_sample_size(
    auc,
    *,
    margin=None,
    power=None,
    null_auc=0.5,
    other_auc=None,
    correlation=None,
    negatives_per_positive=1,
    level=0.95,
    alternative="two-sided",
    method="logit",
):
    """Return m, and the rounded numbers of positives and of negatives."""
    kappa = negatives_per_positive
    allocation = np.array([1, kappa])
    z = stats.norm.isf((1 - level) / (2 if alternative == "two-sided" else 1))
    z_power = special.ndtri(power) if power else None

    def compute_surplus(m):
        sizes = m * allocation
        if other_auc is not None:
            half_width, V = compute_paired_plan(
                auc, other_auc, correlation, sizes, z, method
            )
            if margin:
                return margin - half_width
            return abs(auc - other_auc) - half_width - z_power * np.sqrt(V)
        if margin:
            low, high = compute_expected_interval(auc, sizes, z)
            return margin - (high - low) / 2
        return compute_default_power(auc, null_auc, sizes - allocation, z) - power

    if method == "delong" and other_auc is None:
        tau, null_tau = compute_tau(auc, kappa), compute_tau(null_auc, kappa)
        if margin:
            m = (z * tau / margin) ** 2
        else:
            m = ((z * null_tau + z_power * tau) / (auc - null_auc)) ** 2
    else:
        m = 10 / allocation.min()
        if compute_surplus(m) < 0:
            m = optimize.brentq(compute_surplus, m, 1e5, xtol=1e-6)
    return m, tuple(max(int(np.ceil(size - 1e-9)), 2) for size in m * allocation)
