"""Panels that stack the confidence intervals of many simulated studies."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rocauc import Interval
from rocauc._types import Array
from rocauc.plot.svg import FOREGROUND, GREY, ORANGE, Axis, Panel


def build_interval_panel(
    alt: str,
    aucs: Sequence[float],
    intervals: Sequence[Interval],
    is_marked: Sequence[bool],
    color: str,
    *,
    min_auc: float,
    **options: Any,
) -> Panel:
    """Return one horizontal interval per study, in marks named "marked" and "others".

    Space is left above them for a label.
    """
    x, y = Axis(min_auc, 1, "AUC", grid=False), Axis(-1, 1.14 * len(aucs), ticks=())
    panel = Panel(alt, x, y, **options)
    bounds = np.array([[*interval, np.nan] for interval in intervals])
    for name, rows, line_color, width in (
        ("others", np.flatnonzero(np.logical_not(is_marked)), GREY, 1.2),
        ("marked", np.flatnonzero(is_marked), color, 2.5),
    ):
        if rows.size:
            panel.line(
                bounds[rows], rows[:, np.newaxis], line_color, width=width, name=name
            )
            panel.dots(np.take(aucs, rows), rows, line_color, radius=1 + width * 0.8)
    return panel


def build_sorted_interval_panel(
    alt: str, bounds: Array, true_value: float, x: Axis, **options: Any
) -> tuple[Panel, int]:
    """Return each (low, high) in marks "covers" and "misses", and the number covering."""
    bounds = bounds[np.argsort(bounds.sum(axis=1))]
    covers = (bounds[:, 0] <= true_value) & (true_value <= bounds[:, 1])
    panel = Panel(alt, x, Axis(-0.02, 1.14, ticks=()), **options)
    heights = np.linspace(0, 1, len(bounds))
    for name, rows, color in (("covers", covers, GREY), ("misses", ~covers, ORANGE)):
        xs = np.column_stack([bounds[rows], np.full(rows.sum(), np.nan)])
        width = 0.8 if name == "covers" else 1.8
        panel.line(xs, heights[rows, np.newaxis], color, width=width, name=name)
    panel.line(true_value, [-0.02, 1.03], FOREGROUND, width=1.5, name="true AUC")
    panel.text(true_value, 1.03, "true AUC", side="above", offset=2)
    return panel, int(covers.sum())
