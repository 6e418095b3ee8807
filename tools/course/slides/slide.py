"""Parse one slide from its lines."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tools.course.files import CourseFileError, shorten_path
from tools.course.slides.chapters import DeckNamespace
from tools.course.slides.figures import SlideFigure, parse_figure
from tools.course.slides.text import interpolate_line, render_markdown

HEADING_PATTERN = re.compile(r"(##?) (.+)")
DIRECTIVE_PATTERN = re.compile(r"(?i)(Figure|Activity) *: *(.*)")
NOTES_PATTERN = re.compile(r"Notes \((\d+(?:\.\d+)?) min\): *(.*)")
# Mistyped notes are an error, since they would otherwise be shown to the audience.
MISTYPED_NOTES_PATTERN = re.compile(
    r"(?i)\W*notes?\b *(\(.*|\d.*)?:|notes \(|\w+ *\([\d.,]+ *min\w*\):"
)
PAUSE_PATTERN = re.compile(r" *(\. *\. *\.|…)")
FENCE = "```"


@dataclass(frozen=True)
class SourceLine:
    """A line of a deck, or a whole code block with its fences."""

    path: Path
    number: int
    text: str

    def __str__(self) -> str:
        return f"{shorten_path(self.path)}:{self.number}"

    @contextmanager
    def locate_errors(self) -> Iterator[None]:
        """Re-raise any exception as a `CourseFileError` at this line."""
        try:
            yield
        except Exception as error:  # a deck's Python can raise anything
            prefix = "" if type(error) is ValueError else f"{type(error).__name__}: "
            raise CourseFileError(self.path, f"{prefix}{error}", self.number) from error


@dataclass
class Slide:
    location: str  # file and line
    chapter: str | None
    title: str = ""
    kind: str = "plain"  # or cover, vote or activity
    worksheet: str = ""
    figure: SlideFigure | None = None
    steps: list[str] = field(default_factory=list)  # HTML, one for each key press
    minutes: float = 0
    notes: str = ""


def parse_slide(lines: list[SourceLine], namespace: DeckNamespace) -> Slide:
    first_line = next(line for line in lines if line.text)
    slide = Slide(str(first_line), namespace.chapter_number)
    steps: list[list[str]] = [[]]
    notes: list[str] = []
    for line in lines:
        with line.locate_errors():
            output_lines = notes or steps[-1]
            if line.text.startswith(FENCE):
                output_lines.append(_execute_code_block(line.text, namespace))
                continue
            text = interpolate_line(line.text, namespace, line.path.parent)
            if match := NOTES_PATTERN.fullmatch(text):
                if notes:
                    raise ValueError(
                        "These are a slide's second notes. Is a --- missing?"
                    )
                slide.minutes, notes = float(match[1]), [match[2]]
            elif MISTYPED_NOTES_PATTERN.match(text):
                raise ValueError(
                    "Start the notes with their time, as in 'Notes (2 min):'."
                )
            elif match := HEADING_PATTERN.fullmatch(text):
                if slide.title:
                    raise ValueError(
                        "This is a slide's second title. Is a --- missing?"
                    )
                slide.title = match[2]
                slide.kind = "cover" if match[1] == "#" else slide.kind
            elif match := DIRECTIVE_PATTERN.fullmatch(text):
                _apply_directive(slide, match[1], match[2], namespace)
            elif PAUSE_PATTERN.fullmatch(text):
                steps.append([])
            else:
                output_lines.append(text)
    slide.steps = [render_markdown("\n".join(step)) for step in steps]
    slide.notes = render_markdown("\n".join(notes))
    with first_line.locate_errors():
        _finalize_slide(slide)
    return slide


def _apply_directive(
    slide: Slide, directive: str, argument: str, namespace: DeckNamespace
) -> None:
    if directive.lower() == "activity":
        slide.kind, slide.worksheet = "activity", argument
    elif slide.figure:
        raise ValueError("A slide holds one figure. Start another slide with ---.")
    else:
        slide.figure = parse_figure(argument, namespace)


def _execute_code_block(block: str, namespace: DeckNamespace) -> str:
    """Run a "python hidden" or "python run" block, and return the Markdown to show."""
    opening_fence, *code_lines, _ = block.split("\n")
    if opening_fence not in (f"{FENCE}python hidden", f"{FENCE}python run"):
        return block
    output = namespace.execute("\n".join(code_lines))
    return (
        "" if "hidden" in opening_fence else f"{block}\n{FENCE}output\n{output}{FENCE}"
    )


def _finalize_slide(slide: Slide) -> None:
    """Validate `slide`, and mark it as a vote if it has options."""
    if not slide.title:
        raise ValueError("This slide has no title. Give it a line that starts with ##.")
    has_loose_options = re.search(r"<li>\s*<p>\[[ xX]?\]", "".join(slide.steps))
    if has_loose_options or 'class="option' in "".join(slide.steps[1:]):
        raise ValueError(
            "This vote would show its answer. Put the options before any pause, "
            "with no blank line between them."
        )
    if 'class="option' in slide.steps[0]:
        if 'class="option correct"' not in slide.steps[0]:
            raise ValueError("This vote has no answer. Mark one option with [x].")
        slide.kind = "vote"
        if len(slide.steps) == 1:  # the answer needs a step of its own
            slide.steps.append("")
