"""scikit-learn's two summary scores, for binary, multiclass and multilabel problems."""

from __future__ import annotations

import warnings
from functools import partial
from typing import Any

from numpy.typing import ArrayLike

from rocauc._core.areas import compute_auc, compute_average_precision
from rocauc._core.partial_auc import integrate_over_fpr
from rocauc._metrics.averaging import (
    BinaryMetric,
    ScoreMatrix,
    average_one_vs_one,
    average_one_vs_rest,
)
from rocauc._serialization import export
from rocauc._types import Array, BoolArray, FloatArray, Label
from rocauc._validation.columns import (
    binarize_multiclass,
    binarize_multilabel,
    get_column_names,
)
from rocauc._validation.inputs import (
    check_1d_scores,
    sort_nonempty_classes,
    validate_score_inputs,
)
from rocauc._validation.labels import (
    build_greater_label_mask,
    build_positive_mask,
    split_binary_labels,
)
from rocauc._validation.missing_labels import check_nan_policy
from rocauc._validation.parameters import check_choice, check_number

AVERAGES = ("macro", "weighted", "micro", "samples", None)
MULTICLASS_AVERAGES = {
    "ovr": ("macro", "weighted", "micro", None),
    "ovo": ("macro", "weighted"),
}


@export
def roc_auc_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    average: str | None = "macro",
    sample_weight: ArrayLike | None = None,
    max_fpr: float | None = None,
    multi_class: str = "raise",
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    nan_policy: str = "raise",
) -> Any:
    """Compute the area under the ROC curve.

    This is the probability that a random positive scores higher than a random negative,
    with a tie counted as half.

    Parameters
    ----------
    y_true : array-like of shape (n_samples,) or (n_samples, n_classes)
        The true labels, or an indicator matrix of 0 and 1 for a multilabel problem.
    y_score : array-like of shape (n_samples,) or (n_samples, n_classes)
        The scores; higher means more likely positive. A multiclass or multilabel
        problem needs one column per class.
    average : {"macro", "weighted", "micro", "samples"} or None, default="macro"
        How to combine the columns. "macro" is their unweighted mean, and "weighted"
        weights each by its number of positives. "micro" pools all cells into one
        problem. "samples" scores each row (multilabel only). None returns them all.
    sample_weight : array-like of shape (n_samples,), default=None
        Non-negative weights.
    max_fpr : float, default=None
        Return the partial AUC for FPR from 0 to this, standardized so that chance is
        0.5 and a perfect ranking 1. Not for multiclass.
    multi_class : {"raise", "ovr", "ovo"}, default="raise"
        Required for more than two classes: one-vs-rest or one-vs-one.
    labels : array-like of shape (n_classes,), default=None
        For multiclass, the class of each column. By default, a data frame's column
        names if they name the classes, and otherwise the classes in sorted order.
    pos_label : hashable, default=None
        The positive one of two labels; by default the greater. If the default gives an
        AUC below 0.5, a warning names it, except for 0/1, -1/1 and booleans.
    nan_policy : {"raise", "omit"}, default="raise"
        What to do with an unknown cell (NaN, None or masked) of an indicator matrix.
        "omit" leaves out that cell, and keeps the case's other labels.

    Returns
    -------
    float or ndarray of shape (n_classes,)
        The AUC; an array only for a matrix of scores with ``average=None``. There,
        an undefined column is NaN, with a warning.

    Raises
    ------
    UndefinedStatisticError
        If a class that a single result depends on has no cases, or no weight.
    ValueError
        If an argument is invalid, or has a missing value.

    See Also
    --------
    ROC.auc_interval : A confidence interval for the AUC.
    MulticlassROC : Each class's curve, and an interval for the macro average.
    compare : A test of the difference between two AUCs.

    References
    ----------
    Hanley and McNeil (1982), Radiology 143, 29-36: the area as a probability.

    McClish (1989), Medical Decision Making 9, 190-195: `max_fpr`.

    Hand and Till (2001), Machine Learning 45, 171-186: one-vs-one.

    Examples
    --------
    >>> from rocauc import roc_auc_score
    >>> roc_auc_score([1, 1, 0, 1, 0], [0.9, 0.8, 0.7, 0.7, 0.1])
    0.9166666666666666
    >>> roc_auc_score(["ill", "well", "well"], [7, 3, 8], pos_label="ill")
    0.5
    """
    check_choice(average, "average", AVERAGES)
    check_choice(multi_class, "multi_class", ("raise", "ovr", "ovo"))
    metric: BinaryMetric = compute_auc
    if max_fpr is not None and check_number(max_fpr, "max_fpr", 0, 1) < 1:
        max_fpr = check_number(max_fpr, "max_fpr", 0, inclusive=False)
        metric = partial(integrate_over_fpr, low=0, high=max_fpr, standardize=True)

    check_nan_policy(nan_policy)
    inputs = validate_score_inputs(y_true, y_score, sample_weight, nan_policy)
    targets, scores, weights, _ = inputs
    if scores.ndim == 1 and len(targets.shape) == 1:
        if pos_label is None:
            is_positive, inferred_label = build_greater_label_mask(targets)
        else:
            is_positive, inferred_label = build_positive_mask(targets, pos_label), None
        area = metric(*sort_nonempty_classes(is_positive, scores, weights))
        if inferred_label is not None and area < 0.5:
            warnings.warn(
                f"The AUC is below 0.5 with {inferred_label!r}, the greater label, taken "
                "as positive. Say which label is positive with pos_label=.",
                stacklevel=2,
            )
        return area

    matrix = _build_matrix(*inputs, y_true, y_score, labels, pos_label)
    if targets.ndim == 1:
        if metric is not compute_auc:
            raise ValueError("max_fpr is not defined for multiclass; leave it out.")
        check_choice(multi_class, "With many classes, multi_class", ("ovr", "ovo"))
        allowed = MULTICLASS_AVERAGES[multi_class]
        check_choice(average, f"With multi_class={multi_class!r}, average", allowed)
        if multi_class == "ovo":
            return average_one_vs_one(matrix, average)
    return average_one_vs_rest(metric, matrix, average, require_negatives=True)


