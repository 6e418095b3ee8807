def compute_variance(y, s, tie_weight=0.5, ddof=1, axes=(0, 1)):
    differences = s[y == 1][:, None] - s[y == 0]
    placements = [
        ((differences > 0) + tie_weight * (differences == 0)).mean(axis)
        for axis in axes
    ]
    return sum(p.var(ddof=ddof) / len(p) for p in placements)


WRONG_ANSWERS = {
    "delong_variance": {
        "divides by n": lambda y, s: compute_variance(y, s, ddof=0),
        "counts a tie as 0": lambda y, s: compute_variance(y, s, tie_weight=0),
        "positives only": lambda y, s: compute_variance(y, s, axes=[1]),
    },
}
