import numpy as np


def compute_roc_points(y, s, thresholds):
    return [(np.mean(s[y == 0] >= t), np.mean(s[y == 1] >= t)) for t in thresholds]


WRONG_ANSWERS = {
    "roc_points": {
        "repeats ties": lambda y, s: compute_roc_points(
            y, s, [np.inf, *np.sort(s)[::-1]]
        ),
        "omits the origin": lambda y, s: compute_roc_points(y, s, np.unique(s)[::-1]),
        "swaps the axes": lambda y, s: compute_roc_points(
            1 - y, s, [np.inf, *np.unique(s)[::-1]]
        ),
    },
}