@export
def average_precision_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    average: str | None = "macro",
    pos_label: Label | None = 1,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    nan_policy: str = "raise",
) -> Any:
    """Compute average precision (AP): the step-wise area under precision and recall.

    Each increase in recall is multiplied by the precision at the threshold that caused
    it. More than two classes are scored one-vs-rest.

    Parameters
    ----------
    y_true : array-like of shape (n_samples,) or (n_samples, n_classes)
        The true labels, or an indicator matrix of 0 and 1 for a multilabel problem.
    y_score : array-like of shape (n_samples,) or (n_samples, n_classes)
        The scores; higher means more likely positive. A multiclass or multilabel
        problem needs one column per class.
    average : {"macro", "weighted", "micro", "samples"} or None, default="macro"
        How to combine the columns. "macro" is their unweighted mean, and "weighted"
        weights each by its number of positives. "micro" pools all cells into one
        problem. "samples" scores each row (multilabel only). None returns them all.
    pos_label : hashable, default=1
        The positive one of two labels.
    sample_weight : array-like of shape (n_samples,), default=None
        Non-negative weights.
    labels : array-like of shape (n_classes,), default=None
        For multiclass, the class of each column. By default, a data frame's column
        names if they name the classes, and otherwise the classes in sorted order.
    nan_policy : {"raise", "omit"}, default="raise"
        What to do with an unknown cell (NaN, None or masked) of an indicator matrix.
        "omit" leaves out that cell, and keeps the case's other labels.

    Returns
    -------
    float or ndarray of shape (n_classes,)
        The AP; an array only for a matrix of scores with ``average=None``. There,
        an undefined column is NaN, with a warning.

    Raises
    ------
    UndefinedStatisticError
        If a column that a single result depends on has no positives of nonzero weight.
    ValueError
        If an argument is invalid, or has a missing value.

    See Also
    --------
    ROC.average_precision_interval : A confidence interval for AP.

    References
    ----------
    Davis and Goadrich (2006), ICML, 233-240: why linear interpolation overstates it.

    Examples
    --------
    >>> from rocauc import average_precision_score
    >>> average_precision_score([1, 0, 0, 1], [0.9, 0.8, 0.7, 0.6])
    0.75
    """
    check_choice(average, "average", AVERAGES)
    check_nan_policy(nan_policy)
    inputs = validate_score_inputs(y_true, y_score, sample_weight, nan_policy)
    targets, scores, weights, _ = inputs
    if scores.ndim == 1 and len(targets.shape) == 1:
        is_positive = build_positive_mask(targets, pos_label)
        return compute_average_precision(
            *sort_nonempty_classes(
                is_positive, scores, weights, require_negatives=False
            )
        )
    matrix = _build_matrix(*inputs, y_true, y_score, labels, pos_label)
    return average_one_vs_rest(
        compute_average_precision, matrix, average, require_negatives=False
    )


def _build_matrix(
    targets: Array,
    scores: Array,
    weights: FloatArray | None,
    is_known: BoolArray | None,
    y_true: Any,
    y_score: Any,
    labels: Any,
    pos_label: Label | None,
) -> ScoreMatrix:
    """Pair each column with its positives. `y_true` and `y_score` supply the names."""
    if targets.ndim == 1 and scores.shape[1] == 2 and split_binary_labels(targets):
        check_1d_scores(scores)
    if pos_label not in (None, 1):
        raise ValueError(
            f"pos_label={pos_label!r} applies to one column of scores. With a matrix, "
            "each column has its own positives; leave pos_label out."
        )
    if targets.ndim == 1:
        names = get_column_names(y_score)
        names, masks = binarize_multiclass(targets, scores.shape[1], labels, names)
    else:
        masks = binarize_multilabel(targets, scores, y_true, y_score)
        names = get_column_names(y_true) or [f"column {k}" for k in range(len(masks))]
    if is_known is None:
        return ScoreMatrix(names, masks, scores, weights)
    return ScoreMatrix(names, masks & is_known.T, scores, weights, is_known.T)
