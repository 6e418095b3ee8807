"""Colours, line styles and labels for all plots. The palette is colour-blind safe."""

from typing import Literal

POSITIVE = "#d1402a"
NEGATIVE = "#1f6fb4"
FOREGROUND = "#222222"
GREY = "#767676"
GREEN = "#00855f"
ORANGE = "#c77c00"
PURPLE = "#7b4fa3"
PINK = "#c2459b"
TEAL = "#0b93ad"
BROWN = "#8a5a2b"
OLIVE = "#7d8a00"

Dash = Literal[
    "solid",
    "dashed",
    "dashdot",
    "dotted",
    "shortdash",
    "longdash",
    "dashdotdot",
    "sparsedot",
]

# Alternating dash and gap lengths, in line widths. Matplotlib and SVG both use these.
DASH_PATTERNS: dict[Dash, tuple[float, ...]] = {
    "solid": (),
    "dashed": (3.4, 1),
    "dashdot": (4.6, 1, 1.4, 1),
    "dotted": (1.4, 1),
    "shortdash": (2.4, 2.4),
    "longdash": (9, 2),
    "dashdotdot": (4.6, 1, 1.4, 1, 1.4, 1),
    "sparsedot": (1.4, 3),
}

# Models differ in dash as well as colour, and avoid the two classes' red and blue.
MODELS: tuple[tuple[str, Dash], ...] = (
    (FOREGROUND, "solid"),
    (ORANGE, "dashed"),
    (PURPLE, "dashdot"),
    (GREEN, "dotted"),
    (PINK, "shortdash"),
    (TEAL, "longdash"),
    (BROWN, "dashdotdot"),
    (OLIVE, "sparsedot"),
)

FPR_LABEL = "False positive rate (FPR)"
TPR_LABEL = "True positive rate (TPR)"
