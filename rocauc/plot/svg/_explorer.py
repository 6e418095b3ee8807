"""The threshold explorer: linked panels of the scores and the ROC curve."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from rocauc import ROC, OperatingPoint
from rocauc.plot._style import GREEN
from rocauc.plot.svg._axis import Axis
from rocauc.plot.svg._confusion_matrix import confusion_matrix, format_count
from rocauc.plot.svg._controls import Control
from rocauc.plot.svg._curves import draw_roc, roc_square
from rocauc.plot.svg._figure import Figure, Slider
from rocauc.plot.svg._layout import NORMAL
from rocauc.plot.svg._panel import Panel
from rocauc.plot.svg._scores import case_strip, class_histograms, draw_threshold

MAX_STRIP_CASES = 80  # larger samples are drawn as histograms
THRESHOLD_COUNT = 41  # along the curve, and as many again along the score axis


def threshold_explorer(roc: ROC) -> Slider:
    """Draw an interactive figure with a threshold to drag on the scores or the curve.

    End a notebook cell with the result. It offers about 80 of the thresholds at most,
    and needs no running kernel or network.

    Parameters
    ----------
    roc : ROC
        The labels and scores to explore.

    Returns
    -------
    Slider
        The figure. Its ``to_html()`` method returns a self-contained HTML fragment.

    Raises
    ------
    ValueError
        If ``roc`` is not a :class:`~rocauc.ROC`.

    Examples
    --------
    >>> from rocauc import ROC, datasets, plot
    >>> plot.threshold_explorer(ROC(*datasets.ten_cases()))
    <Slider: Threshold 0.62: TP 3, FN 2, FP 2, TN 3. TPR 0.600, FPR 0.400.>
    """
    if not isinstance(roc, ROC):
        raise ValueError(
            f"`roc` must be a ROC(y_true, y_score); got {type(roc).__name__}."
        )
    is_weighted = roc.tp.dtype.kind == "f"
    use_strip = not is_weighted and roc.n_positive + roc.n_negative <= MAX_STRIP_CASES
    score_panel = (case_strip if use_strip else class_histograms)(
        "The scores of each class, cut by the threshold", roc, phone=(NORMAL, 180)
    )
    roc_panel = roc_square(
        "The threshold's point on the ROC curve", phone=(NORMAL, 226)
    )
    draw_roc(roc_panel, roc)
    points = map(roc.at, select_thresholds(roc, score_panel.x, THRESHOLD_COUNT))
    control = Control("Threshold", points, text=lambda point: point.threshold_text)
    return build_threshold_slider(
        roc, score_panel, roc_panel, control, _format_readout, show_matrix=True
    )


def build_threshold_slider(
    roc: ROC,
    score_panel: Panel,
    roc_panel: Panel,
    control: Control,
    format_readout: Callable[[OperatingPoint], str],
    *,
    show_matrix: bool = False,
) -> Slider:
    """Return a Slider that marks one operating point on both panels, with a handle.

    The values of `control` are the operating points, and `roc` gives the direction of
    the scores. `show_matrix` adds the confusion matrix as a third panel.
    """

    def draw_frame(point: OperatingPoint) -> Figure:
        panels = [score_panel.copy(), roc_panel.copy()]
        draw_threshold(panels[0], roc, point, control=0)
        panels[1].handle(point.fpr, point.tpr, GREEN)
        if show_matrix:
            alt = "The threshold's confusion matrix"
            panels.append(confusion_matrix(alt, point, phone=(NORMAL, 100)))
        return Figure(*panels, readout=format_readout(point))

    return Slider(draw_frame, control)


def select_thresholds(roc: ROC, score_axis: Axis, count: int) -> list[float]:
    """Return ascending thresholds: `count` spaced along the curve, and along the axis."""
    if len(roc.thresholds) <= 2 * count:
        return sorted(roc.thresholds.tolist())
    curve_indices = (roc.fpr + roc.tpr).searchsorted(np.linspace(0, 2, count))
    ascending = np.sort(roc.thresholds, kind="stable")
    axis_indices = ascending.searchsorted(
        np.linspace(score_axis.low, score_axis.high, count)
    )
    axis_indices = axis_indices.clip(max=len(ascending) - 1)
    return sorted(
        {*roc.thresholds[curve_indices].tolist(), *ascending[axis_indices].tolist()}
    )


def _format_readout(point: OperatingPoint) -> str:
    tp, fn, fp, tn = map(format_count, (point.tp, point.fn, point.fp, point.tn))
    return (
        f"Threshold {point.threshold_text}: TP {tp}, FN {fn}, FP {fp}, TN {tn}. "
        f"TPR {point.tpr:.3f}, FPR {point.fpr:.3f}."
    )
