"""Static and interactive figures, which display as a notebook cell's last line."""

from collections.abc import Callable
from itertools import product
from typing import Any

from rocauc.plot.svg._controls import Control
from rocauc.plot.svg._html import render_html
from rocauc.plot.svg._marks import Handle
from rocauc.plot.svg._panel import Panel
from rocauc.plot.svg._standalone import combine_svgs, render_svg


class Figure:
    """A row of panels that wraps on a phone, above an optional `readout` line."""

    def __init__(self, *panels: Panel, readout: str = "") -> None:
        if not panels:
            raise ValueError("`panels` must hold at least one Panel; got none.")
        self.panels, self.readout = panels, readout

    @property
    def alt(self) -> str:
        return ". ".join(panel.alt for panel in self.panels)

    def to_svg(self) -> str:
        """Return the panels as one standalone SVG document, in the light theme."""
        return combine_svgs([render_svg(panel) for panel in self.panels], self.alt)

    def to_html(self) -> str:
        """Return a self-contained HTML fragment."""
        return render_html([(self.readout, self.panels)], (), 0)

    def __repr__(self) -> str:
        return f"<Figure: {self.alt}>"

    def _repr_html_(self) -> str:
        return self.to_html()


class Slider:
    """An interactive figure. `draw_frame` takes one value per control and returns a Figure.

    Every frame is drawn at construction, so the page only selects one. `frames` lists
    them in the order of `itertools.product`, and `settings` lists their values.
    """

    def __init__(self, draw_frame: Callable[..., Figure], *controls: Control) -> None:
        if not controls:
            raise ValueError("`controls` must hold at least one Control; got none.")
        self.controls = controls
        self.settings = list(product(*(control.values for control in controls)))
        self.frames = [draw_frame(*values) for values in self.settings]
        self.start_index = self._get_frame_index(
            [control.start_index for control in controls]
        )
        self._check_frames()

    def at(self, *values: Any) -> Figure:
        """Return the frame for `values`, one per control, as a static figure."""
        indices = [
            control.get_index(value)
            for control, value in zip(self.controls, values, strict=True)
        ]
        return self.frames[self._get_frame_index(indices)]

    def to_html(self) -> str:
        """Return a self-contained HTML fragment that holds every frame."""
        frames = [(frame.readout, frame.panels) for frame in self.frames]
        return render_html(frames, self.controls, self.start_index)

    def __repr__(self) -> str:
        return f"<Slider: {self.frames[self.start_index].readout}>"

    def _repr_html_(self) -> str:
        return self.to_html()

    def _get_frame_index(self, indices: list[int]) -> int:
        frame_index = 0
        for control, index in zip(self.controls, indices):
            frame_index = frame_index * len(control.values) + index
        return frame_index

    def _check_frames(self) -> None:
        expected_handles = _list_handle_controls(self.frames[0])
        control_indices = {
            index
            for panel in expected_handles
            for controls in panel
            for index in controls
        }
        if not control_indices <= set(range(len(self.controls))):
            raise ValueError(
                f"A handle's `control` must be an index below {len(self.controls)}; "
                f"got {sorted(control_indices)}."
            )
        for values, frame in zip(self.settings, self.frames):
            if not frame.readout:
                raise ValueError(f"The frame at {values} has no `readout`; pass one.")
            if _list_handle_controls(frame) != expected_handles:
                raise ValueError(
                    "Every frame must have the same panels and handles; "
                    f"the frame at {values} differs from the first."
                )


def _list_handle_controls(frame: Figure) -> list[list[tuple[int, ...]]]:
    """Return the control indices of each handle, by panel."""
    return [
        [mark.controls for mark in panel.marks if isinstance(mark, Handle)]
        for panel in frame.panels
    ]
