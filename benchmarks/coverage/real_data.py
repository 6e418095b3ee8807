"""Real data sets as populations, each with two scores for every case.

A simulation samples a data set's rows with replacement, so the true difference in AUC is
that of the whole data set. The models are fitted once, and their scores are then fixed.
"""

from functools import cache

import numpy as np
from sklearn import datasets as sklearn_datasets
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from rocauc import datasets

MODELS = {
    "logistic": LogisticRegression(max_iter=1000),
    "ridge": LogisticRegression(C=0.01),
    "bayes": GaussianNB(),
    "smoothed bayes": GaussianNB(var_smoothing=0.1),
    "5 neighbours": KNeighborsClassifier(5),
    "15 neighbours": KNeighborsClassifier(15),
    "tree": DecisionTreeClassifier(max_depth=4, random_state=0),
    "forest": RandomForestClassifier(50, min_samples_leaf=5, random_state=0),
}
RAND_FEATURES = "disea physlm mdvis lncoins idp lpi fmde"
DIGITS_TOP_ROWS = " ".join(f"pixel_{row}_{k}" for row in range(6) for k in range(8))

# Each pair is (problem, score, score). A score is one feature, or "model: features" (all
# features if none is named). A model marked with * gives out-of-fold predictions.
TUNING_PAIRS = [
    ("biopsies", "mean_perimeter", "mean_radius"),
    ("biopsies", "mean_area", "mean_radius"),
    ("biopsies", "mean_radius", "mean_texture"),
    ("biopsies", "worst_perimeter", "mean_radius"),
    ("biopsies", "worst_concave_points", "worst_radius"),
    ("biopsies", "mean_smoothness", "mean_symmetry"),
    ("biopsies", "mean_concavity", "mean_compactness"),
    ("biopsies", "worst_texture", "mean_texture"),
    ("biopsies", "worst_perimeter", "worst_area"),
    ("biopsies", "logistic: mean_radius mean_texture", "mean_radius"),
    (
        "biopsies",
        "logistic: mean_radius mean_texture mean_symmetry",
        "logistic: mean_radius mean_texture",
    ),
    (
        "biopsies",
        "logistic: mean_texture mean_smoothness mean_symmetry",
        "logistic: mean_texture mean_smoothness",
    ),
    ("biopsies", "logistic*:", "ridge*:"),
    ("biopsies", "logistic*:", "bayes*:"),
    ("biopsies", "logistic*:", "5 neighbours*:"),
    ("fair or poor health", "disea", "mdvis"),
    ("fair or poor health", "logistic: disea physlm", "disea"),
    ("fair or poor health", "logistic: disea physlm mdvis", "logistic: disea physlm"),
    ("fair or poor health", "tree:", "logistic:"),
    ("poor health", "logistic:", "physlm"),
    ("diabetes", "bmi", "s5"),
    ("diabetes", "logistic: bmi s5 bp", "logistic: bmi s5"),
    ("diabetes", "logistic: bmi s5 bp s3 sex", "logistic: bmi s5 bp s3"),
    ("diabetes", "logistic:", "ridge:"),
    ("diabetes", "logistic*:", "15 neighbours*:"),
    ("digit 8", "logistic*:", "smoothed bayes*:"),
    ("digit 8", "logistic*:", "ridge*:"),
    ("odd digits", "logistic:", f"logistic: {DIGITS_TOP_ROWS}"),
]
# No constant in rocauc was tuned on these.
HELD_OUT_PAIRS = [
    ("biopsies", "area_error", "radius_error"),
    ("biopsies", "worst_concavity", "mean_concave_points"),
    ("biopsies", "logistic: worst_texture worst_smoothness", "worst_texture"),
    ("biopsies", "forest*:", "tree*:"),
    ("poor health", "logistic: disea physlm mdvis", "logistic: disea mdvis"),
    ("poor health", "logistic:", "ridge:"),
    ("diabetes", "forest*:", "logistic*:"),
    ("diabetes", "s1", "s2"),
    ("wine", "alcohol", "proline"),
    ("wine", "logistic: hue magnesium ash", "logistic: hue magnesium"),
    ("odd digits", "forest*:", "logistic*:"),
    ("odd digits", "logistic*:", "ridge*:"),
]


@cache
def load_problem(name):
    """Return the labels, and the features by name."""
    if name == "biopsies":
        columns = datasets.biopsies()
        return columns.pop("malignant") == 1, columns
    if name.endswith("health"):
        columns = datasets.rand_health()
        y = columns["hlthp"] + columns["hlthf"] * name.startswith("fair") > 0
        return y, {feature: columns[feature] for feature in RAND_FEATURES.split()}
    load, make_labels = {
        "diabetes": (sklearn_datasets.load_diabetes, lambda t: t > np.quantile(t, 0.7)),
        "wine": (sklearn_datasets.load_wine, lambda t: t == 0),
        "digit 8": (sklearn_datasets.load_digits, lambda t: t == 8),
        "odd digits": (sklearn_datasets.load_digits, lambda t: t % 2 == 1),
    }[name]
    data = load()
    return make_labels(data.target), dict(zip(data.feature_names, data.data.T))


@cache
def compute_score(problem, description):
    """Return the score that `description` names, for every case of `problem`."""
    y, columns = load_problem(problem)
    if description in columns:
        return columns[description]
    model_name, feature_names = description.split(":")
    x = np.column_stack([columns[name] for name in feature_names.split() or columns])
    x = (x - x.mean(axis=0)) / (x.std(axis=0) + 1e-9)
    model = MODELS[model_name.removesuffix("*")]
    if model_name.endswith("*"):
        return cross_val_predict(model, x, y, cv=5, method="predict_proba")[:, 1]
    return model.fit(x, y).predict_proba(x)[:, 1]


def load_pair(problem, description_a, description_b):
    """Return the labels and both scores."""
    scores = (compute_score(problem, text) for text in (description_a, description_b))
    return load_problem(problem)[0], *scores


def draw_rows(rng, y, n_positive, n_negative):
    """Draw row indices with replacement within each class."""
    return np.concatenate(
        [
            rng.choice(np.flatnonzero(y), n_positive),
            rng.choice(np.flatnonzero(~y), n_negative),
        ]
    )
