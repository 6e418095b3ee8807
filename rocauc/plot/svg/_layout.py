"""The position of a panel's plotting area, and its grid, ticks and titles."""

from dataclasses import dataclass
from functools import lru_cache

from rocauc.plot._style import FOREGROUND, GREY
from rocauc.plot.svg._axis import Axis, Ticks
from rocauc.plot.svg._markup import (
    SMALL_FONT_SIZE,
    Point,
    estimate_text_width,
    format_path,
    render_element,
    render_text,
)
from rocauc.plot.svg._theme import GRID

HALF, NORMAL, WIDE = 160, 320, 640  # a row is NORMAL on a phone, and WIDE elsewhere
PANEL_MARGIN = 12  # pixels for a dot or a handle on the border of the plotting area
LABEL_HEIGHT = 19  # pixels for one line of tick labels or an axis label
TITLE_HEIGHT = LABEL_HEIGHT + 2

Size = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Layout:
    """The transform from data coordinates to the pixels of a panel of one size."""

    x: Axis
    y: Axis
    size: Size
    left: float
    top: float
    width: float
    height: float

    def to_pixels(self, x: float, y: float) -> Point:
        return (
            self.left + self.width * self.x.normalize(x),
            self.top + self.height * (1 - self.y.normalize(y)),
        )

    def contains(self, x: float, y: float) -> bool:
        return self.x.contains(x) and self.y.contains(y)

    def clip(self, markup: str) -> str:
        # A nested <svg> clips without an id, and ids would collide between figures.
        x, y, width, height = (
            self.left - 1,
            self.top - 1,
            self.width + 2,
            self.height + 2,
        )
        view_box = f"{x:g} {y:g} {width:g} {height:g}"
        return render_element(
            "svg", markup, x=x, y=y, width=width, height=height, viewBox=view_box
        )

    def clamp_center(self, center: float, width: float) -> float:
        """Shift the `center` of text of this `width` just enough to fit in the panel."""
        return max(min(center, self.size[0] - width / 2 - 1), width / 2 + 1)


@lru_cache(maxsize=256)
def compute_layout(
    x: Axis, y: Axis, title: str, size: Size, square: bool
) -> tuple[Layout, str]:
    """Return the layout, and the markup of the grid, tick labels and titles."""
    top = PANEL_MARGIN + TITLE_HEIGHT * bool(title)
    bottom = max(
        LABEL_HEIGHT * (x.ticks != ()) + LABEL_HEIGHT * bool(x.label) + 8, PANEL_MARGIN
    )
    height = size[1] - top - bottom
    y_ticks = y.compute_ticks(height, lambda _: 30)
    tick_label_width = max(
        (estimate_text_width(label, SMALL_FONT_SIZE) + 8 for _, label in y_ticks),
        default=0,
    )
    left = max(
        round(tick_label_width) + (LABEL_HEIGHT + 4) * bool(y.label) + 2, PANEL_MARGIN
    )
    width = size[0] - left - PANEL_MARGIN
    if min(width, height) <= 0:
        raise ValueError(f"`size` is too small for the axes and labels; got {size}.")
    if square:
        side = min(width, height)
        left, width, height = left + (width - side) // 2, side, side
    x_ticks = x.compute_ticks(
        width, lambda label: max(estimate_text_width(label) + 14, 36)
    )
    y_ticks = y.compute_ticks(height, lambda _: 36 if square else 30)
    layout = Layout(x, y, size, left, top, width, height)
    return layout, (
        _render_grid(layout, x_ticks, y_ticks)
        + _render_tick_labels(layout, x_ticks, y_ticks)
        + _render_titles(layout, title, tick_label_width)
    )


def _render_grid(layout: Layout, x_ticks: Ticks, y_ticks: Ticks) -> str:
    x, y, to_pixels = layout.x, layout.y, layout.to_pixels
    lines = [
        (to_pixels(tick, y.low), to_pixels(tick, y.high))
        for tick, _ in x_ticks
        if x.grid
    ]
    lines += [
        (to_pixels(x.low, tick), to_pixels(x.high, tick))
        for tick, _ in y_ticks
        if y.grid
    ]
    grid = (
        render_element("path", d="".join(map(format_path, lines)), stroke=GRID)
        if lines
        else ""
    )
    if x_ticks and x.grid:
        baseline = format_path([to_pixels(x.low, y.low), to_pixels(x.high, y.low)])
        grid += render_element("path", d=baseline, stroke=GREY)
    return grid


def _render_tick_labels(layout: Layout, x_ticks: Ticks, y_ticks: Ticks) -> str:
    x, y, markup = layout.x, layout.y, ""
    for tick, label in x_ticks:
        pixel_x, axis_y = layout.to_pixels(tick, y.low)
        pixel_x = layout.clamp_center(
            pixel_x, estimate_text_width(label, SMALL_FONT_SIZE)
        )
        markup += render_text(pixel_x, axis_y + 15, label, x.color, SMALL_FONT_SIZE)
    for tick, label in y_ticks:
        axis_x, pixel_y = layout.to_pixels(x.low, tick)
        markup += render_text(
            axis_x - 7, pixel_y, label, y.color, SMALL_FONT_SIZE, anchor="end"
        )
    return markup


def _render_titles(layout: Layout, title: str, tick_label_width: float) -> str:
    def render_centered(text: str, y: float, bold: bool = False) -> str:
        width = estimate_text_width(text, bold=bold)
        x = layout.clamp_center(layout.left + layout.width / 2, width)
        return render_text(x, y, text, FOREGROUND, bold=bold) if text else ""

    x_label_y = layout.top + layout.height + LABEL_HEIGHT * (layout.x.ticks != ()) + 15
    markup = render_centered(title, 13, bold=True) + render_centered(
        layout.x.label, x_label_y
    )
    if layout.y.label:
        x, y = layout.left - tick_label_width - 14, layout.top + layout.height / 2
        markup += render_text(x, y, layout.y.label, FOREGROUND, vertical=True)
    return markup
