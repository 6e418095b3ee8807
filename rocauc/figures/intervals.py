"""Confidence intervals and their coverage."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from rocauc import ROC, Interval, datasets
from rocauc.figures._binormal import compute_separation, simulate_binormal_studies
from rocauc.figures._interval_panels import build_interval_panel
from rocauc.plot.svg import (
    GREEN,
    GREY,
    MODELS,
    NORMAL,
    ORANGE,
    PURPLE,
    WIDE,
    Axis,
    Control,
    Figure,
    Panel,
    Slider,
)

Z_95 = 1.96
STUDIES_PER_PANEL = 40
LEVELS = (0.5, 0.8, 0.9, 0.95, 0.99)
TRUE_AUCS = (0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.98)


def _compute_logit_interval(roc: ROC) -> Interval:
    """Return the published 95% logit interval, which has no variance floor."""
    auc = roc.auc
    if roc.auc_variance == 0:
        return Interval(auc, auc)
    odds_ratio = math.exp(Z_95 * math.sqrt(roc.auc_variance) / (auc * (1 - auc)))
    return Interval(
        auc / (auc + (1 - auc) * odds_ratio), auc / (auc + (1 - auc) / odds_ratio)
    )


INTERVAL_METHODS: dict[str, Callable[[ROC], Interval]] = {
    "default": ROC.auc_interval,
    "logit": _compute_logit_interval,
    "Wald": partial(ROC.auc_interval, method="delong"),
}


def _build_coverage_panel(
    studies: Sequence[ROC],
    true_auc: float,
    compute_interval: Callable[[ROC], Interval],
    **options: Any,
) -> tuple[Panel, int]:
    """Return a panel that marks non-covering intervals, and the number that cover."""
    intervals = [compute_interval(roc) for roc in studies]
    excludes_true_auc = [true_auc not in interval for interval in intervals]
    alt = "One interval for each study, most of which cross the line of the true AUC"
    aucs = [roc.auc for roc in studies]
    panel = build_interval_panel(
        alt, aucs, intervals, excludes_true_auc, ORANGE, **options
    )
    panel.rule(x=true_auc, color=GREEN, dash="solid", width=2, name="true AUC")
    label_position = true_auc, 1.07 * len(studies)
    panel.text(*label_position, "true AUC", GREEN, side="left", offset=14, bold=True)
    return panel, excludes_true_auc.count(False)


def draw_repeated_intervals(studies: Sequence[ROC], true_auc: float) -> Slider:
    """Draw the Wald intervals of 40 studies at a time, with a control for the level."""

    def draw_frame(batch: int, level: float) -> Figure:
        displayed_studies = studies[
            (batch - 1) * STUDIES_PER_PANEL : batch * STUDIES_PER_PANEL
        ]
        sizes = {"size": (WIDE, 340), "phone": (NORMAL, 340)}
        compute_interval = partial(ROC.auc_interval, level=level, method="delong")
        panel, covered_count = _build_coverage_panel(
            displayed_studies, true_auc, compute_interval, min_auc=0.6, **sizes
        )
        readout = (
            f"{covered_count} of these {STUDIES_PER_PANEL} "
            "intervals cover the true AUC."
        )
        return Figure(panel, readout=readout)

    batches = range(1, min(len(studies) // STUDIES_PER_PANEL, 6) + 1)
    return Slider(
        draw_frame,
        Control("Batch of studies", batches, start=1),
        Control("Level", LEVELS, start=0.95, text="{:.0%}"),
    )


def draw_wald_undercoverage(studies: Sequence[ROC], true_auc: float) -> Figure:
    """Draw why Wald intervals undercover near 1: the standard error falls with AUC."""
    displayed_studies = sorted(studies[:STUDIES_PER_PANEL], key=lambda roc: roc.auc)
    interval_panel, _ = _build_coverage_panel(
        displayed_studies, true_auc, INTERVAL_METHODS["Wald"], min_auc=0.7
    )
    aucs, standard_errors = np.array(
        [(study.auc, study.auc_variance**0.5) for study in studies[:400]]
    ).T
    excludes_true_auc = np.abs(aucs - true_auc) > Z_95 * standard_errors
    scatter_panel = Panel(
        "The standard error of a study falls to zero as its AUC nears 1",
        Axis(0.8, 1, "Estimated AUC"),
        Axis(0, 0.08, "Estimated standard error"),
    )
    scatter_panel.rule(x=true_auc, color=GREEN, dash="solid", width=2)
    scatter_panel.text(
        true_auc, 0.075, "true AUC", GREEN, side="right", offset=4, bold=True
    )
    scatter_panel.dots(
        aucs[~excludes_true_auc],
        standard_errors[~excludes_true_auc],
        GREY,
        radius=2,
        opacity=0.6,
        name="cover",
    )
    scatter_panel.dots(
        aucs[excludes_true_auc],
        standard_errors[excludes_true_auc],
        ORANGE,
        radius=2.5,
        name="fail",
    )
    text = "too high,\ntoo narrow"
    scatter_panel.text(1, 0.05, text, ORANGE, side="left", offset=0, bold=True)
    scatter_panel.arrow((0.988, 0.04), (0.988, 0.022), ORANGE)
    return Figure(interval_panel, scatter_panel)


def _compute_wilson_interval(proportion: float, n: int) -> tuple[float, float]:
    k = Z_95**2 / n
    half_width = math.sqrt(k * proportion * (1 - proportion) + k**2 / 4)
    return max(proportion + k / 2 - half_width, 0) / (1 + k), (
        proportion + k / 2 + half_width
    ) / (1 + k)


def draw_wilson_interval() -> Slider:
    """Draw the Wilson interval as the inversion of the score test's acceptance region."""
    rates = (1 - np.cos(np.linspace(0, np.pi, 61))) / 2  # denser near 0 and 1

    def draw_frame(observed_tpr: float, n: int) -> Figure:
        panel = Panel(
            "A band around the diagonal. A horizontal line at the observed TPR crosses "
            "it, and the part inside is the Wilson interval",
            Axis(0, 1.05, "True TPR"),  # keeps the handle's touch target in the panel
            Axis(-0.05, 1.05, "Observed TPR", ticks=(0, 0.5, 1)),
            size=(NORMAL, 340),
        )
        half_width = Z_95 * np.sqrt(rates * (1 - rates) / n)
        bounds = np.clip([rates - half_width, rates + half_width], 0, 1)
        panel.band(
            rates, bounds[0], bounds[1], GREY, opacity=0.25, name="acceptance region"
        )
        low, high = _compute_wilson_interval(observed_tpr, n)
        panel.rule(y=observed_tpr, width=1)
        panel.line([low, high], observed_tpr, PURPLE, width=5, name="Wilson")
        for bound in low, high:
            panel.line(bound, [-0.05, observed_tpr], PURPLE, dash="dotted", width=1.5)
        panel.handle(observed_tpr, observed_tpr, PURPLE, along="y", radius=7)
        margin = Z_95 * math.sqrt(observed_tpr * (1 - observed_tpr) / n)
        readout = (
            f"{observed_tpr * n:.0f} of {n} detected. Wilson: {low:.2f} to {high:.2f}. "
            f"Wald: {max(observed_tpr - margin, 0):.2f} "
            f"to {min(observed_tpr + margin, 1):.2f}."
        )
        return Figure(panel, readout=readout)

    return Slider(
        draw_frame,
        Control("Observed TPR", [k / 10 for k in range(11)], start=1.0, text="{:.1f}"),
        Control("Positives", (10, 20, 50, 100, 200), start=10),
    )


