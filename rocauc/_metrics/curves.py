"""scikit-learn's three curves, and the area under any curve."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from rocauc._core.threshold_counts import ThresholdCounts, count_at_all_thresholds
from rocauc._serialization import export
from rocauc._types import Array, BoolArray, FloatArray, Label
from rocauc._validation.alignment import check_aligned
from rocauc._validation.arrays import check_1d, validate_numeric
from rocauc._validation.inputs import sort_nonempty_classes, validate_metric_inputs
from rocauc._validation.labels import build_positive_mask


@export
def roc_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = True,
) -> tuple[FloatArray, FloatArray, Array]:
    """Compute the points of the ROC curve, from (0, 0) to (1, 1).

    Parameters
    ----------
    y_true : array-like of shape (n_samples,)
        The true labels.
    y_score : array-like of shape (n_samples,)
        The scores; higher means more likely positive.
    pos_label : hashable, default=None
        The positive label; all others are negative. Not needed for 0/1, -1/1 or
        booleans.
    sample_weight : array-like of shape (n_samples,), default=None
        Non-negative weights.
    drop_intermediate : bool, default=True
        Whether to drop collinear points, which do not change the plotted curve. To
        choose a threshold, use :class:`ROC`, which keeps them all.

    Returns
    -------
    fpr : ndarray of shape (n_thresholds,)
        The false positive rate when scores of at least each threshold are predicted
        positive.
    tpr : ndarray of shape (n_thresholds,)
        The true positive rate at each threshold.
    thresholds : ndarray of shape (n_thresholds,)
        The thresholds, descending from inf, which predicts no positive.

    Raises
    ------
    UndefinedStatisticError
        If a class has no cases, or no weight.
    ValueError
        If an argument is invalid, or has a missing value.

    See Also
    --------
    ROC : The same curve, with operating points and confidence intervals.

    References
    ----------
    Fawcett (2006), Pattern Recognition Letters 27, 861-874.

    Examples
    --------
    >>> from rocauc import roc_curve
    >>> roc_curve([1, 0, 1], [0.9, 0.6, 0.4])
    (array([0., 0., 1., 1.]), array([0. , 0.5, 0.5, 1. ]), array([inf, 0.9, 0.6, 0.4]))
    """
    labels, scores, weights = validate_metric_inputs(y_true, y_score, sample_weight)
    is_positive = build_positive_mask(labels, pos_label, one_vs_rest=True)
    counts = count_at_all_thresholds(
        *sort_nonempty_classes(is_positive, scores, weights)
    )
    if drop_intermediate:
        keep_mask = _mark_step_changes(counts.fp) | _mark_step_changes(counts.tp)
        keep_mask[:1] = True  # scikit-learn always keeps the highest score
        counts = _filter_interior_points(counts, keep_mask)
    return counts.fpr, counts.tpr, counts.thresholds


@export
def precision_recall_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = False,
) -> tuple[FloatArray, FloatArray, Array]:
    """Compute precision and recall at each threshold.

    Parameters
    ----------
    y_true : array-like of shape (n_samples,)
        The true labels.
    y_score : array-like of shape (n_samples,)
        The scores; higher means more likely positive.
    pos_label : hashable, default=None
        The positive label; all others are negative. Not needed for 0/1, -1/1 or
        booleans.
    sample_weight : array-like of shape (n_samples,), default=None
        Non-negative weights.
    drop_intermediate : bool, default=False
        Whether to drop points that do not change the plotted curve.

    Returns
    -------
    precision : ndarray of shape (n_thresholds + 1,)
        The precision at each threshold, and a final 1.
    recall : ndarray of shape (n_thresholds + 1,)
        The recall at each threshold, and a final 0.
    thresholds : ndarray of shape (n_thresholds,)
        The thresholds, ascending.

    Raises
    ------
    UndefinedStatisticError
        If there are no positives, or they have no weight.
    ValueError
        If an argument is invalid, or has a missing value.

    See Also
    --------
    average_precision_score : The area under this curve.

    References
    ----------
    Davis and Goadrich (2006), ICML, 233-240.

    Examples
    --------
    >>> from rocauc import precision_recall_curve
    >>> precision_recall_curve([1, 0], [0.9, 0.6])
    (array([0.5, 1. , 1. ]), array([1., 1., 0.]), array([0.6, 0.9]))
    """
    labels, scores, weights = validate_metric_inputs(y_true, y_score, sample_weight)
    is_positive = build_positive_mask(labels, pos_label, one_vs_rest=True)
    counts = count_at_all_thresholds(
        *sort_nonempty_classes(is_positive, scores, weights, require_negatives=False)
    )
    if drop_intermediate:
        keep_mask = _mark_tp_changes(counts)
        keep_mask[:1] = True  # scikit-learn always keeps the highest score
        counts = _filter_interior_points(counts, keep_mask)
    return counts.precision[::-1], counts.tpr[::-1], counts.thresholds[:0:-1]


@export
def det_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = False,
) -> tuple[FloatArray, FloatArray, Array]:
    """Compute the detection error tradeoff: both error rates at each threshold.

    Parameters
    ----------
    y_true : array-like of shape (n_samples,)
        The true labels, of two classes.
    y_score : array-like of shape (n_samples,)
        The scores; higher means more likely positive.
    pos_label : hashable, default=None
        The positive label. Not needed for 0/1, -1/1 or booleans.
    sample_weight : array-like of shape (n_samples,), default=None
        Non-negative weights.
    drop_intermediate : bool, default=False
        Whether to drop points that do not change the plotted curve.

    Returns
    -------
    fpr : ndarray of shape (n_thresholds,)
        The false positive rate at each threshold.
    fnr : ndarray of shape (n_thresholds,)
        The false negative rate, 1 - TPR.
    thresholds : ndarray of shape (n_thresholds,)
        The thresholds, ascending from the last with no false negative to the first
        with no false positive.

    Raises
    ------
    UndefinedStatisticError
        If a class has no cases, or no weight.
    ValueError
        If an argument is invalid, or has a missing value.

    References
    ----------
    Martin et al. (1997), Eurospeech, 1895-1898.

    Examples
    --------
    >>> from rocauc import det_curve
    >>> det_curve([1, 0, 1], [0.9, 0.6, 0.4])
    (array([1., 1., 0.]), array([0. , 0.5, 0.5]), array([0.4, 0.6, 0.9]))
    """
    labels, scores, weights = validate_metric_inputs(y_true, y_score, sample_weight)
    is_positive = build_positive_mask(labels, pos_label)
    counts = count_at_all_thresholds(
        *sort_nonempty_classes(is_positive, scores, weights)
    )
    if drop_intermediate:
        counts = _filter_interior_points(counts, _mark_tp_changes(counts))
    last_without_fp = counts.fp.searchsorted(0, side="right") - 1
    first_without_fn = counts.tp.searchsorted(counts.tp[-1])
    rows = slice(last_without_fp, first_without_fn + 1)
    fnr = (counts.tp[-1] - counts.tp[rows]) / counts.tp[-1]
    return counts.fpr[rows][::-1], fnr[::-1], counts.thresholds[rows][::-1]


@export
def auc(x: ArrayLike, y: ArrayLike) -> float:
    """Compute the area under any curve, by the trapezoid rule.

    Parameters
    ----------
    x : array-like of shape (n_points,)
        The horizontal coordinates, monotonically increasing or decreasing.
    y : array-like of shape (n_points,)
        The height at each `x`.

    Returns
    -------
    float
        The area.

    Raises
    ------
    ValueError
        If `x` is not monotonic, there is only one point, or a value is not finite.

    See Also
    --------
    roc_auc_score : The area under the ROC curve, from labels and scores.

    Examples
    --------
    >>> from rocauc import auc
    >>> auc([0, 0.5, 1], [0, 1, 1])
    0.75
    """
    xs = check_1d(validate_numeric(x, "x"), "x")
    heights = check_1d(validate_numeric(y, "y"), "y").astype(np.float64, copy=False)
    check_aligned(x=x, y=y)
    if len(xs) < 2:
        raise ValueError("x must have at least 2 points; got 1.")
    if not (xs[:-1] <= xs[1:]).all():
        xs, heights = xs[::-1], heights[::-1]
    if not (xs[:-1] <= xs[1:]).all():
        raise ValueError(
            "x is neither increasing nor decreasing. Pass the points of a curve in "
            "order; for labels and scores, use roc_auc_score."
        )
    # In uint64, differences of ascending integers are exact at any size or sign.
    dtype = np.uint64 if xs.dtype.kind in "iu" else np.result_type(xs, np.float64)
    widths = np.diff(xs.astype(dtype, copy=False)).astype(np.float64, copy=False)
    return float((widths * (heights[:-1] + heights[1:])).sum() / 2)


def _mark_step_changes(values: Array) -> BoolArray:
    """Mark the interior points at which the second difference is not 0."""
    steps = np.diff(values)
    differs: BoolArray = steps[:-1] != steps[1:]
    return differs


def _mark_tp_changes(counts: ThresholdCounts) -> BoolArray:
    """Mark the interior points whose TP differs from a neighbour's."""
    differs: BoolArray = counts.tp[:-2] != counts.tp[2:]
    return differs


def _filter_interior_points(
    counts: ThresholdCounts, mask: BoolArray
) -> ThresholdCounts:
    return counts.take(np.flatnonzero(np.concatenate([[True], mask, [True]])))
