"""DeLong's variance of an AUC."""

from rocauc import ROC
from rocauc.exercises._problem import Problem, generate_samples

PROBLEMS = {
    "delong_variance": Problem(
        lambda y_true, y_score: ROC(y_true, y_score).auc_variance,
        lambda: generate_samples(min_class_size=2),
    ),
}
