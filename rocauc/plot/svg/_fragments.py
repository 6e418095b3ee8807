"""Deduplication of the markup that the frames of a figure share."""

import re
from collections.abc import Hashable

from rocauc.plot.svg._layout import Layout, Size, compute_layout
from rocauc.plot.svg._marks import Handle, Mark
from rocauc.plot.svg._panel import Panel
from rocauc.plot.svg._standalone import render_start_tag

# The parts of a mark that vary between frames: path data, position and text.
VARIABLE_PARTS = re.compile(r"((?<= [dxy]=')[^']*|(?<=>)[^<]+)")


class FragmentStore:
    """Interns the fragments of a figure, so that each is stored once for all frames."""

    def __init__(self) -> None:
        self.indices: dict[Hashable, int] = {}
        self._mark_indices: dict[tuple[Mark, Layout], int] = {}

    def intern(self, fragment: Hashable) -> int:
        """Return the index of `fragment`, adding it if it is new."""
        return self.indices.setdefault(fragment, len(self.indices))

    def intern_markup(self, markup: str) -> int:
        """Store `markup` as (template index, *substitutions), and return its index."""
        parts = VARIABLE_PARTS.split(markup)
        return self.intern((self.intern(tuple(parts[::2])), *parts[1::2]))

    def intern_panel(self, panel: Panel, size: Size) -> int:
        """Store `panel` as (width, handles index, *markup indices); return its index."""
        layout, background = compute_layout(
            panel.x, panel.y, panel.title, size, panel.square
        )
        handles = tuple(
            (
                *(round(value, 1) for value in layout.to_pixels(*mark.points[0])),
                mark.along,
                mark.controls,
            )
            for mark in panel.marks
            if isinstance(mark, Handle)
        )
        indices = [
            self.intern_markup(render_start_tag(panel.alt, size)),
            self.intern_markup(background),
        ]
        for mark in panel.marks:
            if (index := self._mark_indices.get((mark, layout))) is None:
                index = self._mark_indices[mark, layout] = self.intern_markup(
                    mark.to_svg(layout)
                )
            indices.append(index)
        return self.intern((size[0], self.intern(handles), *indices))
