"""The gain curve: its dependence on the budget, and its relation to the ROC curve."""

import numpy as np

from rocauc import ROC
from rocauc._types import Array
from rocauc.plot import svg
from rocauc.plot.svg import (
    GREEN,
    GREY,
    NEGATIVE,
    NORMAL,
    ORANGE,
    POSITIVE,
    PURPLE,
    WIDE,
    Axis,
    Control,
    Figure,
    Panel,
    Slider,
)


def _build_count_axis(case_count: int, label: str) -> Axis:
    """Return an x-axis padded so that a handle at case_count fits in the panel."""
    return Axis(0, 1.05 * case_count, label, ticks=range(0, case_count + 1, 2))


def draw_budget(y_true: Array, y_score: Array) -> Slider:
    """Draw the top k of a few untied cases, with the gain and the precision at k."""
    order = np.argsort(-y_score)
    labels, case_count = y_true[order], len(y_true)
    ranks = np.arange(1, case_count + 1)
    tp = np.cumsum(labels)
    gains, precisions, prevalence = tp / tp[-1], tp / ranks, labels.mean()
    budget_axis = _build_count_axis(case_count, "Budget k")

    def draw_frame(k: int) -> Figure:
        list_panel = Panel(
            "The cases by descending score, with the top k selected",
            Axis(0.4, case_count + 0.9, ticks=()),
            Axis(-1.9, 1.5, ticks=()),
            size=(WIDE, 125),
        )
        list_panel.rect((0.5, k + 0.5), (-1, 0.7), PURPLE, opacity=0.15)
        list_panel.text(0.5, 1.15, "Highest score first", side="right", offset=0)
        list_panel.dots(ranks[labels == 1], 0.2, POSITIVE, radius=7, name="positives")
        list_panel.dots(ranks[labels == 0], 0.2, NEGATIVE, radius=7, name="negatives")
        for rank in ranks.tolist():
            list_panel.text(rank, -0.6, str(rank), halo=False)
        list_panel.line(k + 0.5, [-1.4, 0.7], PURPLE, name="budget")
        list_panel.handle(k + 0.5, -1.4, PURPLE, along="x")

        gain_panel = Panel(
            "The gain at each budget",
            budget_axis,
            Axis(0, 1, "Gain"),
            size=(NORMAL, 250),
        )
        gain_panel.line([0, case_count], [0, 1], GREY, dash="dotted", width=1.5)
        gain_panel.text(0.75 * case_count, 0.75, "random", GREY, side="below right")
        gain_panel.line([0, *ranks], [0, *gains], name="curve")
        gain_panel.line(k, [0, gains[k - 1]], PURPLE, width=1.5)
        gain_panel.handle(k, gains[k - 1], PURPLE, along="x")

        precision_panel = Panel(
            "The precision at each budget",
            budget_axis,
            Axis(0, 1, "Precision at k"),
            size=(NORMAL, 250),
        )
        precision_panel.rule(y=prevalence, dash="dotted")
        precision_panel.line(ranks, precisions, name="curve")
        precision_panel.line(k, [0, precisions[k - 1]], PURPLE, width=1.5)
        precision_panel.text(
            0.85 * case_count, prevalence, "random", GREY, side="below"
        )
        precision_panel.handle(k, precisions[k - 1], PURPLE, along="x")
        readout = (
            f"Top {k}: gain {tp[k - 1]}/{tp[-1]} = {gains[k - 1]:.2f}, "
            f"precision {tp[k - 1]}/{k} = {precisions[k - 1]:.2f}, "
            f"lift {precisions[k - 1] / prevalence:.2f}."
        )
        return Figure(list_panel, gain_panel, precision_panel, readout=readout)

    start = max(1, round(0.4 * case_count))
    return Slider(draw_frame, Control("Budget k", ranks.tolist(), start=start))


