"""The scikit-learn functions are drop-in replacements."""

import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import GaussianNB

import rocauc

SCORE_FUNCTIONS = ("roc_auc_score", "average_precision_score")
CURVE_FUNCTIONS = ("roc_curve", "precision_recall_curve", "det_curve")
RNG = np.random.default_rng(0)
Y_TRUE = RNG.integers(2, size=200)
Y_SCORE = (Y_TRUE + RNG.normal(size=200)).round(1)
X = np.c_[Y_SCORE, RNG.normal(size=(200, 20))]
Y_THREE_CLASSES = RNG.integers(3, size=200)
PROBABILITIES = RNG.dirichlet(np.ones(4), 200)
ABSENT_CLASS_ARGUMENTS = {
    "y_true": Y_THREE_CLASSES + (Y_THREE_CLASSES > 0),
    "y_score": PROBABILITIES,
    "labels": [0, 1, 2, 3],
}

LABEL_VARIANTS = [
    np.where(Y_TRUE, "malignant", "benign"),
    pd.Series(Y_TRUE).map({0: "a", 1: "b"}).astype(pd.CategoricalDtype(["b", "a"])),
    Y_TRUE + 1,
    2 - Y_TRUE,
    Y_TRUE * 2.0,
    Y_TRUE - 1,
    Y_THREE_CLASSES,
]
ARGUMENT_SETS = [
    *({"y_true": y, "y_score": Y_SCORE} for y in LABEL_VARIANTS[:-1]),
    *({"y_true": y, "y_score": Y_SCORE, "pos_label": y[0]} for y in LABEL_VARIANTS),
    {"y_true": Y_TRUE + 1, "y_score": Y_SCORE, "max_fpr": 0.2},
    {"y_true": Y_TRUE, "y_score": pd.Series(Y_SCORE).astype(str)},
    {"y_true": Y_TRUE, "y_score": (10 * Y_SCORE).astype("i8").astype("M8[D]")},
    {"y_true": Y_TRUE, "y_score": (10 * Y_SCORE).astype("i8").astype("m8[s]")},
    *(
        {
            "y_true": Y_TRUE,
            "y_score": Y_SCORE,
            "sample_weight": (Y_THREE_CLASSES + 1) * 2.0**k,
        }
        for k in (-700, 700)
    ),
    *(
        {**ABSENT_CLASS_ARGUMENTS, "multi_class": "ovo", "average": average}
        for average in ("macro", "weighted")
    ),
    *(
        {**ABSENT_CLASS_ARGUMENTS, "multi_class": "ovr", "average": average}
        for average in ("micro", "weighted")
    ),
    {**ABSENT_CLASS_ARGUMENTS, "y_true": 3 * Y_TRUE, "multi_class": "ovo"},
    *(
        {"y_true": [Y_TRUE], "y_score": [Y_SCORE], "average": average}
        for average in ("micro", "samples")
    ),
]


@pytest.mark.parametrize("arguments", ARGUMENT_SETS)
def test_metrics_match_sklearn_on_inputs_that_it_accepts(arguments):
    accepted_count = 0
    for name in SCORE_FUNCTIONS + CURVE_FUNCTIONS:
        with warnings.catch_warnings(action="ignore"):
            try:
                expected = getattr(metrics, name)(**arguments)
            except (ValueError, TypeError):
                continue
            actual = getattr(rocauc, name)(**arguments)
        for actual_array, expected_array in (
            zip(actual, expected) if name in CURVE_FUNCTIONS else [(actual, expected)]
        ):
            np.testing.assert_allclose(
                actual_array, np.float64(expected_array), atol=1e-12, err_msg=name
            )
        accepted_count += 1
    assert accepted_count


def test_roc_auc_score_with_inferred_label_warns_only_below_half():
    with pytest.warns(UserWarning, match="'legit'.*pos_label") as records:
        assert rocauc.roc_auc_score(np.where(Y_TRUE, "fraud", "legit"), Y_SCORE) < 0.5
    assert records[0].filename == __file__
    with warnings.catch_warnings(action="error"):
        rocauc.roc_auc_score(np.where(Y_TRUE, "yes", "no"), Y_SCORE)
        rocauc.roc_auc_score(
            np.where(Y_TRUE, "fraud", "legit"), Y_SCORE, pos_label="legit"
        )
        for conventional_labels in (Y_TRUE, 2 * Y_TRUE - 1, Y_TRUE == 1, Y_TRUE * 1.0):
            rocauc.roc_auc_score(conventional_labels, -Y_SCORE)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "y"),
    [
        (SCORE_FUNCTIONS[0], LABEL_VARIANTS[0]),
        (SCORE_FUNCTIONS[0], Y_TRUE + 1),
        (SCORE_FUNCTIONS[1], Y_TRUE + 1),
    ],
)
@pytest.mark.parametrize("method", ["predict_proba", "decision_function"])
def test_grid_search_scores_match_sklearn(name, y, method):
    def run_grid_search(module):
        scorer = metrics.make_scorer(getattr(module, name), response_method=method)
        grid = {"C": [1e-6, 0.01, 100]}
        search = GridSearchCV(LogisticRegression(), grid, scoring=scorer, cv=3).fit(
            X, y
        )
        return search.cv_results_["mean_test_score"]

    assert run_grid_search(rocauc) == pytest.approx(run_grid_search(metrics), abs=1e-12)


@pytest.mark.parametrize("name", SCORE_FUNCTIONS)
@pytest.mark.parametrize("pos_label", ["benign", "malignant"])
def test_make_scorer_accepts_pos_label(name, pos_label):
    def score_model(scorer, y_true):
        return scorer(GaussianNB().fit(X, y_true), X, y_true)

    scorer = metrics.make_scorer(
        getattr(rocauc, name), response_method="predict_proba", pos_label=pos_label
    )
    sklearn_scorer = metrics.get_scorer(name.removesuffix("_score"))
    expected = score_model(sklearn_scorer, LABEL_VARIANTS[0] == pos_label)
    assert score_model(scorer, LABEL_VARIANTS[0]) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("scale", [2.0**-700, 2.0**700])
def test_threshold_and_hull_are_invariant_to_weight_scale(scale):
    unscaled, scaled = (
        rocauc.ROC(Y_TRUE, Y_SCORE, sample_weight=(Y_THREE_CLASSES + 1) * k)
        for k in (1, scale)
    )
    assert scaled.youden().threshold == unscaled.youden().threshold
    assert scaled.convex_hull().auc == unscaled.convex_hull().auc
