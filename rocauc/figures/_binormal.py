"""The equal-variance binormal model: each class's scores are normal, with SD 1."""

import math
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from rocauc import ROC, datasets
from rocauc._types import Array


def compute_binormal_roc(separation: float) -> tuple[Array, Array]:
    """Return FPR and TPR over descending thresholds that span both distributions."""
    thresholds = np.linspace(max(separation, 0) + 6, min(separation, 0) - 6, 801)
    return _compute_normal_survival(thresholds), _compute_normal_survival(
        thresholds - separation
    )


def compute_binormal_auc(separation: float) -> float:
    return NormalDist().cdf(separation / math.sqrt(2))


def compute_normal_density(x: ArrayLike, mean: float) -> Array:
    density: Array = np.exp(-((np.asarray(x) - mean) ** 2) / 2) / np.sqrt(2 * np.pi)
    return density


def compute_separation(auc: float) -> float:
    """Return the difference between the class means that gives `auc`."""
    return math.sqrt(2) * NormalDist().inv_cdf(auc)


def simulate_binormal_studies(
    true_auc: float, class_size: int, study_count: int, rng: int | np.random.Generator
) -> list[ROC]:
    """Simulate `study_count` binormal samples with `class_size` cases in each class."""
    generator = np.random.default_rng(rng)
    separation = compute_separation(true_auc)
    return [
        ROC(
            *datasets.two_normals(
                class_size, class_size, separation=separation, rng=generator
            )
        )
        for _ in range(study_count)
    ]


def _compute_normal_survival(thresholds: Array) -> Array:
    return np.array([math.erfc(t / math.sqrt(2)) / 2 for t in thresholds.tolist()])
