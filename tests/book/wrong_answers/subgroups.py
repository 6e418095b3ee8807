import numpy as np

from rocauc import ROC, auc_by


def compare_pairs(y, s, by):
    differences = s[y == 1][:, None] - s[y == 0]
    return differences, by[y == 1][:, None] == by[y == 0]


def compute_auc_without_ties(y, s, by):
    differences, is_same_subgroup = compare_pairs(y, s, by)
    return np.mean(differences[is_same_subgroup] > 0)


def divide_by_all_pairs(y, s, by):
    differences, is_same_subgroup = compare_pairs(y, s, by)
    return np.mean(is_same_subgroup * ((differences > 0) + (differences == 0) / 2))


WRONG_ANSWERS = {
    "within_auc": {
        "pools the subgroups": lambda y, s, by: ROC(y, s).auc,
        "unweighted mean of the AUCs": lambda y, s, by: auc_by(y, s, by).mean_auc,
        "counts a tie as 0": compute_auc_without_ties,
        "divides by all pairs": divide_by_all_pairs,
    },
}
