"""Counting by binary search in each class's sorted scores."""

from rocauc._types import Array
from rocauc.figures._pairs import split_scores_descending
from rocauc.plot.svg import (
    NEGATIVE,
    NORMAL,
    POSITIVE,
    Axis,
    Figure,
    Panel,
)


def draw_sorted_arrays(y_true: Array, y_score: Array, threshold: float) -> Figure:
    """Draw each class's sorted scores, and the insertion index of `threshold`."""
    positives, negatives = split_scores_descending(y_true, y_score)
    max_length = max(len(positives), len(negatives))
    panel = Panel(
        "The positives and the negatives as two sorted rows of scores, each cut where "
        "a binary search puts the threshold",
        Axis(-0.5, max_length - 0.5, ticks=()),
        Axis(-0.3, 1.65, ticks=()),
        size=(NORMAL, 170),
    )
    for y, name, count_name, scores, color in (
        (1, "Positives", "TP", positives[::-1], POSITIVE),
        (0, "Negatives", "FP", negatives[::-1], NEGATIVE),
    ):
        insertion_index = int(scores.searchsorted(threshold))
        for x, score in enumerate(scores):
            extent = (x - 0.42, x + 0.42), (y - 0.22, y + 0.22)
            panel.rect(
                *extent, color, opacity=0.25 * (x >= insertion_index), outline=color
            )
            panel.text(x, y, f"{score:.2f}", halo=False)
        panel.line(insertion_index - 0.5, [y - 0.3, y + 0.3], width=3, name="threshold")
        panel.text(-0.42, y + 0.42, name, color, side="right", offset=0, bold=True)
        count_text = f"{count_name} = {len(scores) - insertion_index}"
        panel.text(max_length - 0.58, y + 0.42, count_text, side="left", offset=0)
    return Figure(panel)
