"""The marks of a panel. Each stores data coordinates, and renders at any size."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Literal

import numpy as np

from rocauc._types import FloatArray
from rocauc.plot._style import Dash
from rocauc.plot.svg._beeswarm import compute_beeswarm
from rocauc.plot.svg._layout import Layout
from rocauc.plot.svg._mark_styles import DASHES, LINE_WIDTH, Shape
from rocauc.plot.svg._markers import render_markers
from rocauc.plot.svg._markup import (
    LINE_HEIGHT,
    SMALL_FONT_SIZE,
    Point,
    estimate_text_width,
    format_path,
    render_element,
    render_text,
)
from rocauc.plot.svg._simplify import simplify_path
from rocauc.plot.svg._theme import BACKGROUND

Along = Literal["x", "y", "xy"]
SIDES = {"left": (-1, 0), "right": (1, 0), "above": (0, -1), "below": (0, 1)}


@dataclass(frozen=True)
class Mark(ABC):
    points: tuple[Point, ...]
    color: str
    name: str

    @property
    def xy(self) -> FloatArray:
        """The points in data coordinates, with shape (n_points, 2)."""
        return np.array(self.points, dtype=float).reshape(-1, 2)

    @abstractmethod
    def to_svg(self, layout: Layout) -> str: ...

    def _to_pixels(self, layout: Layout) -> list[Point]:
        return [layout.to_pixels(*point) for point in self.points]

    def _render_path(
        self, layout: Layout, suffix: str = "", **attributes: str | float | None
    ) -> str:
        d, is_inside = _build_path_data(self.points, layout, suffix)
        markup = render_element("path", "", d=d, **attributes)
        return markup if is_inside else layout.clip(markup)


@lru_cache(maxsize=16)  # a curve is rendered three times: static, desktop and phone
def _build_path_data(
    points: tuple[Point, ...], layout: Layout, suffix: str
) -> tuple[str, bool]:
    """Return path data, broken at NaN, and whether all `points` are inside the axes."""
    pixels = (layout.to_pixels(*point) for point in points)
    runs = groupby(pixels, lambda point: math.isnan(sum(point)))
    d = "".join(
        format_path(simplify_path([*run])) + suffix
        for is_nan, run in runs
        if not is_nan
    )
    xy = np.array(points).reshape(-1, 2)
    corners = [xy.min(axis=0).tolist(), xy.max(axis=0).tolist()] if points else []
    return d, all(layout.contains(*corner) for corner in corners)


@dataclass(frozen=True)
class Line(Mark):
    dash: Dash
    width: float
    opacity: float

    def to_svg(self, layout: Layout) -> str:
        return self._render_path(
            layout,
            stroke=self.color,
            stroke_width=self.width,
            stroke_dasharray=DASHES[self.dash],
            opacity=None if self.opacity == 1 else self.opacity,
        )


@dataclass(frozen=True)
class Polygon(Mark):
    opacity: float
    outline: str | None

    def to_svg(self, layout: Layout) -> str:
        return self._render_path(
            layout, "z", fill=self.color, fill_opacity=self.opacity, stroke=self.outline
        )


@dataclass(frozen=True)
class Arrow(Mark):
    def to_svg(self, layout: Layout) -> str:
        tail, (x, y) = self._to_pixels(layout)
        angle = math.atan2(tail[1] - y, tail[0] - x)
        left_barb, right_barb = (
            (x + 8 * math.cos(angle + offset), y + 8 * math.sin(angle + offset))
            for offset in (-0.45, 0.45)
        )
        d = format_path([tail, (x, y)]) + format_path([left_barb, (x, y), right_barb])
        return render_element("path", d=d, stroke=self.color, stroke_width=1.5)


@dataclass(frozen=True)
class Dots(Mark):
    shape: Shape
    radius: float
    diameter: float | None
    hollow: tuple[bool, ...]
    opacity: float
    swarm_height: float

    def to_svg(self, layout: Layout) -> str:
        x, y, radius = layout.x, layout.y, self.radius
        unit_x = layout.width / abs(x.high - x.low)
        unit_y = layout.height / abs(y.high - y.low)
        if self.diameter is not None:
            radius = self.diameter * min(unit_x, unit_y) / 2
        visible_indices = [
            i for i, point in enumerate(self.points) if layout.contains(*point)
        ]
        pixels = [layout.to_pixels(*self.points[i]) for i in visible_indices]
        if self.swarm_height:
            pixels = compute_beeswarm(
                pixels, 2 * radius + 1, self.swarm_height * unit_y / 2 - radius
            )
        markup = "".join(
            render_markers(centers, self.shape, radius, self.color, hollow=hollow)
            for hollow in (True, False)
            if (
                centers := [
                    pixel
                    for pixel, i in zip(pixels, visible_indices)
                    if self.hollow[i] == hollow
                ]
            )
        )
        if self.opacity == 1:
            return markup
        return render_element("g", markup, opacity=self.opacity)


@dataclass(frozen=True)
class Text(Mark):
    text: str
    side: str
    offset: float
    size: float
    bold: bool
    halo: bool

    def to_svg(self, layout: Layout) -> str:
        ((x, y),) = self._to_pixels(layout)
        sign_x, sign_y = map(
            sum, zip((0, 0), *map(SIDES.__getitem__, self.side.split()))
        )
        offset = self.offset * (0.7 if sign_x and sign_y else 1)
        lines, line_height = self.text.split("\n"), LINE_HEIGHT * self.size
        width = max(
            estimate_text_width(line, self.size, bold=self.bold) for line in lines
        )
        x = (
            layout.clamp_center(x + sign_x * (offset + width / 2), width)
            - sign_x * width / 2
        )
        y += (
            sign_y * (offset + line_height * len(lines) / 2 - 2)
            - line_height * (len(lines) - 1) / 2
        )
        anchor = {-1: "end", 0: None, 1: "start"}[sign_x]
        return "".join(
            render_text(
                x,
                y + row * line_height,
                line,
                self.color,
                self.size,
                anchor=anchor,
                bold=self.bold,
                halo=self.halo,
            )
            for row, line in enumerate(lines)
        )


@dataclass(frozen=True)
class LegendEntry(Mark):
    """A line sample and its label, offset from a point by `row` rows and `shift` pixels."""

    text: str
    dash: Dash
    row: float
    shift: float

    def to_svg(self, layout: Layout) -> str:
        ((x, y),) = self._to_pixels(layout)
        x, y = x + self.shift, y + self.row * (SMALL_FONT_SIZE + 5)
        sample = render_element(
            "path",
            d=format_path([(x - 32, y), (x - 7, y)]),
            stroke=self.color,
            stroke_width=LINE_WIDTH,
            stroke_dasharray=DASHES[self.dash],
        )
        return sample + render_text(
            x, y, self.text, self.color, SMALL_FONT_SIZE, anchor="start", halo=True
        )


@dataclass(frozen=True)
class Handle(Mark):
    """A draggable marker. A drag sets `controls` to the frame with the nearest handle."""

    controls: tuple[int, ...]
    along: Along
    shape: Shape
    radius: float
    symbol: str

    def to_svg(self, layout: Layout) -> str:
        (center,) = self._to_pixels(layout)
        glow = render_markers([center], self.shape, self.radius + 4, self.color)
        if self.symbol:
            icon = render_text(
                *center, self.symbol, BACKGROUND, 1.5 * self.radius, bold=True
            )
        else:
            arrows = {
                "x": "m-2-3l-3 3 3 3m4-6l3 3-3 3",
                "y": "m-3-2l3-3 3 3m-6 4l3 3 3-3",
            }
            ring = "m-3 0a3 3 0 1 0 0-.1"
            d = format_path([center]) + arrows.get(self.along, ring)
            icon = render_element("path", d=d, stroke=BACKGROUND, stroke_width=1.6)
        body = render_markers([center], self.shape, self.radius, self.color)
        glow = render_element("g", glow, opacity=0.2, class_="glow")
        return render_element("g", glow + body + icon, class_="knob")
