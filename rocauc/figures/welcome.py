"""The figure that opens the book."""

import numpy as np

from rocauc import ROC, datasets
from rocauc.figures import widgets
from rocauc.figures._pairs import split_scores_descending
from rocauc.figures._staircase import add_staircase
from rocauc.figures.widgets import PermutationControl
from rocauc.plot import svg
from rocauc.plot.svg import (
    GREEN,
    GREY,
    HALF,
    NEGATIVE,
    NORMAL,
    POSITIVE,
    WIDE,
    Axis,
    Figure,
    Panel,
    Slider,
)


def draw_reorderable_cases() -> Slider:
    """Draw ten cases to reorder by dragging, with their ROC curve, pairs and AUC."""
    start = "".join("+" if label else "−" for label in datasets.ten_cases()[0])
    return Slider(
        _draw_frame,
        PermutationControl(start, {"+": "Positive case", "−": "Negative case"}),
    )


def _draw_frame(order: str) -> Figure:
    y_true = np.array([case == "+" for case in order])
    y_score = -np.arange(len(order))
    roc = ROC(y_true, y_score)
    size, phone = (260, 260), (HALF, 192)

    roc_panel = Panel(
        "A staircase that steps up for each positive and right for each negative",
        Axis(0, 1, "Right for each −", ticks=()),
        Axis(0, 1, "Up for each +", ticks=()),
        title="The ROC curve",
        size=size,
        phone=phone,
        square=True,
    )
    roc_panel.rect((0, 1), (0, 1), GREY, opacity=0.1)
    add_staircase(roc_panel, roc)
    pair_panel = widgets.pair_grid(
        "The 25 pairs, with a green circle where the positive is ahead",
        *split_scores_descending(y_true, y_score),
        tick_format=None,
        title="Is the + ahead?",
        size=size,
        phone=phone,
    )
    win_count = len(pair_panel.points("wins"))
    return Figure(
        _build_case_row(order),
        roc_panel,
        pair_panel,
        _build_auc_bar(roc.auc, win_count),
        readout=f"The positive is ahead in {win_count} of 25 pairs. AUC {roc.auc:.2f}.",
    )


def _build_case_row(order: str) -> Panel:
    panel = Panel(
        "Five positive and five negative cases in a row, from the highest score down",
        Axis(-0.3, len(order) - 0.7, ticks=()),
        title="Drag a case past the others",
        size=(WIDE, 112),
    )
    panel.line([0, len(order) - 1], 0.68, GREY, width=1.5, opacity=0.5)
    panel.text(-0.3, 0.05, "← higher score", GREY, side="right", offset=0)
    panel.text(len(order) - 0.7, 0.05, "lower score →", GREY, side="left", offset=0)
    for index, case in enumerate(order):
        color = POSITIVE if case == "+" else NEGATIVE
        panel.handle(index, 0.68, color, along="x", radius=13, symbol=case, name=case)
    return panel


def _build_auc_bar(auc: float, win_count: int) -> Panel:
    panel = Panel(
        "The AUC, on a scale from 0 to 1",
        Axis(-0.5, 1.5, ticks=()),
        size=(WIDE, 76),
        phone=(NORMAL, 76),
    )
    panel.text(
        0.5, 0.75, f"AUC = {win_count}/25 = {auc:.2f}", size=24, bold=True, halo=False
    )
    panel.line([0, 1], 0.1, svg.GRID, width=10)
    panel.line([0, auc], 0.1, GREEN, width=10, name="auc")
    panel.text(0, 0.1, "0: worst", GREY, side="left", offset=14)
    panel.text(1, 0.1, "1: best", GREY, side="right", offset=14)
    return panel
