"""Render figures for print. An interactive figure becomes a row of key frames."""

from dataclasses import replace
from html import escape

from bs4 import BeautifulSoup
from bs4.element import PreformattedString

from tools.common.figure_frames import FigureFrames

INTERACTIVE_FIGURE_NOTE = (
    "This figure moves in the web edition. Where the text says to drag or step, "
    "compare these frames."
)


def replace_figures_with_frames(soup: BeautifulSoup) -> None:
    for element in soup("div", class_="rocauc-figure"):
        script = element.find("script", type="application/json")
        if (figure := FigureFrames.from_html(str(script))) is None:
            raise ValueError("A figure has no frame data. Run `make refresh`.")
        html = (
            _render_frame_row(figure) if figure.controls else _render_frame(figure, 0)
        )
        # Insert unparsed text: an HTML parser would lowercase SVG names like viewBox.
        element.replace_with(
            PreformattedString(f'<div class="svg-figure">{html}</div>')
        )


def _render_frame_row(figure: FigureFrames) -> str:
    # In the phone layout, three frames fit side by side.
    phone_figure = replace(
        figure, frames=[[readout, panels] for readout, _, panels in figure.frames]
    )
    frame_indices = figure.select_key_frames()
    # One control gives a sequence. With two, each frame differs from the first in one.
    if len(figure.controls) == 1:
        frame_indices.sort()
    frames = []
    for index in frame_indices:
        suffix = " (the start)" if index == figure.start else ""
        label = figure.format_setting(index) + suffix
        frames.append(_render_frame(phone_figure, index, label))
    return (
        f'<p class="frame-note">{INTERACTIVE_FIGURE_NOTE}</p>'
        f'<div class="frame-row">{"".join(frames)}</div>'
    )


def _render_frame(figure: FigureFrames, frame_index: int, label: str = "") -> str:
    return (
        f'<div class="frame"><b>{escape(label)}</b>'
        f'<div class="panels">{"".join(figure.render_panels(frame_index))}</div>'
        f"<p>{escape(figure.get_readout(frame_index))}</p></div>"
    )
