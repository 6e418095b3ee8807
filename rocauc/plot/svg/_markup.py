"""SVG serialization. Every attribute value and all text is escaped here."""

from collections.abc import Iterable
from html import escape

from rocauc.plot.svg._theme import BACKGROUND

FONT_SIZE, SMALL_FONT_SIZE = 14, 13  # at least 12 px after scaling on a phone
LINE_HEIGHT = 1.25
FONT_FAMILY = "Helvetica,Arial,sans-serif"  # estimate_text_width assumes these

Point = tuple[float, float]


def format_pixels(pixels: float) -> str:
    return f"{round(pixels, 1) + 0.0:g}"


def render_element(
    tag: str, content: str = "", **attributes: str | float | None
) -> str:
    """Return an element with the markup `content`.

    In attribute names, "_" becomes "-". Attributes that are None are omitted.
    """
    serialized = "".join(
        f" {name.strip('_').replace('_', '-')}='{escape(_format_attribute(value))}'"
        for name, value in attributes.items()
        if value is not None
    )
    return (
        f"<{tag}{serialized}>{content}</{tag}>" if content else f"<{tag}{serialized}/>"
    )


def _format_attribute(value: str | float) -> str:
    return value if isinstance(value, str) else f"{round(value, 2) + 0.0:g}"


def format_path(points: Iterable[Point]) -> str:
    coordinates = [f"{format_pixels(x)} {format_pixels(y)}" for x, y in points]
    distinct = [
        current
        for current, previous in zip(coordinates, ["", *coordinates])
        if current != previous
    ]
    return "M" + " ".join(distinct) if distinct else ""


def render_text(
    x: float,
    y: float,
    text: str,
    color: str,
    size: float = FONT_SIZE,
    *,
    anchor: str | None = None,
    bold: bool = False,
    halo: bool = False,
    vertical: bool = False,
) -> str:
    """Return one line of text, vertically centred on `y`. `vertical` rotates it by 90°."""
    if vertical:
        x, y = -y, x
    outline = {"stroke": BACKGROUND, "stroke_width": "3", "paint_order": "stroke"}
    return render_element(
        "text",
        escape(text),
        x=format_pixels(x),
        y=format_pixels(y + 0.35 * size),
        fill=color,
        font_size=None if size == FONT_SIZE else size,
        text_anchor=anchor,
        font_weight="bold" if bold else None,
        transform="rotate(-90)" if vertical else None,
        **(outline if halo else {}),
    )


def estimate_text_width(
    text: str, size: float = FONT_SIZE, *, bold: bool = False
) -> float:
    """Return a slight overestimate of the width of `text`, in pixels."""
    return sum(map(_estimate_character_width, text)) * size * (1.08 if bold else 1)


def _estimate_character_width(character: str) -> float:
    if character in " .,:;!'/()-fijlrtI":
        return 0.31
    if character in "mwMW%" or (ord(character) >= 0x2190 and character not in "−≈≤≥"):
        return 1
    return 0.72 if character.isupper() else 0.57
