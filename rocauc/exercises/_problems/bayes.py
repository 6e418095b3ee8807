"""Predictive values at a prevalence other than the sample's."""

from itertools import product

from rocauc import OperatingPoint
from rocauc.exercises._problem import Inputs, Problem


def compute_predictive_values(
    tpr: float, fpr: float, prevalence: float
) -> tuple[float, float]:
    positives, negatives = prevalence, 1 - prevalence
    tp, fp = positives * tpr, negatives * fpr
    point = OperatingPoint(0, tp=tp, fp=fp, fn=positives - tp, tn=negatives - fp)
    return point.ppv, point.npv


def generate_rates_and_prevalences() -> Inputs:
    for prevalence, tpr, fpr in product((0.5, 0.1, 0.01), (0.8, 1.0), (0.1, 0.4, 0.0)):
        yield {"tpr": tpr, "fpr": fpr, "prevalence": prevalence}


PROBLEMS = {
    "predictive_values": Problem(
        compute_predictive_values, generate_rates_and_prevalences
    )
}
