import numpy as np


def compute_mean_precision(y, s, thresholds):
    return np.mean([y[s >= t].mean() for t in thresholds])


def compute_ap_ignoring_ties(y, s):
    labels = y[np.argsort(-s, kind="stable")]
    return np.mean((labels.cumsum() / np.arange(1, len(y) + 1))[labels == 1])


WRONG_ANSWERS = {
    "average_precision": {
        "merges tied positives": lambda y, s: compute_mean_precision(
            y, s, set(s[y == 1])
        ),
        "averages over negatives too": lambda y, s: compute_mean_precision(y, s, s),
        "splits ties": compute_ap_ignoring_ties,
    },
}
