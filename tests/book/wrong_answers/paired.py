import numpy as np

from rocauc import ROC


def compute_placements(y, s, tie_weight):
    differences = s[y == 1][:, None] - s[y == 0]
    pair_scores = (differences > 0) + tie_weight * (differences == 0)
    return pair_scores.mean(axis=1), pair_scores.mean(axis=0)


def compute_paired_z(y, a, b, ddof=1, tie_weight=0.5, class_count=2):
    differences = [
        p - q
        for p, q in zip(
            compute_placements(y, a, tie_weight), compute_placements(y, b, tie_weight)
        )
    ]
    variance = sum(c.var(ddof=ddof) / len(c) for c in differences[:class_count])
    return differences[0].mean() / max(np.sqrt(variance), 1e-12)


def compute_unpaired_z(y, a, b):
    a, b = ROC(y, a), ROC(y, b)
    return (a.auc - b.auc) / np.sqrt(a.auc_variance + b.auc_variance)


WRONG_ANSWERS = {
    "paired_z": {
        "ignores the covariance": compute_unpaired_z,
        "divides by n": lambda y, a, b: compute_paired_z(y, a, b, ddof=0),
        "omits the negatives": lambda y, a, b: compute_paired_z(y, a, b, class_count=1),
        "counts a tie as 0": lambda y, a, b: compute_paired_z(y, a, b, tie_weight=0),
        "B minus A": lambda y, a, b: compute_paired_z(y, b, a),
    },
}
