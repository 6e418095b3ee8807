def compute_predictive_values(tp, fp, fn, tn):
    return tp / (tp + fp), tn / (tn + fn)


WRONG_ANSWERS = {
    "predictive_values": {
        "ignores the prevalence": lambda tpr, fpr, p: compute_predictive_values(
            tpr, fpr, 1 - tpr, 1 - fpr
        ),
        "applies FPR to both classes": lambda tpr, fpr, p: compute_predictive_values(
            p * tpr, fpr, p * (1 - tpr), 1 - fpr
        ),
        "returns sensitivity and specificity": lambda tpr, fpr, p: (tpr, 1 - fpr),
        "computes NPV as 1 - PPV": lambda tpr, fpr, p: compute_predictive_values(
            p * tpr, (1 - p) * fpr, p * tpr, (1 - p) * fpr
        ),
    },
}
