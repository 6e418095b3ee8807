import numpy as np


def compute_placements(positives, tie_weight=0.5):
    count_above = positives.sum() - np.cumsum(positives)
    return (count_above + tie_weight * positives) / positives.sum()


WRONG_ANSWERS = {
    "auc_from_counts": {
        "counts a tie as 0": lambda p, n: (
            compute_placements(p, tie_weight=0) @ n / n.sum()
        ),
        "counts a tie as 1": lambda p, n: (
            compute_placements(p, tie_weight=1) @ n / n.sum()
        ),
        "weights ratings equally": lambda p, n: compute_placements(p).mean(),
        "counts the positives below": lambda p, n: (
            (1 - compute_placements(p)) @ n / n.sum()
        ),
    },
}
