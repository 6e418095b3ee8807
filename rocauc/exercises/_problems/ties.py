"""Tied scores."""

from rocauc import ROC, roc_auc_score
from rocauc.exercises._problem import Problem, generate_samples

PROBLEMS = {
    "auc_from_ranks": Problem(roc_auc_score, generate_samples),
    "compute_tied_proportion": Problem(
        lambda y_true, y_score: ROC(y_true, y_score).tied_pair_proportion,
        generate_samples,
    ),
}
