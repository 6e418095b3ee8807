"""Dash arrays and marker shapes."""

from typing import Literal

from rocauc.plot._style import DASH_PATTERNS, NEGATIVE, Dash

Shape = Literal["circle", "square", "triangle", "diamond", "cross"]

SHAPES: tuple[Shape, ...] = ("circle", "triangle", "square", "diamond")
LINE_WIDTH = 2.5  # the default, in pixels


def _format_dash_array(pattern: tuple[float, ...]) -> str | None:
    """Convert `pattern`, in line widths, to a ``stroke-dasharray`` in pixels.

    Round line caps add one line width to each dash, and take one from each gap.
    """
    lengths = (
        length + (1 if index % 2 else -1) for index, length in enumerate(pattern)
    )
    return " ".join(f"{LINE_WIDTH * length:g}" for length in lengths) or None


DASHES = {dash: _format_dash_array(pattern) for dash, pattern in DASH_PATTERNS.items()}


def get_default_dash(color: str) -> Dash:
    """Return "dashed" for negatives, so that the classes differ without colour."""
    return "dashed" if color == NEGATIVE else "solid"


def get_default_shape(color: str) -> Shape:
    return "square" if color == NEGATIVE else "circle"