def draw_sheared_roc(y_true: Array, y_score: Array) -> Slider:
    """Draw the shear from an untied ROC curve, in counts, to its gain curve."""
    roc = ROC(y_true, y_score)
    n_positive, n_negative = round(roc.n_positive), round(roc.n_negative)
    case_count = n_positive + n_negative
    # The lower left corner (FP, TP) of each concordant pair's unit square.
    cell_origins = [
        (roc.fp[step], row)
        for step in np.flatnonzero(np.diff(roc.fp))
        for row in range(roc.tp[step])
    ]
    cell_corners = np.array([[0.05, 0.05], [0.95, 0.05], [0.95, 0.95], [0.05, 0.95]])
    endpoint_labels = {0.0: "FP", 1.0: "FP + TP = budget k"}

    def draw_frame(shear: float) -> Figure:
        x_label = endpoint_labels.get(shear, f"FP + {shear:.1f} × TP")
        pair_panel, area_panel = (
            Panel(
                alt,
                _build_count_axis(case_count, x_label),
                Axis(0, n_positive, "TP", ticks=range(n_positive + 1)),
                title=title,
                size=(NORMAL, 240),
            )
            for alt, title in (
                ("The curve, over a cell for each concordant pair", "Concordant pairs"),
                ("The areas above the diagonal", "Area above the diagonal"),
            )
        )
        curve_x, offset = roc.fp + shear * roc.tp, shear * n_positive
        end_x = n_negative + offset
        perfect = [0, offset, end_x], [0, n_positive, n_positive]

        for origin in cell_origins:
            fp, tp = (cell_corners + origin).T
            pair_panel.polygon(fp + shear * tp, tp, GREEN, opacity=0.32, name="cell")
        pair_panel.polygon(
            [n_negative, end_x, end_x],
            [0, 0, n_positive],
            opacity=0.25,
            name="triangle",
        )

        area_panel.polygon(*perfect, ORANGE, opacity=0.2, name="perfect")
        area_panel.polygon(curve_x, roc.tp, GREEN, opacity=0.45, name="excess")
        area_panel.line([0, end_x], [0, n_positive], GREY, dash="dotted", width=1.5)
        area_panel.line(*perfect, ORANGE, width=2)
        for panel in pair_panel, area_panel:
            panel.line(curve_x, roc.tp, name="curve")
            panel.handle(end_x, n_positive, PURPLE, along="x")

        diagonal_area = end_x * n_positive / 2
        excess_area = np.trapezoid(roc.tp, curve_x) - diagonal_area
        perfect_area = np.trapezoid(perfect[1], perfect[0]) - diagonal_area
        readout = (
            f"{len(cell_origins)} concordant pairs. Above the diagonal: "
            f"{excess_area:.1f} of a possible {perfect_area:.1f}, "
            f"or {excess_area / perfect_area:.2f}."
        )
        return Figure(pair_panel, area_panel, readout=readout)

    shears = [step / 10 for step in range(11)]
    return Slider(draw_frame, Control("Shear", shears, start=1.0, text="{:.1f}"))


def draw_lift_and_ks(roc: ROC) -> Figure:
    """Draw each decile's lift, and the KS statistic between TPR and FPR by depth."""
    deciles = roc.tabulate_gains()
    lift_panel = Panel(
        f"The lift of each decile, which is {deciles['lift'][0]:.1f} in the first",
        Axis(0.4, 10.6, "Decile", ticks=range(1, 11), grid=False),
        Axis(0, 1.1 * deciles["lift"].max(), "Lift"),
        size=(NORMAL, 280),
    )
    lift_panel.bars(deciles["bin"], deciles["lift"], PURPLE, name="lift")
    lift_panel.rule(y=1, dash="dotted")
    lift_panel.text(9, 1, "random", GREY, side="above")

    depth = roc.prevalence * roc.tpr + (1 - roc.prevalence) * roc.fpr
    rate_panel = Panel(
        f"TPR and FPR by depth, at most {roc.ks_statistic:.2f} apart",
        Axis(0, 1, "Depth", percent=True),
        Axis(0, 1, "Proportion of the class"),
        size=(NORMAL, 280),
    )
    for rate, color, name in (roc.tpr, POSITIVE, "gain"), (roc.fpr, NEGATIVE, "fpr"):
        rate_panel.line(*svg.downsample_path(depth, rate, 600), color, name=name)
    rate_panel.text(0.02, 0.95, "gain (TPR)", POSITIVE, side="right", bold=True)
    rate_panel.text(0.65, 0.65, "FPR", NEGATIVE, side="below right", bold=True)
    index = np.argmax(np.abs(roc.tpr - roc.fpr))
    rates = np.array([roc.fpr[index], roc.tpr[index]])
    rate_panel.line(depth[index], rates, GREEN, width=4, name="ks")
    text = f"KS {roc.ks_statistic:.2f}"
    text_y = np.average(rates, weights=[1, 3])
    rate_panel.text(depth[index], text_y, text, GREEN, side="right", bold=True)
    return Figure(lift_panel, rate_panel)
