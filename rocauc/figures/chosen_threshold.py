"""Optimism of a threshold that is selected and evaluated on the same sample."""

from itertools import permutations
from statistics import NormalDist

import numpy as np

from rocauc import ROC
from rocauc._types import Array
from rocauc.figures._staircase import add_staircase
from rocauc.plot import svg
from rocauc.plot.svg import (
    FOREGROUND,
    GREEN,
    GREY,
    HALF,
    NEGATIVE,
    NORMAL,
    ORANGE,
    POSITIVE,
    WIDE,
    Axis,
    Control,
    Figure,
    Panel,
    Slider,
)

STANDARD_NORMAL = NormalDist()


def draw_null_permutations() -> Figure:
    """Draw every ranking of two positives and two negatives, with its maximum J."""
    panels = []
    for labels in sorted(set(permutations([1, 1, 0, 0])), reverse=True):
        roc, order = ROC(labels, [4, 3, 2, 1]), " ".join("−+"[k] for k in labels)
        youden_point = roc.youden()
        panel = Panel(
            f"{order} has a highest J of {youden_point.youden_j:g}",
            Axis(-0.08, 1.08, ticks=()),
            Axis(-0.08, 1.08, ticks=()),
            title=f"{order} (J = {youden_point.youden_j:g})",
            size=(210, 160),
            phone=(HALF, 150),
            square=True,
        )
        panel.line([0, 1], [0, 1], GREY, dash="dotted", width=1.5)
        add_staircase(panel, roc, squares=False)
        panel.dots(youden_point.fpr, youden_point.tpr, ORANGE, radius=7, name="chosen")
        panels.append(panel)
    return Figure(*panels)


def draw_in_sample_and_holdout_j(
    y_true: Array, y_score: Array, *, sample_size: int, rng: int
) -> Slider:
    """Draw Youden's J in a sample of `sample_size` cases, and in the remaining cases."""
    generator, studies = np.random.default_rng(rng), []
    low, high = np.quantile(y_score, [0.02, 0.96])
    x_axis, grid = Axis(low, high, "Threshold"), np.linspace(low, high, 150)
    for _ in range(5):
        sample_rows, holdout_rows = np.split(
            generator.permutation(len(y_true)), [sample_size]
        )
        sample_roc, holdout_roc = (
            ROC(y_true[sample_rows], y_score[sample_rows]),
            ROC(y_true[holdout_rows], y_score[holdout_rows]),
        )
        base_panel = Panel(
            "J against the threshold: jagged in a small study, and smoother "
            "on the held-out cases",
            x_axis,
            Axis(-0.2, 1, "Youden's J"),
            size=(WIDE, 330),
        )
        base_panel.rule(y=0, dash="dotted")
        j = (sample_roc.tpr - sample_roc.fpr)[1:-1]
        sample_line = base_panel.steps(
            sample_roc.thresholds[1:], j, ORANGE, name="study"
        )
        holdout_j = [holdout_roc.at(threshold).youden_j for threshold in grid]
        holdout_line = base_panel.line(
            grid, holdout_j, GREEN, dash="dashed", name="holdout"
        )
        legend = [(sample_line, "this study"), (holdout_line, "held-out cases")]
        base_panel.key(legend, corner="top right")
        # Include every score in the sample, so that the maximum J can be selected.
        thresholds = [t for t in np.sort(y_score[sample_rows]) if x_axis.contains(t)]
        studies.append((base_panel, sample_roc, holdout_roc, thresholds))

    def draw_frame(position: int, study_number: int) -> Figure:
        base_panel, sample_roc, holdout_roc, thresholds = studies[study_number - 1]
        sample_point, panel = (
            sample_roc.at(thresholds[min(position, len(thresholds)) - 1]),
            base_panel.copy(),
        )
        t, holdout_point = (
            sample_point.threshold,
            holdout_roc.at(sample_point.threshold),
        )
        panel.rule(x=t, color=FOREGROUND, width=1)
        panel.dots(t, holdout_point.youden_j, GREEN, radius=6, name="holdout point")
        panel.handle(t, sample_point.youden_j, ORANGE, along="x")
        readout = (
            f"Threshold {sample_point.threshold_text}: "
            f"apparent J {sample_point.youden_j:.2f}, "
            f"held-out J {holdout_point.youden_j:.2f}."
        )
        return Figure(panel, readout=readout)

    positions = range(1, max(len(thresholds) for *_, thresholds in studies) + 1)
    return Slider(
        draw_frame,
        Control("Threshold", positions, start=3, text="no. {}"),
        Control("Study", range(1, len(studies) + 1), start=1),
    )


