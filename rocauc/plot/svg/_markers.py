"""Markers, rendered as one compact path."""

from rocauc.plot.svg._mark_styles import Shape
from rocauc.plot.svg._markup import Point, format_pixels, render_element

SQUARE_HALF_SIDE = 0.89  # of a square with the area of a unit circle


def render_markers(
    centers: list[Point],
    shape: Shape,
    radius: float,
    color: str,
    *,
    hollow: bool = False,
) -> str:
    if hollow or shape not in ("circle", "square"):
        is_stroked = hollow or shape == "cross"
        return render_element(
            "path",
            d=_repeat_outline(
                centers, _format_outline(shape, radius - 0.75 * is_stroked)
            ),
            fill=None if is_stroked else color,
            stroke=color if is_stroked else None,
            stroke_width=1.5 if is_stroked else None,
        )
    # The line cap of a zero-length segment is the shortest markup for a marker.
    # PDF output omits a square cap unless its segment has a nonzero length.
    return render_element(
        "path",
        d=_repeat_outline(centers, "h.1" if shape == "square" else "h0"),
        stroke=color,
        stroke_width=2 * radius * (SQUARE_HALF_SIDE if shape == "square" else 1),
        stroke_linecap="square" if shape == "square" else None,
    )


def _repeat_outline(centers: list[Point], outline: str) -> str:
    return "".join(
        f"M{format_pixels(x)} {format_pixels(y)}{outline}" for x, y in centers
    )


def _format_outline(shape: Shape, radius: float) -> str:
    if shape in ("triangle", "diamond"):
        radius *= 1.25  # to look as large as a circle
    r, d = format_pixels(radius), format_pixels(2 * radius)
    half, side = (
        format_pixels(SQUARE_HALF_SIDE * radius),
        format_pixels(2 * SQUARE_HALF_SIDE * radius),
    )
    return {
        "circle": f"m-{r} 0a{r} {r} 0 1 0 0-.1z",
        "square": f"m-{half}-{half}h{side}v{side}h-{side}z",
        "triangle": f"m0-{r}l{r} {d}h-{d}z",
        "diamond": f"m0-{r}l{r} {r}-{r} {r}-{r}-{r}z",
        "cross": f"m-{r}-{r}l{d} {d}m0-{d}l-{d} {d}",
    }[shape]
