import numpy as np


def compute_bin_errors(y, s):
    return np.array([value - y[s == value].mean() for value in np.unique(s)])


WRONG_ANSWERS = {
    "calibration_error": {
        "mean absolute error per row": lambda y, s: np.abs(s - y).mean(),
        "signed errors cancel": lambda y, s: abs(s.mean() - y.mean()),
        "weights bins equally": lambda y, s: np.abs(compute_bin_errors(y, s)).mean(),
    },
}
