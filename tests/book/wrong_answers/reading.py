import numpy as np


def scale_sorted(p):
    return np.sort(p) * np.arange(len(p), 0, -1)


def compute_ranks(p):
    return np.argsort(np.argsort(p))


WRONG_ANSWERS = {
    "holm": {
        "Bonferroni": lambda p: np.minimum(p * len(p), 1),
        "omits the cumulative maximum": lambda p: np.minimum(scale_sorted(p), 1)[
            compute_ranks(p)
        ],
        "omits the cap at 1": lambda p: np.maximum.accumulate(scale_sorted(p))[
            compute_ranks(p)
        ],
        "does not restore the input order": lambda p: np.minimum(
            np.maximum.accumulate(scale_sorted(p)), 1
        ),
    },
}
