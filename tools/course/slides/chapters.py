"""What a deck takes from the book: a chapter's global variables, and its figures."""

import ast
import builtins
import symtable
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

import rocauc
from rocauc.plot import svg
from tools.common.cells import get_tag, is_code
from tools.common.execution import enter_temporary_directory, execute_source
from tools.common.figure_frames import FigureFrames, iter_numbered_figures
from tools.common.notebooks import BOOK_NOTEBOOKS, get_outputs, read_notebook


class Book:
    """The current chapters. `tools.course.migration` subclasses it for an old release."""

    def __init__(self) -> None:
        self.chapters: dict[int, Chapter | None] = {}
        self.figure_html: dict[str, str] = {}  # by figure number
        self.builtins = vars(builtins)

    def get_chapter(self, number: str) -> "Chapter":
        if number.isdecimal() and int(number) not in self.chapters:
            self.chapters[int(number)] = self.load_chapter(int(number))
        if not number.isdecimal() or (chapter := self.chapters[int(number)]) is None:
            raise ValueError(f"The book has no chapter {number}.")
        return chapter

    def load_chapter(self, number: int) -> "Chapter | None":
        paths = [
            path for path in BOOK_NOTEBOOKS if path.name.startswith(f"{number:02}-")
        ]
        if not paths:
            return None
        cells = read_notebook(paths[0]).cells
        function_names = {}
        for figure_number, cell in iter_numbered_figures(cells):
            function_names[figure_number] = extract_function_name(cell.source)
            self.figure_html[figure_number] = "".join(get_outputs(cell, "text/html"))
        sources = [
            cell.source
            for cell in cells
            if is_code(cell) and get_tag(cell) != "exercise"
        ]
        return Chapter(self, sources, function_names)

    def load_figure(self, number: str, reference: str) -> tuple[str, str]:
        """Return the HTML of figure `number`, and the number to print on the slide.

        `reference` is the number or function name by which the deck asked for it.
        """
        return self.figure_html[number], number

    def list_setting_aliases(
        self, number: str, frames: FigureFrames
    ) -> list[Sequence[str]]:
        """Return other control texts that select each frame of figure `number`, if any."""
        return []

    def create_globals(self) -> dict[str, Any]:
        """Return the names that a deck has without a ``Chapter:`` line."""
        return {
            "np": np,
            "rocauc": rocauc,
            "ROC": rocauc.ROC,
            "datasets": rocauc.datasets,
        }

    def translate_source(self, source: str) -> str:
        """Return the Python code to run for a deck's or a chapter's `source`."""
        return source


class Chapter(dict[str, Any]):
    """A chapter's globals. A cell runs on the first lookup of a name that it binds.

    That is sound because a name that cells share is bound in one cell only.
    """

    def __init__(
        self, book: Book, sources: list[str], function_names: dict[str, str]
    ) -> None:
        super().__init__(__name__="__main__", __builtins__=book.builtins)
        self.book = book
        self.function_names = function_names  # by figure number
        self.binding_sources: dict[str, list[str]] = defaultdict(list)
        for source in sources:
            for symbol in symtable.symtable(source, "<cell>", "exec").get_symbols():
                if symbol.is_assigned() or symbol.is_imported():
                    self.binding_sources[symbol.get_name()].append(source)

    def __missing__(self, name: str) -> Any:
        if name not in self.binding_sources:
            raise KeyError(name)
        source = self.binding_sources.pop(name)[0]
        with enter_temporary_directory():
            execute_source(self.book.translate_source(source), self)
        return self[name]

    def find_figures(self, reference: str) -> list[str]:
        """List the figures whose number or function name is `reference`."""
        return [
            number
            for number, function_name in self.function_names.items()
            if reference in (number, function_name)
        ]


class DeckNamespace(dict[str, Any]):
    """A deck's globals, which fall back to those of a chapter."""

    def __init__(self, book: Book, chapter_number: str | None = None) -> None:
        super().__init__(book.create_globals(), __builtins__=book.builtins)
        self.book, self.chapter_number = book, chapter_number
        self.chapter = (
            Chapter(book, [], {})
            if chapter_number is None
            else book.get_chapter(chapter_number)
        )

    def __missing__(self, name: str) -> Any:
        if len(self.chapter.binding_sources.get(name, ())) > 1:
            raise NameError(
                f"Chapter {self.chapter_number} sets {name} more than once. "
                "Set it yourself, in a 'python hidden' block."
            )
        return self.chapter[name]

    def evaluate(self, expression: str) -> Any:
        return eval(self.book.translate_source(expression.strip()), self)

    def execute(self, source: str) -> str:
        """Run `source` as a notebook cell, and return its text output."""
        return execute_source(self.book.translate_source(source), self).text

    def find_figure(self, reference: str) -> str:
        """Return the number of the figure whose number or function name is `reference`."""
        chapter = self.chapter
        if reference[0].isdigit():
            chapter = self.book.get_chapter(reference.partition(".")[0])
        if len(numbers := chapter.find_figures(reference)) != 1:
            choices = ", ".join(
                f"{number} ({name})" for number, name in chapter.function_names.items()
            )
            raise ValueError(
                f"{reference} does not name one figure. "
                + (f"The chapter has {choices}." if choices else "Give its number.")
            )
        return numbers[0]


CURRENT_BOOK = Book()


def extract_function_name(source: str) -> str:
    """Return the unqualified name of the function that the last statement calls."""
    return ast.unparse(ast.parse(source).body[-1]).partition("(")[0].rpartition(".")[2]


def render_figure(figure: object) -> str:
    """Return the HTML of `figure`, or "" if it is not from rocauc.plot.svg."""
    return figure.to_html() if isinstance(figure, svg.Figure | svg.Slider) else ""
