"""Retire the questions that can repeat an example whose answer is printed.

A retired id keeps its draws, so that a printed exam keeps its key. Its replacement draws
from the same ranges, and rejects the listed values of `Question.inputs`. These values are
stored format too: to exclude another, replace the replacement.
"""

from typing import Any

from numpy.random import Generator

from tools.course.paper.bank import (  # noqa: F401
    curves,
    decisions,
    extensions,
    inference,
    practice,
)
from tools.course.paper.bank.question import QUESTION_BANK, Question, register_question

REPLACEMENT_IDS: dict[str, str] = {}  # by retired id


def replace_question(retired_id: str, new_id: str, *excluded: tuple[Any, ...]) -> None:
    """Register `new_id`, which rejects `inputs` that start with any tuple of `excluded`."""
    chapter, generate = QUESTION_BANK[retired_id]
    REPLACEMENT_IDS[retired_id] = new_id

    @register_question(new_id, chapter)
    def generate_filtered_question(rng: Generator) -> Question | None:
        question = generate(rng)
        if question and any(question.inputs[: len(x)] == x for x in excluded):
            return None
        return question


replace_question(
    "false_alarms",
    "false_positive_count",
    (0.95, 2000, 100),  # exercise 1.2
    (0.9, 1000, 100),  # chapter 1's screening test
)
replace_question(
    "auc_with_ties",
    "auc_from_ratings",
    (1, 4, 5, 7, 2, 1),  # chapter 5's X-rays
    (2, 2, 6, 5, 3, 2),  # exercise 5.1
)
replace_question("yes_or_no_test", "binary_test_auc", (0.8, 0.1))  # exercise 4.3
replace_question(
    "area_of_a_strip",
    "trapezoid_area",
    (1, 4, 5, 2),  # chapter 5's X-rays
    (2, 2, 6, 3),  # exercise 5.1
)
replace_question(
    "chance_after_a_flag",
    "positive_predictive_value",
    (0.8, 0.1),  # chapter 7's test, at any prevalence
)
replace_question(
    "chance_when_left_alone",
    "post_test_probability",
    (0.8, 0.1),  # chapter 7's test, at any pre-test probability
    (0.9, 0.4, 0.75),  # exercise 7.2
)
replace_question("average_precision", "ap_from_ranking", (2, 3, 6))  # exercise 8.1
replace_question(
    "f1_score",
    "f1_from_counts",
    (40, 30, 70),  # exercise 8.2
    (70, 30, 40),  # the same numbers in another order, with the same answer
)
replace_question(
    "copied_class",
    "oversampled_class",
    ("negative", 10),  # chapter 8's repeated biopsies
    ("negative", 50),
)
replace_question(
    "slope_of_equal_cost",
    "iso_cost_slope",
    (0.05, 4),  # exercise 9.1, as the worksheet of meeting 5 extends it
)
replace_question(
    "macro_or_weighted",
    "multiclass_average",
    (0.6, 0.9, 0.95),  # exercise 10.1
)
replace_question("lazy_micro", "constant_model_micro_auc", (0.8,))  # exercise 10.2
replace_question(
    "more_negatives",
    "standard_error_by_class",
    (0.04, 0.03, 4),  # exercise 11.2, which solves it for each class
    (0.03, 0.04, 4),
)
replace_question("cases_for_a_margin", "sample_size", (30, 3))  # exercise 13.1
replace_question(
    "resampled_auc",
    "bootstrap_replicate",
    (1, 1, 0, 0, 1, 0, 2, 3, 5, 5, 5, 6),  # chapter 14's six cases
    (1, 1, 0, 0, 1, 0, 1, 3, 4, 5, 6, 6),  # exercise 14.1
    (1, 1, 0, 0, 1, 0, 1, 1, 2, 3, 3, 4),  # the worksheet of meeting 7
)
replace_question(
    "paired_z",
    "paired_test_statistic",
    (0.04, 0.03, 0.9),  # exercise 16.2
)
replace_question(
    "partial_auc",
    "partial_auc_from_ranking",
    (1, 1, 1, 1, 0, 0, 0, 0, 0, 1),  # chapter 17's model A
    (0, 1, 1, 1, 1, 1, 0, 0, 0, 0),  # chapter 17's model B
    (1, 1, 0, 1, 0, 1, 0, 0, 1, 0),  # exercise 17.1
)
replace_question(
    "mixed_thresholds",
    "randomized_classifier",
    (0.1, 0.5, 0.5, 0.8, 0.3),  # chapter 18's twenty cases
    (0.1, 0.6, 0.5, 0.9, 0.2),  # exercise 18.1
)
replace_question(
    "brier_score",
    "brier_from_probabilities",
    (0.3, 0.9, 0.2, 0.6),  # exercise 19.1
)
replace_question(
    "pooled_auc",
    "pooled_subgroup_auc",
    (20, 60, 60, 20, 0.75, 0.75),  # chapter 21's clinics, with ten times the cases
    (60, 20, 20, 60, 0.75, 0.75),
    (10, 30, 30, 10, 0.75, 0.75),  # with five times the cases
    (30, 10, 10, 30, 0.75, 0.75),
)
replace_question("twin_in_training", "leakage_probability", (3, 5))  # exercise 23.1
replace_question("missing_scores", "worst_case_auc", (0.9, 40, 10))  # exercise 24.4