def draw_threshold_optimism(*, rng: int) -> Slider:
    """Draw a sample's Youden point, and the population rates at the same threshold."""
    noise = np.random.default_rng(rng).normal(size=(12, 2, 200))
    cdf = np.vectorize(STANDARD_NORMAL.cdf)
    thresholds = np.linspace(4.5, -3.5, 41)
    roc_panel = svg.roc_square(
        "A sample's ROC curve and the population's. An arrow leads from the chosen "
        "point to its threshold's population rates",
        size=(400, 380),
        phone=(NORMAL, 310),
    )
    population_line = roc_panel.line(
        cdf(-thresholds), cdf(1 - thresholds), GREEN, name="population curve"
    )

    def draw_frame(study: int, class_size: int) -> Figure:
        positives, negatives = noise[study - 1, :, :class_size]
        roc = ROC(np.repeat([1, 0], class_size), np.r_[positives + 1, negatives])
        selected_point, panel = roc.youden(), roc_panel.copy()
        population_rates = (
            STANDARD_NORMAL.cdf(-selected_point.threshold),
            STANDARD_NORMAL.cdf(1 - selected_point.threshold),
        )
        sample_line = svg.draw_roc(panel, roc, GREY, width=2)
        panel.key([(sample_line, "this study"), (population_line, "population")])
        panel.dots(
            selected_point.fpr, selected_point.tpr, ORANGE, radius=6, name="chosen"
        )
        panel.dots(*population_rates, GREEN, radius=6, name="population point")
        panel.arrow((selected_point.fpr, selected_point.tpr), population_rates)
        readout = (
            f"Study {study}: apparent J {selected_point.youden_j:.2f}, "
            f"population J {population_rates[1] - population_rates[0]:.2f}."
        )
        return Figure(panel, readout=readout)

    return Slider(
        draw_frame,
        Control("Study", range(1, 13), start=1),
        Control("Cases per class", (10, 20, 50, 200), start=20),
    )


def draw_out_of_bag_split(y_true: Array, y_score: Array, rows: Array) -> Figure:
    """Draw the threshold selected on the resample `rows`, in and out of the bag."""
    threshold, panels = ROC(y_true[rows], y_score[rows]).youden().threshold, []
    out_of_bag = np.delete(np.arange(len(y_true)), rows)
    for title, cases in (
        ("Resample", rows),
        ("Out-of-bag cases", out_of_bag),
    ):
        j = ROC(y_true[cases], y_score[cases]).at(threshold).youden_j
        panel = Panel(
            f"{title}: J = {j:g}",
            Axis.over(y_score, "Score", pad=0.12),
            Axis(0.3, np.bincount(rows).max() + 0.7, ticks=()),
            title=f"{title}: J = {j:g}",
            size=(NORMAL, 160),
        )
        positive_region = (threshold, panel.x.high), (panel.y.low, panel.y.high)
        panel.rect(*positive_region, FOREGROUND, opacity=0.07)
        panel.rule(x=threshold, color=FOREGROUND, dash="solid", name="threshold")
        panel.text(
            panel.x.high,
            panel.y.high - 0.5,
            "predicted positive",
            side="left",
            size=13,
            halo=False,
        )
        for case, multiplicity in zip(*np.unique(cases, return_counts=True)):
            color, heights = (
                POSITIVE if y_true[case] else NEGATIVE,
                np.arange(multiplicity),
            )
            panel.dots(y_score[case], heights + 1, color, radius=7, name="case")
        panels.append(panel)
    return Figure(*panels)


def draw_bootstrap_thresholds(roc: ROC, *, rng: int) -> Figure:
    """Draw J against the threshold, above a histogram of the resamples' optima."""
    selected_thresholds = roc.bootstrap(
        lambda sample: sample.youden().threshold,
        n_resamples=1000,
        rng=rng,
        progress=False,
    ).replicates
    panel = Panel(
        "Youden's J against the threshold has a broad maximum. The thresholds "
        "that the resamples choose are scattered under it",
        Axis.over(selected_thresholds, "Threshold", pad=1.2),
        Axis(0, 0.9, "Youden's J"),
        size=(WIDE, 280),
    )
    panel.line(roc.thresholds[1:], (roc.tpr - roc.fpr)[1:], name="J")
    youden_point = roc.youden()
    text = f"best: {youden_point.threshold_text}"
    panel.point(
        youden_point.threshold, youden_point.youden_j, text, side="above", name="best"
    )
    heights, edges = np.histogram(selected_thresholds, 12)
    panel.histogram(edges, 0.4 * heights / heights.max(), ORANGE, name="chosen")
    text = "chosen on resamples"
    panel.text(edges.mean(), 0.4, text, ORANGE, side="above", bold=True)
    return Figure(panel)
