"""Net benefit at a threshold probability."""

from itertools import product

from rocauc import ROC
from rocauc._types import Array
from rocauc.exercises._problem import Inputs, Problem, generate_samples


def generate_probability_samples() -> Inputs:
    for sample, threshold in product(generate_samples(), [0.5, 0.25]):
        y_prob = [score / 8 for score in sample["y_score"]]
        yield {"y_true": sample["y_true"], "y_score": y_prob, "threshold": threshold}


def compute_net_benefit(y_true: Array, y_score: Array, threshold: float) -> float:
    point = ROC(y_true, y_score).at(threshold)
    return (point.tp - point.fp * threshold / (1 - threshold)) / len(y_true)


PROBLEMS = {"net_benefit": Problem(compute_net_benefit, generate_probability_samples)}
