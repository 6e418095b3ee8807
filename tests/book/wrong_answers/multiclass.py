import numpy as np

from rocauc import roc_auc_score


def average_class_aucs(y, s, weights):
    aucs = [roc_auc_score(y == k, s[:, k]) for k in range(3)]
    return np.average(aucs, weights=weights)


WRONG_ANSWERS = {
    "micro_auc": {
        "macro": lambda y, s: average_class_aucs(y, s, None),
        "weighted": lambda y, s: average_class_aucs(y, s, np.bincount(y)),
        "labels flattened by column": lambda y, s: roc_auc_score(
            np.eye(3)[y].T.ravel(), s.ravel()
        ),
    },
    "weighted_auc": {
        "macro": lambda y, s: average_class_aucs(y, s, None),
        "inverse weights": lambda y, s: average_class_aucs(y, s, 1 / np.bincount(y)),
        "micro": lambda y, s: roc_auc_score(np.eye(3)[y].ravel(), s.ravel()),
    },
}