def draw_logit_interval(roc: ROC) -> Figure:
    """Draw a symmetric interval of log-odds, and its asymmetric back-transform."""
    logit_auc = math.log(roc.auc / (1 - roc.auc))
    margin = Z_95 * math.sqrt(roc.auc_variance) / (roc.auc * (1 - roc.auc))
    logits = logit_auc + margin * np.array([-1, 0, 1])
    aucs, x = 1 / (1 + np.exp(-logits)), np.linspace(-3, 4, 71)
    panel = Panel(
        "An S-shaped curve turns equal steps of log-odds into unequal steps of AUC",
        Axis(-3, 4, "Log-odds of the AUC", grid=False),
        Axis(0, 1.05, "AUC", ticks=(0, 0.5, 1)),
    )
    panel.line(x, 1 / (1 + np.exp(-x)), name="curve")
    for logit, auc in zip(logits, aucs):
        path = [logit, logit, -3], [0, auc, auc]
        panel.line(*path, PURPLE, dash="dotted", width=1.5)
        text = f"{logit:.2f}".replace("-", "−")
        panel.text(logit, 0, text, PURPLE, side="above right", offset=6)
        panel.text(-3, auc, f"{auc:.2f}", PURPLE, side="below right", offset=6)
    for xs, ys, name in ((logits, 0, "log-odds"), (-3, aucs, "AUC")):
        panel.line(xs, ys, PURPLE, width=6, name=name)
        panel.dots(xs, ys, PURPLE, radius=4)
    return Figure(panel)


