"""No question that is offered for new exams repeats an example with a printed answer.

Each draw of a question is compared with the prose of its chapter, and with the exercises
of that chapter and the adjacent ones. That finds examples with the same numbers.
`EQUIVALENT_EXAMPLES` has those that are rescaled, reordered or spread over several cells.
"""

import re
from functools import cache
from typing import NamedTuple

import numpy as np
import pytest

from tests.tools.course.checksums import compute_checksum
from tests.tools.course.draws import (
    NotEnumerableError,
    ScriptedGenerator,
    enumerate_draws,
)
from tests.tools.course.printed_values import extract_numbers
from tools.common.cells import find_exercises, is_code
from tools.common.notebooks import BOOK_NOTEBOOKS, read_notebook
from tools.course.paper.bank import QUESTION_BANK, REPLACEMENT_IDS, generate_variant
from tools.course.paper.build import ORIGINALS_DIRECTORY
from tools.course.paper.sheet import Sheet

OFFERED_IDS = [name for name in QUESTION_BANK if name not in REPLACEMENT_IDS]
SAMPLE_SIZE = 300
NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

# These have too many draws to enumerate. Each maps to the number of pencil exercises in
# its chapter when they were last compared with its ranges.
SAMPLED_QUESTIONS = {
    "operating_point": 2,
    "auc_by_pairs": 2,
    "squared_scores": 2,
    "cheapest_threshold": 2,
    "multiclass_average": 2,
    "coverage": 2,
    "bootstrap_replicate": 2,
    "percentile_interval": 2,
    "left_out_cases": 2,
    "brier_from_probabilities": 2,
    "pooled_subgroup_auc": 2,
    "pooled_folds": 2,
    "holm": 2,
}

# Passages that have a draw's numbers and answer, but ask something else.
COINCIDENCES = {
    "binary_test_auc": {("chapter 4", (0.6, 0.4))},  # a trapezoid's heights
    "rescaled_scores": {("chapter 6", (0.8, 0.08, 0.8))},  # a risk divided by ten
    "threshold_from_costs": {  # the counts of a risk group
        ("chapter 20", (7, 3, 0.3)),
        ("chapter 20", (8, 2, 0.2)),
        ("chapter 20", (8, 3, 0.2)),
    },
}

SIX_CASES = [[1, 1, 0, 0, 1, 0], [8, 7, 6, 5, 4, 1]]  # the labels, and the scores - 1
# Each has a retired id, the results of its calls to `rng`, and the printed answer.
EQUIVALENT_EXAMPLES = {
    "chapter 1, screening test": ("false_alarms", [4, 4, 0, 0], 90),
    "chapter 5, X-rays": ("auc_with_ties", [[0, 3, 4], [6, 1, 0]], 0.83),
    "chapter 5, strip": ("area_of_a_strip", [[0, 3, 4], [6, 1, 0]], 0.14),
    "chapter 7, clinic": ("chance_after_a_flag", [8, 4, 3], 80 / 170),
    "chapter 8, 10 copies": (
        "copied_class",
        [1, 1],
        "AUC does not move, and AP falls.",
    ),
    "chapter 8, 50 copies": (
        "copied_class",
        [1, 3],
        "AUC does not move, and AP falls.",
    ),
    "worksheet 5": ("slope_of_equal_cost", [0, 1], 4.75),
    "exercise 10.1": (
        "macro_or_weighted",
        [1, [80, 15, 5], 40, 35, 5, ["weighted", "macro"]],
        0.925,
    ),
    "exercise 10.2": ("lazy_micro", [14], 0.85),
    "exercise 11.2, classes swapped": ("more_negatives", [0, 1, 0], 0.036),
    "chapter 14": ("resampled_auc", [*SIX_CASES, [1, 2, 4, 4, 4, 5]], 0.625),
    "exercise 14.1": ("resampled_auc", [*SIX_CASES, [5, 0, 2, 3, 4, 5]], 0.75),
    "chapter 17, model A": (
        "partial_auc",
        [[9, 8, 7, 6, 0, 5, 4, 3, 2, 1], 0, ["standardized", "not standardized"]],
        0.875,
    ),
    "chapter 17, model B": (
        "partial_auc",
        [[8, 7, 6, 5, 4, 9, 3, 2, 1, 0], 0, ["not standardized", "standardized"]],
        0.2,
    ),
    "exercise 19.1": ("brier_score", [[1, 2, 5, 8], [0, 1, 0, 1]], 0.225),
    "chapter 21, first test": ("pooled_auc", [[[2, 6], [6, 2]], 3, 3], 54 / 64),
    "chapter 21, second test": ("pooled_auc", [[[6, 2], [2, 6]], 3, 3], 22 / 64),
}

