"""Sampling designs.

Each ``draw_`` function returns the labels, a function that draws a standard normal latent
variable for each row, and the keyword arguments that describe the design to `ROC`.
`correlation` is the intraclass correlation of the latent variable.
"""

import numpy as np

CLUSTERED_PREVALENCE = 0.35


def draw_fixed(rng, n_positive, n_negative):
    """Draw a sample with fixed class sizes."""
    y = np.repeat([True, False], [n_positive, n_negative])
    return y, lambda: rng.normal(size=len(y)), {}


def draw_cohort(rng, n_positive, n_negative):
    """Draw a sample with a fixed total size and a binomial number of positives."""
    n = n_positive + n_negative
    positive_count = int(np.clip(rng.binomial(n, n_positive / n), 3, n - 3))
    return draw_fixed(rng, positive_count, n - positive_count)


def draw_undersampled(rng, n_positive, n_negative):
    """Draw a cohort that keeps a fifth of the negatives, with a weight of five each."""
    y, draw_latent, _ = draw_cohort(rng, n_positive, n_negative // 5)
    return (
        y,
        draw_latent,
        {"sample_weight": np.where(y, 1, n_negative / (n_negative // 5))},
    )


def draw_weighted(rng, n_positive, n_negative):
    """Draw a cohort with log-normal sampling weights."""
    y, draw_latent, _ = draw_cohort(rng, n_positive, n_negative)
    return y, draw_latent, {"sample_weight": rng.lognormal(0, 0.75, len(y))}


def draw_sites(rng, n_clusters, correlation):
    """Draw unequal clusters with both classes, and site and site-by-class effects."""
    clusters = np.arange(n_clusters).repeat(rng.integers(8, 25, n_clusters))
    y = rng.random(len(clusters)) < CLUSTERED_PREVALENCE
    while min(len(set(clusters[y])), len(set(clusters[~y]))) < 2:
        y = rng.random(len(clusters)) < CLUSTERED_PREVALENCE

    def draw_latent():
        site_effects, class_effects = (
            rng.normal(size=n_clusters),
            rng.normal(size=2 * n_clusters),
        )
        cluster_effects = (
            site_effects[clusters] + class_effects[2 * clusters + y]
        ) / np.sqrt(2)
        return np.sqrt(correlation) * cluster_effects + np.sqrt(
            1 - correlation
        ) * rng.normal(size=len(y))

    return y, draw_latent, {"groups": clusters}


def draw_patients(rng, n_clusters, correlation):
    """Draw clusters of 3 to 8 rows that share one label and one random effect."""
    clusters = np.arange(n_clusters).repeat(rng.integers(3, 9, n_clusters))
    y = clusters < np.clip(
        rng.binomial(n_clusters, CLUSTERED_PREVALENCE), 2, n_clusters - 2
    )

    def draw_latent():
        cluster_effects = rng.normal(size=n_clusters)[clusters]
        return np.sqrt(correlation) * cluster_effects + np.sqrt(
            1 - correlation
        ) * rng.normal(size=len(y))

    return y, draw_latent, {"groups": clusters}


def get_prevalence(design, *parameters):
    """Return the population prevalence of `design` with the given `parameters`."""
    if design in (draw_sites, draw_patients):
        return CLUSTERED_PREVALENCE
    n_positive, n_negative = parameters
    return n_positive / (n_positive + n_negative)
