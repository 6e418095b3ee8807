"""A figure as HTML that needs no network and no kernel.

The initial frame is a row of images, which is what an untrusted notebook shows. Where
scripts run, figure.js replaces them with inline SVG that follows the theme and width.
"""

import json
import re
from collections.abc import Sequence
from functools import cache
from html import escape
from importlib.resources import files

from rocauc.plot.svg._controls import Control
from rocauc.plot.svg._fragments import FragmentStore
from rocauc.plot.svg._layout import NORMAL, WIDE, Size
from rocauc.plot.svg._panel import Panel
from rocauc.plot.svg._standalone import render_img, wrap_rows
from rocauc.plot.svg._theme import build_theme_css

PHONE_HEIGHT = 640
CONTROL_HEIGHT, READOUT_HEIGHT = 44, 84  # as in figure.css, including margins


Frame = tuple[str, Sequence[Panel]]


def render_html(
    frames: Sequence[Frame], controls: Sequence[Control], start_index: int
) -> str:
    store, stored_frames = FragmentStore(), []
    for readout, panels in frames:
        sizes = [panel.size for panel in panels], _compute_phone_sizes(panels, controls)
        stored_frames.append(
            [
                readout,
                *(
                    list(map(store.intern_panel, panels, layout_sizes))
                    for layout_sizes in sizes
                ),
            ]
        )
    payload = {
        "store": list(store.indices),
        "frames": stored_frames,
        "start": start_index,
        "controls": [control.to_dict() for control in controls],
        "rows": [WIDE, NORMAL],
    }
    payload_json = json.dumps(payload, ensure_ascii=False, separators=(",", ":"))
    # Text in the payload must not close its <script> element.
    payload_json = payload_json.replace("</", "<\\/").replace("<!", "\\u003c!")
    readout, panels = frames[start_index]
    aria_live = ' aria-live="polite"' if controls else ""
    return (
        # MathJax would parse text between two $ as a formula.
        f'<div class="rocauc-figure{" rocauc-slider" * bool(controls)} mathjax_ignore">'
        f"<style>{build_theme_css()}{_load_minified('figure.css')}</style>"
        f'<div class="rocauc-panels">{"".join(map(render_img, panels))}</div>'
        + (
            f'<p class="rocauc-readout"{aria_live}>{escape(readout)}</p>'
            if readout
            else ""
        )
        + f'<script type="application/json">{payload_json}</script>'
        f"<script>{_load_minified('figure.js')}</script></div>"
    )


def _compute_phone_sizes(
    panels: Sequence[Panel], controls: Sequence[Control]
) -> list[Size]:
    """Return the panels' phone sizes, capped so an interactive figure fits one screen."""
    sizes = [
        panel.phone or (min(panel.size[0], NORMAL), panel.size[1]) for panel in panels
    ]
    if not controls:
        return sizes
    input_count = sum(control.has_range_input for control in controls)
    available_height = PHONE_HEIGHT - READOUT_HEIGHT - CONTROL_HEIGHT * input_count
    row_heights = [max(height for _, height in row) for row in wrap_rows(sizes, NORMAL)]
    max_height = max(row_heights)
    while (
        sum(min(row, max_height) for row in row_heights) > available_height
        and max_height > 0
    ):
        max_height -= 1
    return [(width, min(height, max_height)) for width, height in sizes]


@cache
def _load_minified(name: str) -> str:
    """Return the package file `name` without indentation or whole-line comments."""
    text = files("rocauc.plot.svg").joinpath(name).read_text(encoding="utf-8")
    return re.sub(r"(?m)^\s*(//.*|/\*.*\*/)?\n?", "", text).replace("\n", " ")
