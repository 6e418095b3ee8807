"""Panels and a control that several of the book's figures share."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rocauc.plot.svg import (
    BACKGROUND,
    FOREGROUND,
    GREEN,
    GREY,
    NEGATIVE,
    NORMAL,
    PANEL_MARGIN,
    POSITIVE,
    TITLE_HEIGHT,
    Axis,
    Control,
    Panel,
)


class PermutationControl(Control):
    """A row of items to reorder by dragging. Its values are the permutations of `start`.

    Each character of `start` is one item, and `names` maps it to its name for a screen
    reader. Each frame must draw one handle per item, from left to right.
    """

    has_range_input = False  # figure.js reorders the handles of a control with `names`

    def __init__(self, start: str, names: Mapping[str, str]) -> None:
        permutations = {""}
        for item in start:
            permutations = {
                order[:i] + item + order[i:]
                for order in permutations
                for i in range(len(order) + 1)
            }
        super().__init__("Order", sorted(permutations), start=start)
        self.names = {item: names[item] for item in start}

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"names": self.names}


def waffle(
    alt: str,
    groups: Sequence[tuple[str, int, str, bool]],
    *,
    column_count: int,
    width: int = NORMAL,
    title: str = "",
) -> Panel:
    """Return a waffle chart: one dot per case, in rows from the top left.

    Each group is (name, count, color, hollow). Dots are at integer coordinates, and y
    increases downwards.
    """
    row_count = max(math.ceil(sum(group[1] for group in groups) / column_count), 1)

    def compute_size(width: int) -> tuple[int, int]:
        grid_height = round((width - 2 * PANEL_MARGIN) * row_count / column_count)
        return width, grid_height + 2 * PANEL_MARGIN + TITLE_HEIGHT * bool(title)

    x, y = (
        Axis(-0.5, column_count - 0.5, ticks=()),
        Axis(row_count - 0.5, -0.5, ticks=()),
    )
    panel = Panel(
        alt,
        x,
        y,
        title=title,
        size=compute_size(width),
        phone=compute_size(min(width, NORMAL)),
    )
    offset = 0
    for name, count, color, hollow in groups:
        row, column = np.divmod(np.arange(offset, offset + count), column_count)
        # One mark per row: full rows recur between frames, and are stored once.
        for row_index in np.unique(row):
            panel.dots(
                column[row == row_index],
                row_index,
                color,
                diameter=0.78,
                hollow=hollow,
                name=name,
            )
        offset += count
    return panel


def pair_grid(
    alt: str,
    positives: ArrayLike,
    negatives: ArrayLike,
    *,
    tick_format: str | None = "{:.2f}",
    margin: float = 0,
    **options: Any,
) -> Panel:
    """Return a grid of all pairs, as marks named "wins", "ties" and "losses".

    As in ROC space, the highest positive is row 0, at the bottom, and the highest
    negative is column 0. `tick_format` formats the scores, and `margin` adds cells
    above and to the right.
    """
    rows, columns = (
        np.sort(np.asarray(scores))[::-1] for scores in (positives, negatives)
    )

    def build_axis(values: Any, name: str, color: str) -> Axis:
        ticks = (
            {float(i): tick_format.format(v) for i, v in enumerate(values)}
            if tick_format
            else {}
        )
        label = f"Score of the {name}" if tick_format else f"Each {name}"
        end = len(values) - 0.5 + margin
        return Axis(-0.5, end, label, ticks=ticks, grid=False, color=color)

    x, y = (
        build_axis(columns, "negative", NEGATIVE),
        build_axis(rows, "positive", POSITIVE),
    )
    panel = Panel(alt, x, y, **{"square": len(rows) == len(columns), **options})
    right, top = len(columns) - 0.5, len(rows) - 0.5
    panel.rect((-0.5, right), (-0.5, top), GREY, opacity=0.1)
    separators = [(-0.5, i + 0.5, right, i + 0.5) for i in range(len(rows) - 1)]
    separators += [(i + 0.5, -0.5, i + 0.5, top) for i in range(len(columns) - 1)]
    xs = [v for x0, _, x1, _ in separators for v in (x0, x1, np.nan)]
    ys = [v for _, y0, _, y1 in separators for v in (y0, y1, np.nan)]
    panel.line(xs, ys, BACKGROUND, width=2)
    for column, negative in enumerate(columns):
        wins, ties, losses = (
            np.flatnonzero(mask)
            for mask in (rows > negative, rows == negative, rows < negative)
        )
        panel.dots(column, wins, GREEN, diameter=0.66, name="wins")
        panel.dots(column, losses, GREY, shape="cross", diameter=0.28, name="losses")
        if ties.size:
            panel.dots(column, ties, GREEN, diameter=0.66, hollow=True, name="ties")
        for row in ties.tolist():
            panel.text(column, row, "½", GREEN, bold=True, halo=False)
    return panel


def interval_rows(
    alt: str,
    rows: Mapping[str, tuple[float, float, float]],
    x: Axis,
    *,
    colors: Mapping[str, str] | None = None,
    **options: Any,
) -> Panel:
    """Return a forest plot of `rows`, which maps a name to (low, estimate, high).

    Each row's mark has that name, and those three points.
    """
    ticks = {float(row): name for row, name in enumerate(rows)}
    y = Axis(len(rows) - 0.4, -0.6, ticks=ticks, grid=False, color=FOREGROUND)
    options = {"size": (NORMAL, 80 + 30 * len(rows)), **options}
    panel = Panel(alt, x, y, **options)
    for row, (name, (low, estimate, high)) in enumerate(rows.items()):
        color = (colors or {}).get(name, FOREGROUND)
        panel.line([low, estimate, high], row, color, dash="solid", width=3, name=name)
        panel.dots(estimate, row, color, radius=6)
    return panel
