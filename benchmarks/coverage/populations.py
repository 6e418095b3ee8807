"""Score distributions to simulate, each calibrated to a given true AUC."""

from functools import cache

import numpy as np
from scipy.optimize import brentq
from scipy.special import ndtr, ndtri

from rocauc import ROC

# Evenly spaced quantiles: the standard normal distribution with no sampling error.
NORMAL_QUANTILES = ndtri((np.arange(100_000) + 0.5) / 100_000)


def _to_mixture(z, shift, proportion):
    """Map `z` to N(0, 1) with probability `proportion`, and otherwise to N(`shift`, 1)."""
    u = ndtr(z)
    component_quantile = np.where(
        u < proportion, u / proportion, (u - proportion) / (1 - proportion)
    )
    return ndtri(component_quantile.clip(1e-12, 1 - 1e-12)) + shift * (u >= proportion)


def _to_exponential(z):
    return -np.log(ndtr(-z))


def _to_rating(x, shift):
    return np.digitize(x, shift / 2 + np.array([-1.2, -0.4, 0.4, 1.2])) * 1.0


def _to_heavy_tailed(z):
    return np.sinh(z)


# Each maps the latent normal variables of the positives (p) and negatives (n), and the
# shift between the classes (d), to the two classes' scores.
# No constant in rocauc was tuned on "heavy tails" or "detection limit".
DISTRIBUTIONS = {
    "normal": lambda p, n, d: (p + d, n),
    "wide positives": lambda p, n, d: (2 * p + d, n),
    "narrow positives": lambda p, n, d: (p / 2 + d, n),
    "skewed": lambda p, n, d: (np.exp(d) * _to_exponential(p), _to_exponential(n)),
    "five-point": lambda p, n, d: (_to_rating(p + d, d), _to_rating(n, d)),
    "mixture": lambda p, n, d: (_to_mixture(p, d, 0.08), n),
    "heavy tails": lambda p, n, d: (_to_heavy_tailed(p) + d, _to_heavy_tailed(n)),
    "negative mixture": lambda p, n, d: (p + d, d - _to_mixture(-n, d, 0.08)),
    "detection limit": lambda p, n, d: (np.maximum(p + d, 0), np.maximum(n, 0)),
}


class Population:
    """A score distribution, with the shift between the classes that gives `auc`."""

    def __init__(self, distribution, auc):
        self.transform, self.auc = DISTRIBUTIONS[distribution], auc
        self.shift = brentq(lambda d: self._compute_roc(d).auc - auc, -1, 12)

    def compute_scores(self, y, z):
        """Return the scores of rows with labels `y` and latent normal variables `z`."""
        return np.where(y, *self.transform(z, z, self.shift))

    def compute_true_roc(self, prevalence=0.5):
        """Return the population's ROC curve at `prevalence`."""
        return self._compute_roc(self.shift, prevalence)

    def _compute_roc(self, shift, prevalence=0.5):
        y = np.repeat([True, False], len(NORMAL_QUANTILES))
        weights = np.where(y, prevalence, 1 - prevalence)
        scores = np.concatenate(
            self.transform(NORMAL_QUANTILES, NORMAL_QUANTILES, shift)
        )
        return ROC(y, scores, sample_weight=weights)


get_population = cache(Population)