def draw_published_intervals(*, rng: int) -> Slider:
    """Draw the Wald and published logit intervals of the same studies."""
    return _draw_wald_comparison("logit", rng)


def draw_wald_and_logit_intervals(*, rng: int) -> Slider:
    """Draw the Wald and default (`method="logit"`) intervals of the same studies."""
    return _draw_wald_comparison("default", rng)


def _draw_wald_comparison(method: str, rng: int) -> Slider:
    """Draw the Wald interval beside `INTERVAL_METHODS[method]`, at each true AUC."""

    def draw_frame(true_auc: float, class_size: int) -> Figure:
        studies = sorted(
            simulate_binormal_studies(true_auc, class_size, STUDIES_PER_PANEL, rng),
            key=lambda roc: roc.auc,
        )
        (wald_panel, wald_covered), (other_panel, other_covered) = (
            _build_coverage_panel(
                studies,
                true_auc,
                INTERVAL_METHODS[name],
                min_auc=0.45,
                title=name.capitalize(),
            )
            for name in ("Wald", method)
        )
        for panel in wald_panel, other_panel:
            panel.handle(true_auc, 1.07 * STUDIES_PER_PANEL, GREEN, along="x", radius=8)
        readout = (
            f"Of {STUDIES_PER_PANEL} studies, the Wald interval covers in {wald_covered}, "
            f"and the {method} interval in {other_covered}."
        )
        return Figure(wald_panel, other_panel, readout=readout)

    return Slider(
        draw_frame,
        Control("True AUC", TRUE_AUCS, start=0.95, text="{:.2f}"),
        Control("Cases per class", (10, 20, 100), start=20),
    )


def simulate_coverage(
    true_aucs: Sequence[float],
    class_sizes: Sequence[tuple[int, int]],
    *,
    study_count: int,
    rng: int,
) -> dict[str, dict[str, list[float]]]:
    """Return binormal coverage by design, method and true AUC, for `draw_coverage`.

    Each item of `class_sizes` is (n_positive, n_negative).
    """
    generator = np.random.default_rng(rng)
    designs = {}
    for sizes in class_sizes:
        coverages: dict[str, list[float]] = {name: [] for name in INTERVAL_METHODS}
        for true_auc in true_aucs:
            separation = compute_separation(true_auc)
            studies = [
                ROC(*datasets.two_normals(*sizes, separation=separation, rng=generator))
                for _ in range(study_count)
            ]
            for name, compute_interval in INTERVAL_METHODS.items():
                covered_count = sum(true_auc in compute_interval(s) for s in studies)
                coverages[name].append(covered_count / study_count)
        designs[f"{sizes[0]} positives, {sizes[1]} negatives"] = coverages
    return designs


def draw_coverage(
    true_aucs: Sequence[float], designs: Mapping[str, Mapping[str, Sequence[float]]]
) -> Figure:
    """Draw each method's coverage against the true AUC, one panel per study design."""
    panels = []
    min_coverage = min(min(c) for design in designs.values() for c in design.values())
    for title, methods in designs.items():
        panel = Panel(
            f"Coverage against true AUC for {' and '.join(methods)}, with {title}",
            Axis.over(true_aucs, "True AUC"),
            Axis(min(0.78, min_coverage - 0.02), 1.01, "Coverage", percent=True),
            title=title,
            phone=(NORMAL, 250),
        )
        panel.rule(y=0.95, color=GREY, dash="solid", width=1.5, name="nominal level")
        entries = []
        for (color, dash), (name, coverages) in zip(MODELS, methods.items()):
            line = panel.line(true_aucs, coverages, color, dash=dash, name=name)
            panel.dots(true_aucs, coverages, color, radius=4)
            entries.append((line, name))
        panel.key(entries, corner="bottom left")
        panels.append(panel)
    return Figure(*panels)
