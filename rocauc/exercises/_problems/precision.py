"""Precision and recall."""

from rocauc import ROC
from rocauc.exercises._problem import Problem, generate_samples

PROBLEMS = {
    "average_precision": Problem(
        lambda y_true, y_score: ROC(y_true, y_score).average_precision, generate_samples
    ),
}
