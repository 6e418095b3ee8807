"""Histograms of each class's scores, computed from the counts of a ROC curve."""

import numpy as np

from rocauc import ROC
from rocauc._types import FloatArray

MAX_BIN_COUNT = 40
MAX_ABS_SCORE = 1e300  # a wider axis would overflow float64


def compute_class_histograms(roc: ROC) -> tuple[FloatArray, FloatArray, FloatArray]:
    """Return bin edges, and the proportion of positives and of negatives in each bin."""
    ascending_scores = np.clip(
        roc.thresholds[:0:-1], -MAX_ABS_SCORE, MAX_ABS_SCORE
    ).astype(float, copy=False)
    if not roc.lower_is_positive:
        return _bin_scores(roc, ascending_scores)
    edges, positives, negatives = _bin_scores(roc, -ascending_scores)
    return -edges[::-1], positives[::-1], negatives[::-1]


def _bin_scores(
    roc: ROC, ascending_scores: FloatArray
) -> tuple[FloatArray, FloatArray, FloatArray]:
    low, high = _compute_trimmed_range(roc, ascending_scores)
    if (
        high - low < MAX_BIN_COUNT
        and (ascending_scores == np.round(ascending_scores)).all()
        and abs(high) < 1e9
    ):
        edges = np.arange(round(low) - 0.5, high + 1)  # ratings get one bar each
    else:
        bin_count = int(
            np.clip(np.sqrt(len(ascending_scores)) * 1.2, 10, MAX_BIN_COUNT)
        )
        pad = max(abs(high), 1) / 2 if low == high else 0
        edges = np.linspace(low - pad, high + pad, bin_count + 1)
    # Index of the threshold at each bin edge.
    indices = len(ascending_scores) - ascending_scores.searchsorted(edges)
    indices[0], indices[-1] = len(ascending_scores), 0  # outliers go in the end bins
    positives, negatives = (
        -np.diff(counts[indices]) / counts[-1] for counts in (roc.tp, roc.fp)
    )
    return edges, positives, negatives


def _compute_trimmed_range(
    roc: ROC, ascending_scores: FloatArray
) -> tuple[float, float]:
    """Return the score range, without tails far beyond each class's central 90%."""
    indices = [
        counts.searchsorted(counts[-1] * np.array([0.05, 0.95]))
        for counts in (roc.tp, roc.fp)
    ]
    quantiles = ascending_scores[len(ascending_scores) - np.concatenate(indices)]
    margin = np.ptp(quantiles) or np.inf
    return max(ascending_scores[0], quantiles.min() - margin), min(
        ascending_scores[-1], quantiles.max() + margin
    )