# Each has a function of the question and its numbers that rescaling leaves unchanged, and
# its values for the examples in the chapters and on the worksheet of meeting 11.
EXCLUDED_BY_RANGE = {
    # The sum of the two error rates.
    "auc_with_label_noise": (lambda q, n: [n[0] + n[1]], {(0.2,), (0.3,), (0.4,)}),
    # The depth and the gain.
    "lift_from_counts": (
        lambda q, n: [n[2] / n[0], n[3] / n[1]],
        {(0.4, 0.6), (0.1, 0.4), (0.1, 0.5), (0.166667, 0.5), (0.166667, 0.25)},
    ),
    # The proportion of the positives in each bin.
    "binned_auc_bound": (
        lambda q, n: n[:3] / n[:3].sum(),
        {(0.1, 0.4, 0.5), (0.2, 0.2, 0.6)},
    ),
    # The number of patients from the first death onwards.
    "harrell_c_index": (
        lambda q, n: [len(n) / 2 - q.text.partition("<td>died")[0].count("censored")],
        {(5,), (7,), (8,)},
    ),
    # G, just before the death.
    "uno_pair_weight": (
        lambda q, n: [q.answer**-0.5],
        {(0.833333,), (0.625,), (0.675,), (0.555556,)},
    ),
}


class Passage(NamedTuple):
    name: str
    statement_numbers: list[float]
    solution_numbers: list[float]
    rankings: set[str]


def extract_prose_numbers(markdown):
    """Return the numbers in order, including words as in "four times"."""
    text = re.sub(
        r"<!--.*?-->|\]\(.*?\)|[<>]|(?:Figure|Exercise) [\d.]+", " ", markdown
    )
    for value, word in enumerate(NUMBER_WORDS, start=2):
        text = re.sub(rf"(?i)\b{word}\b", str(value), text)
    return round_numbers(extract_numbers(text))


def round_numbers(numbers):
    return [round(float(number), 6) for number in numbers]


def extract_rankings(text):
    """Return each sequence of labels, without the negatives below the last positive."""
    text = re.sub("&ensp;|\N{NO-BREAK SPACE}", " ", text)
    sequences = re.findall(r"[+−](?: [+−]){3,}", text)
    return {sequence.rstrip("− ") for sequence in sequences}


def create_passage(name, statement, solution):
    numbers = map(extract_prose_numbers, (statement, solution))
    return Passage(name, *numbers, extract_rankings(statement))


@cache
def read_cells(chapter):
    paths = [path for path in BOOK_NOTEBOOKS if path.name.startswith(f"{chapter:02}-")]
    return [cell for path in paths for cell in read_notebook(path).cells]


@cache
def read_passages(chapter):
    """Return each exercise with its solution, and each other paragraph."""
    cells = [cell for cell in read_cells(chapter) if not is_code(cell)]
    passages = []
    for exercise in find_exercises(cells):
        solution = " ".join(c.source for c in exercise.get_details_cells("Solution"))
        statement = exercise.cells[0].source
        passages.append(
            create_passage(f"exercise {exercise.number}", statement, solution)
        )
        cells = [cell for cell in cells if cell not in exercise.cells]
    paragraphs = [text for cell in cells for text in cell.source.split("\n\n")]
    return passages + [create_passage(f"chapter {chapter}", p, p) for p in paragraphs]


@cache
def list_draws(name):
    generate = QUESTION_BANK[name].generate
    if REPLACEMENT_IDS.get(name, name) in SAMPLED_QUESTIONS:
        rng = np.random.default_rng(0)
        return list(filter(None, (generate(rng) for _ in range(SAMPLE_SIZE))))
    try:
        return enumerate_draws(generate)
    except NotEnumerableError:
        pytest.fail(f"{name} has too many draws. Add it to SAMPLED_QUESTIONS.")


def list_relevant_numbers(question):
    """Return the printed numbers, without any that do not affect the answer."""
    numbers = round_numbers(extract_numbers(question.text))
    inputs = round_numbers(question.inputs)
    return inputs if len(inputs) > 1 and set(inputs) <= set(numbers) else numbers


def contains_numbers(passage, numbers, is_ordered):
    if is_ordered:
        remaining = iter(passage.statement_numbers)
        return all(number in remaining for number in numbers)
    return all(numbers.count(x) <= passage.statement_numbers.count(x) for x in numbers)


def find_repeats(name, passages=None):
    """Return (passage name, numbers) wherever a passage has a draw's numbers and answer."""
    chapter = QUESTION_BANK[name].chapter
    passages = passages or [
        passage
        for offset in (-1, 0, 1)
        for passage in read_passages(chapter + offset)
        if offset == 0 or passage.name.startswith("exercise")
    ]
    repeats = set()
    for question in list_draws(name):
        if isinstance(question.answer, str):
            continue
        numbers, rankings = (
            list_relevant_numbers(question),
            extract_rankings(question.text),
        )
        tolerance = 0.51 * 10**-question.decimals
        repeats |= {
            (passage.name, tuple(numbers))
            for passage in passages
            if rankings <= passage.rankings
            and contains_numbers(
                passage, numbers, is_ordered="<table>" in question.text
            )
            and any(
                abs(x - question.answer) < tolerance for x in passage.solution_numbers
            )
        }
    return repeats


