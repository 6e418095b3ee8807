"""Read a directory of decks, and resolve their references to slides and worksheets."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import accumulate
from pathlib import Path

from tools.course import migration
from tools.course.files import CourseFileError, read_text, shorten_path
from tools.course.slides.parser import SlideReference, parse_deck
from tools.course.slides.slide import Slide

ORIGINALS_DIRECTORY = Path(__file__).with_name("originals")
MEETING_MINUTES = 90
ACTIVITY_PATTERN = re.compile(r'([\w-]+), "(.+)"')


@dataclass
class Deck:
    name: str
    slides: list[Slide] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def minutes(self) -> float:
        return sum(slide.minutes for slide in self.slides)

    @property
    def title(self) -> str:
        return self.slides[0].title if self.slides else self.name

    @property
    def schedule(self) -> list[tuple[Slide, float]]:
        """Each slide, with its start time in minutes."""
        start_times = accumulate((slide.minutes for slide in self.slides), initial=0)
        return list(zip(self.slides, start_times))

    @property
    def has_math(self) -> bool:
        return any(
            "$" in slide.title or 'class="math' in "".join([*slide.steps, slide.notes])
            for slide in self.slides
        )


@dataclass(frozen=True)
class _ParsedDeck:
    """A deck whose ``Reuse:`` references are not resolved yet."""

    path: Path
    format_version: str
    items: list[Slide | SlideReference]
    warnings: list[str] = field(default_factory=list)

    def find_slide(self, title: str) -> Slide | None:
        slides = (item for item in self.items if isinstance(item, Slide))
        return next((slide for slide in slides if slide.title == title), None)


def read_decks(paths: list[Path]) -> list[Deck]:
    """Read the decks at `paths`, or exit with the first error of each invalid one."""
    parsed_decks, errors = {}, []
    for path in paths:
        try:
            parsed_decks[path.stem] = _read_deck(path)
        except CourseFileError as error:
            errors.append(str(error))
    if errors:
        raise SystemExit(
            "\n".join([*errors, "Correct that, and build the slides again."])
        )
    return [_assemble_deck(deck, parsed_decks) for deck in parsed_decks.values()]


def _read_deck(path: Path) -> _ParsedDeck:
    if path.stem.lower() == "index":
        raise CourseFileError(
            path, "The list of decks has this name. Rename the file.", 1
        )
    version = migration.read_format(path)
    is_ambiguous = migration.is_format_ambiguous(path)
    warnings = [migration.describe_ambiguous_format(path)] if is_ambiguous else []
    book = migration.get_book(version, is_ambiguous=is_ambiguous)
    try:
        items = list(parse_deck(path, read_text(path), book))
    except CourseFileError as error:
        error.args = ("\n".join([str(error), *warnings]),)
        raise
    return _ParsedDeck(path, version, items, warnings)


@cache
def _read_original(name: str, version: str) -> _ParsedDeck:
    """Read the book's own deck `name` in format `version`. It may not exist."""
    path = ORIGINALS_DIRECTORY / f"{name}.md"
    if version == migration.CURRENT_FORMAT:
        text = read_text(path) if path.exists() else ""
    else:
        text = b"".join(migration.list_released_originals("slides", path.name)).decode()
        path = Path(f"release-{version}", path.name)
    items = parse_deck(path, text, migration.get_book(version))
    return _ParsedDeck(path, version, list(items))


def _assemble_deck(
    parsed_deck: _ParsedDeck, parsed_decks: dict[str, _ParsedDeck]
) -> Deck:
    deck = Deck(parsed_deck.path.stem, warnings=list(parsed_deck.warnings))
    paper_directory = parsed_deck.path.parent.parent / "paper"
    for item in parsed_deck.items:
        if isinstance(item, Slide):
            slide, version = item, parsed_deck.format_version
        elif resolved := _resolve_reference(
            item, parsed_deck.format_version, parsed_decks
        ):
            slide, version = resolved
            slide = replace(slide, minutes=float(item.minutes or slide.minutes))
        else:  # removing a slide from one deck should not stop all the others
            deck.warnings.append(
                f"{item.line}: Left out, as {item.deck_name}.md has no slide of its own "
                f"called {item.title!r}. Correct this line, or delete it."
            )
            continue
        deck.slides.append(_resolve_activity(slide, version, paper_directory, deck))
    if round(deck.minutes, 2) != MEETING_MINUTES:
        deck.warnings.append(
            f"{shorten_path(parsed_deck.path)}: The notes add up to "
            f"{deck.minutes:g} minutes, not {MEETING_MINUTES}."
        )
    return deck


def _resolve_reference(
    reference: SlideReference, version: str, parsed_decks: dict[str, _ParsedDeck]
) -> tuple[Slide, str] | None:
    """Return the slide that a deck of format `version` reuses, and the slide's format."""
    if (source := parsed_decks.get(reference.deck_name)) is None:
        return None
    title = migration.translate_title(
        "slides", reference.deck_name, reference.title, version, source.format_version
    )
    if title is None and not source.find_slide(reference.title):
        # The book added or cut this slide between the two formats.
        source = _read_original(reference.deck_name, version)
    slide = source.find_slide(title or reference.title)
    return (slide, source.format_version) if slide else None


def _resolve_activity(
    slide: Slide, version: str, paper_directory: Path, deck: Deck
) -> Slide:
    """Return `slide` with the heading that the instructor's worksheet has for it."""
    match = ACTIVITY_PATTERN.fullmatch(slide.worksheet)
    if not match or not (path := paper_directory / f"{match[1]}.md").exists():
        return slide
    try:
        sheet_version, text = migration.read_format(path), read_text(path)
    except CourseFileError:  # building the paper reports it
        return slide
    if sheet_version == version:
        return slide
    heading = migration.translate_title(
        "paper", match[1], match[2], version, sheet_version
    )
    for candidate in (heading, match[2]):
        if candidate and f"## {candidate}" in text:
            return replace(slide, worksheet=f'{match[1]}, "{candidate}"')
    deck.warnings.append(
        f"{slide.location}: {shorten_path(path)} has no section called {match[2]!r}. "
        "Add the section, or change the activity."
    )
    return slide
