"""Randomized thresholds, and the ROC convex hull of one model or two."""

from itertools import pairwise

import numpy as np

from rocauc import ROC, OperatingPoint
from rocauc._types import Array
from rocauc.figures.decisions import compute_iso_cost_slope
from rocauc.plot import svg
from rocauc.plot.svg import (
    FOREGROUND,
    GREEN,
    GREY,
    MODELS,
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

HULL_FN_COSTS = (
    0.15,
    0.2,
    0.25,
    0.3,
    0.4,
    0.5,
    0.6,
    0.8,
    1,
    1.25,
    1.5,
    1.8,
    2.2,
    3,
    4,
    5,
    6,
)
JOINT_HULL_FN_COSTS = (0.1, 0.2, 0.5, 0.8, 1, 1.25, 2, 5, 10, 20, 50)
PREVALENCES = (0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7)


def draw_randomized_threshold(
    roc: ROC, high_threshold: float, low_threshold: float
) -> Slider:
    """Draw the point reached by choosing at random between two thresholds.

    The cases must be untied. The control sets the probability of `low_threshold`.
    """
    high_point, low_point = roc.at(high_threshold), roc.at(low_threshold)
    is_positive = np.diff(roc.tp) > 0
    min_count, max_count = (
        int(high_point.tp + high_point.fp),
        int(low_point.tp + low_point.fp),
    )
    ranking_panel = Panel(
        "The cases by falling score. Those between the thresholds are decided at random",
        Axis(-0.5, len(is_positive) - 0.5, "← higher score", ticks=()),
        Axis(-0.6, 1.5, ticks=()),
        title="Prediction",
        size=(WIDE, 130),
    )
    boundaries = np.array([0, min_count, max_count, len(is_positive)]) - 0.5
    ranking_panel.rect((boundaries[0], boundaries[1]), (-0.6, 1.5), PURPLE, opacity=0.3)
    for low, high, text in zip(
        boundaries, boundaries[1:], ("positive", "at random", "negative")
    ):
        ranking_panel.text((low + high) / 2, 1, text, halo=False)
    for boundary in boundaries[1:3]:
        ranking_panel.rule(x=boundary, color=FOREGROUND, dash="solid", name="threshold")
    ranking_panel.dots(np.flatnonzero(is_positive), 0, POSITIVE, diameter=0.7)
    ranking_panel.dots(np.flatnonzero(~is_positive), 0, NEGATIVE, diameter=0.7)

    roc_panel = svg.roc_square("A straight line across a concavity of a ROC curve")
    svg.draw_roc(roc_panel, roc, GREY)
    roc_panel.line(
        [high_point.fpr, low_point.fpr],
        [high_point.tpr, low_point.tpr],
        PURPLE,
        name="chord",
    )
    roc_panel.point(
        high_point.fpr, high_point.tpr, f"t = {high_threshold:g}", side="below right"
    )
    roc_panel.point(
        low_point.fpr, low_point.tpr, f"t = {low_threshold:g}", side="above"
    )

    def draw_frame(probability: float) -> Figure:
        tp = high_point.tp + probability * (low_point.tp - high_point.tp)
        fp = high_point.fp + probability * (low_point.fp - high_point.fp)
        tpr, fpr = tp / roc.n_positive, fp / roc.n_negative
        upper_panel, curve_panel = ranking_panel.copy(), roc_panel.copy()
        upper_panel.rect(
            (boundaries[1], boundaries[2]),
            (-0.6, 1.5),
            PURPLE,
            opacity=0.3 * probability,
        )
        upper_panel.marks.insert(0, upper_panel.marks.pop())  # behind the cases
        curve_panel.handle(fpr, tpr, PURPLE)
        readout = (
            f"On average, TP {tp:.3g} and FP {fp:.3g}: TPR {tpr:.3g}, FPR {fpr:.3g}."
        )
        return Figure(upper_panel, curve_panel, readout=readout)

    probabilities = [k / 10 for k in range(11)]
    return Slider(draw_frame, Control("Chance of heads", probabilities, text="{:.0%}"))


def draw_convex_hull(roc: ROC, *, fn_cost: float, fp_cost: float) -> Figure:
    """Draw a ROC curve, its convex hull, and the iso-cost line tangent to both."""
    panel = svg.roc_square(
        "A ROC curve under its convex hull, with an iso-cost line touching one vertex"
    )
    hull, point = roc.convex_hull(), roc.min_cost(fn_cost=fn_cost, fp_cost=fp_cost)
    concavities = np.r_[hull.fpr, roc.fpr[::-1]], np.r_[hull.tpr, roc.tpr[::-1]]
    panel.polygon(*concavities, PURPLE, opacity=0.18, name="concavities")
    curve = svg.draw_roc(panel, roc, GREY)
    hull_line = panel.line(hull.fpr, hull.tpr, PURPLE, name="hull")
    panel.dots(hull.fpr, hull.tpr, PURPLE, radius=4)
    _add_iso_cost_line(
        panel, point, compute_iso_cost_slope(fn_cost, fp_cost, roc.prevalence)
    )
    panel.key([(hull_line, "convex hull"), (curve, "ROC curve")])
    return Figure(panel)


def draw_optimal_cost_ranges(roc: ROC) -> Slider:
    """Draw the range of FN costs over which each hull vertex is optimal."""
    hull = roc.convex_hull()
    cost_panel = Panel(
        "The range of cost ratios over which each vertex of the hull is optimal",
        Axis(0.12, 7, "Cost ratio (FN to FP)", log=True, grid=False),
        Axis(0, 1, ticks=()),
        title="Minimum-cost threshold",
        size=(WIDE, 135),
    )
    with np.errstate(divide="ignore"):
        break_even_costs = (
            np.diff(hull.fpr) * roc.n_negative / np.diff(hull.tpr) / roc.n_positive
        )
    boundaries = np.clip(
        np.r_[0, break_even_costs, np.inf], cost_panel.x.low, cost_panel.x.high
    )
    for index, (low, high) in enumerate(pairwise(boundaries)):
        if low < high:
            opacity, vertex = 0.12 + 0.14 * (index % 2), roc.at(hull.thresholds[index])
            cost_panel.rect(
                (low, high), (0, 1), PURPLE, opacity=opacity, name="cost range"
            )
            cost_panel.text(
                np.sqrt(low * high), 0.75, vertex.threshold_text, halo=False
            )

    def draw_frame(fn_cost: float) -> Figure:
        upper_panel, point = cost_panel.copy(), roc.min_cost(fn_cost=fn_cost)
        upper_panel.handle(fn_cost, 0.28, GREEN, along="x")
        (roc_panel,) = draw_convex_hull(roc, fn_cost=fn_cost, fp_cost=1).panels
        readout = (
            f"Cost ratio {fn_cost:g}: threshold {point.threshold_text} is optimal, "
            f"with FN {point.fn} and FP {point.fp}."
        )
        return Figure(upper_panel, roc_panel, readout=readout)

    return Slider(
        draw_frame, Control("Cost ratio", HULL_FN_COSTS, start=1, text="{:g}")
    )


def draw_joint_convex_hull(roc_a: ROC, roc_b: ROC) -> Slider:
    """Draw the iso-cost line tangent to the convex hull of two models.

    `roc_a` must form the left part of the hull, and `roc_b` the right part.
    """
    rocs = roc_a, roc_b
    vertices, mixed_segment = _compute_joint_hull(roc_a, roc_b)
    run, rise = mixed_segment[1] - mixed_segment[0]
    roc_panel = svg.roc_square(
        "Two crossing curves under one hull, and an iso-cost line"
    )
    roc_panel.area(vertices[:, 0], vertices[:, 1], PURPLE, opacity=0.1, name="hull")
    for name, roc, (color, _), label_x in zip("AB", rocs, MODELS, (0.5, 0.15)):
        roc_panel.label(svg.draw_roc(roc_panel, roc, color, width=2), name, at=label_x)
    roc_panel.line(
        mixed_segment[:, 0], mixed_segment[:, 1], PURPLE, width=3, name="mixed segment"
    )
    roc_panel.dots(mixed_segment[:, 0], mixed_segment[:, 1], PURPLE, radius=4)

    parameter_panel = Panel(
        "Prevalence against the cost ratio, divided by which model costs less",
        Axis(0.07, 70, "Cost ratio (FN to FP)", log=True),
        Axis(0.015, 0.9, "Prevalence", ticks=(0.02, 0.1, 0.5), log=True, percent=True),
        phone=(NORMAL, 200),
    )
    costs = np.geomspace(parameter_panel.x.low, parameter_panel.x.high, 120)
    break_even_prevalence = 1 / (1 + costs * rise / run)
    parameter_panel.band(costs, break_even_prevalence, 1, ORANGE, opacity=0.18)
    parameter_panel.line(costs, break_even_prevalence, PURPLE, name="break even")
    parameter_panel.text(
        0.09, 0.032, "A costs less", side="right", bold=True, halo=False
    )
    parameter_panel.text(
        65, 0.4, "B costs less", ORANGE, side="left", bold=True, halo=False
    )

    def draw_frame(fn_cost: float, prevalence: float) -> Figure:
        slope = compute_iso_cost_slope(fn_cost, 1, prevalence)
        points = [roc.min_cost(fn_cost=fn_cost, prevalence=prevalence) for roc in rocs]
        expected_costs = [
            1000 * fn_cost * prevalence * (1 - p.tpr + slope * p.fpr) for p in points
        ]
        best_index = int(np.argmin(expected_costs))
        left, right_panel = roc_panel.copy(), parameter_panel.copy()
        _add_iso_cost_line(left, points[best_index], slope)
        right_panel.handle(fn_cost, prevalence, GREEN, control=(0, 1))
        readout = (
            f"Slope {slope:.3g}: the line touches {'AB'[best_index]}. "
            "Minimum cost per 1,000 cases: "
            f"A {expected_costs[0]:.1f}, B {expected_costs[1]:.1f}."
        )
        return Figure(left, right_panel, readout=readout)

    return Slider(
        draw_frame,
        Control("Cost ratio", JOINT_HULL_FN_COSTS, start=0.5, text="{:g}"),
        Control("Prevalence", PREVALENCES, start=0.5, text="{:.0%}"),
    )


def draw_hull_on_test_set(training_roc: ROC, test_roc: ROC) -> Figure:
    """Draw the thresholds of the training hull's vertices on both sets' curves."""
    thresholds, panels = training_roc.convex_hull().thresholds, []
    for name, roc, location in (
        ("Training set", training_roc, "at the vertices of its hull"),
        ("Test set", test_roc, "mostly below its hull"),
    ):
        panel = Panel(
            f"{name}: the selected thresholds lie {location}",
            Axis(0, 0.22, "FPR", ticks=(0, 0.1, 0.2)),
            Axis(0.69, 0.91, "TPR", ticks=(0.7, 0.8, 0.9)),
            title=name,
        )
        hull = roc.convex_hull()
        concavities = np.r_[hull.fpr, roc.fpr[::-1]], np.r_[hull.tpr, roc.tpr[::-1]]
        panel.polygon(*concavities, PURPLE, opacity=0.18, name="concavities")
        curve = panel.line(roc.fpr, roc.tpr, GREY, width=1.5, name="curve")
        hull_line = panel.line(hull.fpr, hull.tpr, PURPLE, width=1.5, name="hull")
        fpr, tpr = np.transpose([(p.fpr, p.tpr) for p in map(roc.at, thresholds)])
        is_visible = (fpr <= panel.x.high) & (tpr >= panel.y.low)
        is_visible &= tpr <= panel.y.high
        panel.dots(
            fpr[is_visible], tpr[is_visible], ORANGE, radius=3.5, name="selected"
        )
        panel.key([(hull_line, "convex hull"), (curve, "ROC curve")])
        panels.append(panel)
    return Figure(*panels)


def _add_iso_cost_line(panel: Panel, point: OperatingPoint, slope: float) -> None:
    x = np.clip(point.fpr + (np.array([0, 1]) - point.tpr) / slope, 0, 1)
    panel.line(x, point.tpr + slope * (x - point.fpr), GREEN, name="iso-cost")
    panel.dots(point.fpr, point.tpr, GREEN, radius=6, name="min cost")


def _compute_joint_hull(roc_a: ROC, roc_b: ROC) -> tuple[Array, Array]:
    """Return the vertices of both curves' hull, and its segment from A to B."""
    points_a, points_b = (
        set(zip(hull.fpr.tolist(), hull.tpr.tolist()))
        for hull in (roc_a.convex_hull(), roc_b.convex_hull())
    )
    points = np.array(sorted(points_a | points_b))
    # Without the dominated points, those from (0, 0) to (1, 1) form a ROC curve.
    is_dominated = points[1:-1, 1] <= np.maximum.accumulate(points[:-2, 1])
    points = points[~np.r_[False, is_dominated, False]]
    # Its segment k is a tie at the score k, weighted by the segment's run and rise.
    segments = np.arange(1, len(points))
    envelope = ROC(
        np.tile([0, 1], len(segments)),
        segments.repeat(2),
        sample_weight=np.diff(points, axis=0).ravel(),
        lower_is_positive=True,
    )
    vertices = points[np.r_[0, envelope.convex_hull().thresholds[1:]].astype(int)]
    first_b = next(k for k, (x, y) in enumerate(vertices) if (x, y) not in points_a)
    return vertices, vertices[first_b - 1 : first_b + 1]
