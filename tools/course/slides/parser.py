"""Split the Markdown of one deck into slides, and references to other decks' slides."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tools.course.files import CourseFileError
from tools.course.markdown import remove_comments
from tools.course.slides.chapters import Book, DeckNamespace
from tools.course.slides.slide import FENCE, Slide, SourceLine, parse_slide

CHAPTER_PATTERN = re.compile(r"(?i) *Chapter *: *(.*)")
REUSE_PATTERN = re.compile(r"(?i)Reuse *: *(.*)")
REFERENCE_PATTERN = re.compile(r"- (.+?)(?: \((\d+(?:\.\d+)?) min\))?")


@dataclass(frozen=True)
class SlideReference:
    """An entry under a ``Reuse:`` line."""

    line: SourceLine
    deck_name: str
    title: str
    minutes: str | None


def parse_deck(path: Path, text: str, book: Book) -> Iterator[Slide | SlideReference]:
    """Parse `text`, running its code against `book`. `path` locates errors and images."""
    namespace = DeckNamespace(book)
    sections: list[list[SourceLine]] = [[]]
    for line in _iter_lines(path, text):
        if re.fullmatch(r"-{3,}", line.text):
            sections.append([])
        else:
            sections[-1].append(line)
    for section in sections:
        lines = []
        for line in section:
            if match := CHAPTER_PATTERN.fullmatch(line.text):
                with line.locate_errors():
                    namespace = DeckNamespace(book, match[1])
            else:
                lines.append(line)
        nonblank_lines = [line for line in lines if line.text]
        if not nonblank_lines:
            continue
        if match := REUSE_PATTERN.fullmatch(nonblank_lines[0].text):
            yield from (_parse_reference(match[1], line) for line in nonblank_lines[1:])
        else:
            yield parse_slide(lines, namespace)


def _parse_reference(deck_name: str, line: SourceLine) -> SlideReference:
    if match := REFERENCE_PATTERN.fullmatch(line.text):
        return SlideReference(line, deck_name, match[1], match[2])
    message = "Under 'Reuse:', list titles, as in '- Ties (2 min)'."
    raise CourseFileError(line.path, message, line.number)


def _iter_lines(path: Path, text: str) -> Iterator[SourceLine]:
    """Yield the lines of `text` without comments, and each code block as one line."""
    lines = enumerate(map(str.rstrip, remove_comments(text).split("\n")), start=1)
    for number, line in lines:
        if line.startswith(FENCE):
            for _, code_line in lines:
                line += "\n" + code_line
                if code_line.startswith(FENCE):
                    break
            if not line.endswith("\n" + FENCE):
                raise CourseFileError(
                    path, f"End this code with a line {FENCE}.", number
                )
        yield SourceLine(path, number, line)
