"""Keep a solution's figure collapsed, even when every cell is run."""

from dataclasses import dataclass
from typing import Protocol


class HTMLRenderable(Protocol):
    def _repr_html_(self) -> str: ...


@dataclass(frozen=True, repr=False)
class CollapsedFigure:
    figure: HTMLRenderable

    def __repr__(self) -> str:
        return "<Solution, drawn>"

    def _repr_html_(self) -> str:
        summary = "<summary>Solution, drawn</summary>"
        html = self.figure._repr_html_()
        return f'<details class="fold solution">{summary}{html}</details>'


def folded(figure: HTMLRenderable) -> CollapsedFigure:
    """Wrap `figure` in a ``<details>`` element that the reader must expand.

    Parameters
    ----------
    figure : object
        A figure with a ``_repr_html_`` method, such as one from ``rocauc.figures``.

    Returns
    -------
    object
        A wrapper that a notebook displays as the collapsed element.

    Examples
    --------
    >>> from rocauc.exercises import folded
    >>> from rocauc.plot import svg
    >>> folded(svg.Figure(svg.roc_square("An empty ROC plot")))
    <Solution, drawn>
    """
    return CollapsedFigure(figure)
