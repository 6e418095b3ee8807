"""Parse a slide's ``Figure:`` line, and render the figure, live or at one frame."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape

from rocauc.plot import svg
from tools.common.figure_frames import FigureFrames
from tools.course.slides.chapters import DeckNamespace, render_figure

FIGURE_PATTERN = re.compile(r"(.+?)(?: panels? (\d(?:, \d)*))?(?: at (.+))?")
MAX_ASPECT_RATIO_BESIDE_TEXT = 1.4


@dataclass(frozen=True)
class SlideFigure:
    """A figure, and the indices of the frames to print. It starts at the first of them."""

    data: FigureFrames
    frame_indices: list[int]
    number: str

    @cached_property
    def size(self) -> tuple[int, int]:
        panels = self.data.render_panels(self.frame_indices[0])
        return _parse_svg_size(svg.combine_svgs(panels, ""))

    @property
    def is_narrow(self) -> bool:
        width, height = self.size
        return width / height <= MAX_ASPECT_RATIO_BESIDE_TEXT

    def render_live(self) -> str:
        start = self.frame_indices[0]
        if not self.data.controls:
            return self.render_frame(start)
        # With rows as wide as the figure, its panels fill their container.
        data = replace(self.data, start=start, rows=[self.size[0], svg.NORMAL])
        payload = json.dumps(vars(data), ensure_ascii=False, separators=(",", ":"))
        payload = payload.replace("<", "\\u003c")
        placeholders = '<img alt="">' * len(data.frames[0][1])
        script = f'<script type="application/json">{payload}</script>'
        return self._render_container(placeholders, start, script)

    def render_frame(self, frame_index: int) -> str:
        panels = "".join(
            '<div class="rocauc-panel" '
            f'style="width:{100 * _parse_svg_size(panel)[0] / self.size[0]}%">'
            f"<div>{panel}</div></div>"
            for panel in self.data.render_panels(frame_index)
        )
        setting = escape(self.data.format_setting(frame_index))
        footer = setting and f'<p class="setting">{setting}</p>'
        return self._render_container(panels, frame_index, footer)

    def _render_container(self, panels: str, frame_index: int, footer: str) -> str:
        width, height = self.size
        if readout := escape(self.data.get_readout(frame_index)):
            # The longest read-out reserves space, so a drag never resizes the panels.
            longest = escape(max((frame[0] for frame in self.data.frames), key=len))
            footer += (
                f'<p class="rocauc-readout" aria-live="polite">{readout}</p>'
                f'<p class="rocauc-readout invisible">{longest}</p>'
            )
        return (
            '<div class="rocauc-figure mathjax_ignore" data-prevent-swipe>'
            f'<div class="rocauc-panels" style="aspect-ratio:{width}/{height}">'
            f"{panels}</div>{footer}</div>"
        )


def parse_figure(text: str, namespace: DeckNamespace) -> SlideFigure:
    """Parse `text`, such as "2.7 panel 2 at 15 | 20", or a call that draws a figure."""
    if not (match := FIGURE_PATTERN.fullmatch(text)):
        raise ValueError("Name a figure, as in 'Figure: 3.2'.")
    reference, panel_numbers, settings = match.groups()
    if "(" in reference:
        number = displayed_number = ""
        html = render_figure(namespace.evaluate(reference))
    else:
        number = namespace.find_figure(reference)
        html, displayed_number = namespace.book.load_figure(number, reference)
    if (data := FigureFrames.from_html(html)) is None:
        raise ValueError(
            f"{reference} is not drawn by rocauc.plot.svg. Save it as an image beside the "
            "deck, and show it with ![what it shows](picture.png)."
        )
    if panel_numbers:
        indices = [int(panel_number) - 1 for panel_number in panel_numbers.split(",")]
        panel_count = len(data.frames[0][1])
        if not set(indices) <= set(range(panel_count)):
            raise ValueError(
                f"This figure's panels are numbered from 1 to {panel_count}."
            )
        data = data.select_panels(indices)
    if not settings:
        return SlideFigure(data, data.select_key_frames(), displayed_number)
    aliases = namespace.book.list_setting_aliases(number, data) if number else []
    frame_indices = [
        _find_frame_index(data, setting.strip(), aliases)
        for setting in settings.split("|")
    ]
    return SlideFigure(data, frame_indices, displayed_number)


def _find_frame_index(
    data: FigureFrames, setting: str, aliases: list[Sequence[str]]
) -> int:
    for index, texts in (*enumerate(data.settings), *enumerate(aliases)):
        if ", ".join(texts).replace("−", "-") == setting.replace("−", "-"):
            return index
    choices = (
        f"{control['label']}: {' | '.join(control['texts'])}"
        for control in data.controls
    )
    raise ValueError(
        f"This figure has no frame at {setting!r}. Give a value for each control, "
        f"with commas between. {'. '.join(choices) or 'It has none'}."
    )


def _parse_svg_size(markup: str) -> tuple[int, int]:
    match = re.match(r"<svg width='(\d+)' height='(\d+)'", markup)
    assert match, "rocauc.plot.svg starts each document with its size"
    return int(match[1]), int(match[2])
