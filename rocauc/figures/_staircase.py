"""The ROC curve of untied cases, drawn as one step per case."""

from rocauc import ROC
from rocauc.plot.svg import GREEN, NEGATIVE, POSITIVE, Panel


def add_staircase(
    panel: Panel, roc: ROC, *, step_count: int | None = None, squares: bool = True
) -> None:
    """Add the first `step_count` steps of an untied ROC curve, by default all.

    `squares` shades one cell for each concordant pair.
    """
    width, height = 1 / roc.n_negative, 1 / roc.n_positive
    steps = range(len(roc.tp) - 1)[:step_count]
    for step in steps:
        if squares and roc.fp[step + 1] > roc.fp[step]:
            left = roc.fpr[step]
            x_range = left + 0.04 * width, left + 0.96 * width
            for row in range(roc.tp[step]):
                y_range = (row + 0.04) * height, (row + 0.96) * height
                panel.rect(x_range, y_range, GREEN, opacity=0.32, name="square")
    for step in steps:
        color = POSITIVE if roc.tp[step + 1] > roc.tp[step] else NEGATIVE
        x, y = roc.fpr[step : step + 2], roc.tpr[step : step + 2]
        panel.line(x, y, color, dash="solid", width=4, name="step")
