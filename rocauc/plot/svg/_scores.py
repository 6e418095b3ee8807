"""Panels of each class's scores, and the threshold that is drawn on them."""

from typing import Any

import numpy as np

from rocauc import ROC, OperatingPoint
from rocauc.plot._histograms import MAX_ABS_SCORE, compute_class_histograms
from rocauc.plot._style import FOREGROUND, NEGATIVE, POSITIVE
from rocauc.plot.svg._axis import Axis
from rocauc.plot.svg._panel import Panel

Y_LIMIT_FACTOR = 1.4  # leaves space for the class names and the threshold's handle


def class_histograms(
    alt: str, roc: ROC, *, label: str = "Score", show_names: bool = True, **options: Any
) -> Panel:
    """Return a histogram of each class, as marks named "positives" and "negatives"."""
    edges, positives, negatives = compute_class_histograms(roc)
    max_height = max(positives.max(), negatives.max())
    y = Axis(0, max_height * Y_LIMIT_FACTOR, ticks=())
    panel = Panel(alt, Axis(edges[0], edges[-1], label), y, **options)
    panel.histogram(edges, negatives, NEGATIVE, name="negatives")
    panel.histogram(edges, positives, POSITIVE, name="positives")
    if show_names:
        classes = [("Negatives", NEGATIVE), ("Positives", POSITIVE)]
        if (positives - negatives) @ np.arange(len(positives)) < 0:
            classes.reverse()
        for (text, color), x, side in zip(classes, edges[[0, -1]], ("right", "left")):
            panel.text(
                x, 1.08 * max_height, text, color, side=side, offset=4, bold=True
            )
    return panel


def case_strip(
    alt: str,
    roc: ROC,
    *,
    label: str = "Score",
    class_names: tuple[str, str] = ("Positives", "Negatives"),
    radius: float = 5,
    **options: Any,
) -> Panel:
    """Return a beeswarm of each unweighted class, named "positives" and "negatives"."""
    scores = np.clip(roc.thresholds[1:].astype(float), -MAX_ABS_SCORE, MAX_ABS_SCORE)
    x = Axis.over(scores, label, pad=0.08)
    panel = Panel(alt, x, Axis(0, 2.4, ticks=()), **options)
    for baseline, counts, name, text, color in (
        (1, roc.tp, "positives", class_names[0], POSITIVE),
        (0, roc.fp, "negatives", class_names[1], NEGATIVE),
    ):
        class_scores = scores.repeat(np.diff(counts))
        panel.dots(
            class_scores,
            baseline + 0.42,
            color,
            radius=radius,
            swarm_height=0.76,
            name=name,
        )
        panel.text(
            x.low, baseline + 0.92, text, color, side="right", offset=2, bold=True
        )
    return panel


def draw_threshold(
    panel: Panel, roc: ROC, point: OperatingPoint, *, control: int | None = None
) -> None:
    """Draw a line at the printed threshold, and shade the predicted-positive side.

    If `control` is given, the line gets a handle for that control index of a Slider.
    """
    low, high, top = panel.x.low, panel.x.high, panel.y.high
    x = min(max(float(point.threshold_text), low), high)
    positive_limit = low if roc.lower_is_positive else high
    mark_count = len(panel.marks)
    panel.rect(
        (x, positive_limit),
        (panel.y.low, top),
        FOREGROUND,
        opacity=0.07,
        name="predicted positive",
    )
    panel.rule(x=x, color=FOREGROUND, dash="solid", width=2, name="threshold")
    # Move the threshold behind the text, whose halo then keeps it readable.
    panel.marks = panel.marks[mark_count:] + panel.marks[:mark_count]
    if control is not None:
        y = 0.94 * top
        if abs(positive_limit - x) > 0.42 * (high - low):
            text, side = (
                ("← predicted +", "left")
                if positive_limit < x
                else ("predicted + →", "right")
            )
            panel.text(x, y, text, side=side, offset=18, halo=False)
        panel.handle(x, y, control=control, along="x", radius=10)