@pytest.mark.parametrize("name", OFFERED_IDS)
def test_offered_question_repeats_no_printed_example(name):
    repeats = find_repeats(name) - COINCIDENCES.get(name, set())
    assert repeats == set(), (
        "Change the example's numbers, or retire the question in bank/replacements.py. "
        "If the passage asks something else, add it to COINCIDENCES."
    )


@pytest.mark.parametrize(
    ("name", "exercise"),
    [
        ("false_alarms", "1.2"),
        ("auc_with_ties", "5.1"),
        ("yes_or_no_test", "4.3"),
        ("chance_when_left_alone", "7.2"),
        ("average_precision", "8.1"),
        ("f1_score", "8.2"),
        ("more_negatives", "11.2"),
        ("cases_for_a_margin", "13.1"),
        ("paired_z", "16.2"),
        ("partial_auc", "17.1"),
        ("mixed_thresholds", "18.1"),
        ("twin_in_training", "23.1"),
        ("missing_scores", "24.4"),
    ],
)
def test_search_finds_the_exercise_that_a_retired_question_repeats(name, exercise):
    assert f"exercise {exercise}" in dict(find_repeats(name))


def test_search_finds_a_new_example():
    text = "Of 60 spam and 150 other messages, 45 and 18 are blocked: an FPR of 0.12."
    passage = create_passage("new", text, text)
    assert ("new", (60, 150, 45, 18)) in find_repeats("fpr_from_counts", [passage])


@pytest.mark.parametrize("example", EQUIVALENT_EXAMPLES)
def test_replacement_rejects_equivalent_example(example):
    name, results, answer = EQUIVALENT_EXAMPLES[example]
    question = QUESTION_BANK[name].generate(ScriptedGenerator(results))
    assert question.answer == pytest.approx(answer, abs=5e-4)
    replacement = QUESTION_BANK[REPLACEMENT_IDS[name]]
    assert replacement.generate(ScriptedGenerator(results)) is None


@pytest.mark.parametrize("name", EXCLUDED_BY_RANGE)
def test_question_range_excludes_equivalent_examples(name):
    compute_invariant, printed_invariants = EXCLUDED_BY_RANGE[name]
    invariants = {
        tuple(round_numbers(compute_invariant(q, np.array(extract_numbers(q.text)))))
        for q in list_draws(name)
    }
    assert invariants and invariants.isdisjoint(printed_invariants)


@pytest.mark.parametrize("name", SAMPLED_QUESTIONS)
def test_sampled_question_has_no_new_exercise_in_its_chapter(name):
    exercises = find_exercises(read_cells(QUESTION_BANK[name].chapter))
    pencil_count = sum(exercise.kind == "pencil" for exercise in exercises)
    assert pencil_count == SAMPLED_QUESTIONS[name], (
        f"Check that {name} cannot draw the new exercise, and update SAMPLED_QUESTIONS."
    )


def test_original_sheets_list_only_offered_questions():
    def read_ids(stem):
        html = Sheet(ORIGINALS_DIRECTORY / f"{stem}.md", 1, is_key=True).to_html()
        return re.findall(r"<code>(\w+)</code>", html)

    assert sorted(read_ids("bank")) == sorted(OFFERED_IDS)
    assert set(read_ids("exam")) < set(OFFERED_IDS)


def test_retired_question_builds_and_only_its_key_names_the_replacement(tmp_path):
    (path := tmp_path / "quiz.md").write_text('# Quiz\n\n{{ questions("paired_z") }}')
    handout, key = (Sheet(path, 1, is_key).to_html() for is_key in (False, True))
    assert "paired_test_statistic" in key and "paired_test_statistic" not in handout


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (list(REPLACEMENT_IDS.values())[:22], "6a523c90"),
        (
            [
                "pairwise_sigmoid_loss",
                "auc_with_label_noise",
                "lift_from_counts",
                "binned_auc_bound",
                "harrell_c_index",
                "uno_pair_weight",
            ],
            "8f0512a1",
        ),
    ],
    ids=["replacements", "chapters 25 to 27"],
)
def test_questions_of_release_0_3_keep_their_draws(names, expected):
    """Draws are stored format. test_migration.py checks the ids of release 0.2."""
    draws = []
    for name in names:
        question, options, letter = generate_variant(name, np.random.default_rng(0))
        texts = [option.text for option in options.values()]
        draws.append((name, extract_numbers(question.text), texts, letter))
        draws.append(len(list_draws(name)))  # changes with the excluded inputs
    assert compute_checksum(draws) == expected
