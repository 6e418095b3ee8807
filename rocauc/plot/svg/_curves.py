"""Panels and lines for ROC curves and precision-recall curves."""

from typing import Any

import numpy as np

from rocauc import ROC
from rocauc.plot._downsampling import downsample_path
from rocauc.plot._style import FOREGROUND, FPR_LABEL, GREY, TPR_LABEL, Dash
from rocauc.plot.svg._axis import Axis
from rocauc.plot.svg._marks import Line
from rocauc.plot.svg._panel import Panel

GRID_SIZE = 600  # about two downsampling cells per pixel


def roc_square(alt: str, *, short_labels: bool = False, **options: Any) -> Panel:
    """Return empty ROC axes with the diagonal, named "chance". `options` go to Panel."""
    x, y = ("FPR", "TPR") if short_labels else (FPR_LABEL, TPR_LABEL)
    panel = Panel(alt, Axis(0, 1, x), Axis(0, 1, y), square=True, **options)
    panel.line([0, 1], [0, 1], GREY, dash="dotted", width=1.5, name="chance")
    return panel


def draw_roc(
    panel: Panel,
    roc: ROC,
    color: str = FOREGROUND,
    dash: Dash = "solid",
    *,
    fill: str | None = None,
    name: str = "curve",
    **line_options: Any,
) -> Line:
    """Add a ROC curve to `panel`, and shade its area in the colour `fill`, if given."""
    x, y = downsample_path(roc.fpr, roc.tpr, GRID_SIZE)
    if fill:
        panel.area(x, y, fill, opacity=0.16, name="area")
    return panel.line(x, y, color, dash=dash, name=name, **line_options)


def precision_recall_square(alt: str, prevalence: float, **options: Any) -> Panel:
    """Return empty axes with a line at `prevalence`, named "chance".

    `options` go to Panel.
    """
    x, y = Axis(0, 1, "Recall (TPR)"), Axis(0, 1, "Precision")
    panel = Panel(alt, x, y, square=True, **options)
    panel.rule(y=prevalence, dash="dotted", name="chance")
    return panel


def draw_precision_recall(
    panel: Panel,
    roc: ROC,
    color: str = FOREGROUND,
    dash: Dash = "solid",
    *,
    fill: str | None = None,
    name: str = "curve",
) -> Line:
    """Add the precision-recall step function, whose area is the average precision."""
    recall, precision = downsample_path(roc.tpr, roc.precision, GRID_SIZE)
    x, y = np.repeat(recall, 2)[1:-1], np.repeat(precision[1:], 2)
    if fill:
        panel.area(x, y, fill, opacity=0.16, name="area")
    return panel.line(x, y, color, dash=dash, width=2, name=name)
