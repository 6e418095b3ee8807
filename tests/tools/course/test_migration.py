"""Decks, worksheets and exams from release 0.2 build with the same figures and numbers.

Release 0.2 wrote expected-0.2.json: the checksums of its slides and of its keys at seed
7, and the parameters of every function that its decks and worksheets could call. A
parameter that starts with * is keyword-only.

Drawing every figure takes about a minute, so only some decks are compared by default.
Set ALL_DECKS=1 after changing what a drawing function computes.
"""

import inspect
import json
import os
import re
from functools import reduce
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.tools.course.checksums import compute_key_checksum, compute_slide_checksum
from tools.course import migration
from tools.course.copies import update_copies
from tools.course.files import read_text
from tools.course.paper import build as paper_build
from tools.course.paper.sheet import Sheet
from tools.course.slides import chapters, decks
from tools.course.slides.parser import parse_deck
from tools.course.slides.slide import Slide

EXPECTED = json.loads(read_text(Path(__file__).with_name("expected-0.2.json")))
COMPARED_DECKS = EXPECTED["slides"] if os.environ.get("ALL_DECKS") else ["meeting-02"]
# Slides that print a result of a default test or interval, which changed in release 0.3.
UPDATED_CHECKSUMS = {
    # p-values 0.022 and 0.50 became 0.000 and 0.20.
    "Which is most surely close to radius?": "ce6bec32",
    # The interval 0.70 to 0.88 became 0.71 to 0.87.
    "An honest interval is wider": "7d9356bf",
    # The third p-value, 0.495, became 0.494.
    "A verdict depends on the other tests": "d62b362c 374ad746",
}
FORMAT_COMMENT = "<!-- format: 0.3 -->\n"
TABLE_ADVICE = "Update tools/course/releases/0.2-renames.json"


def read_released_original(part, stem):
    (content,) = migration.list_released_originals(part, f"{stem}.md")
    return content.decode()


def write_file(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def read_deck_texts(directory, **texts):
    paths = [write_file(directory / f"{name}.md", text) for name, text in texts.items()]
    return decks.read_decks(paths)


@pytest.mark.parametrize("name", COMPARED_DECKS)
def test_released_deck_has_same_figures_and_numbers(name):
    text = read_released_original("slides", name)
    items = parse_deck(Path(f"{name}.md"), text, migration.get_book("0.2"))
    slides = [item for item in items if isinstance(item, Slide)]
    changed_titles = [
        slide.title
        for slide, expected in zip(slides, EXPECTED["slides"][name], strict=True)
        if compute_slide_checksum(slide) != UPDATED_CHECKSUMS.get(slide.title, expected)
    ]
    assert changed_titles == []


@pytest.mark.parametrize("name", EXPECTED["paper"])
def test_released_sheet_has_same_numbers_and_variant_code(tmp_path, name):
    path = write_file(tmp_path / f"{name}.md", read_released_original("paper", name))
    html = Sheet(path, 7, is_key=True).to_html()
    assert compute_key_checksum(html) == EXPECTED["paper"][name]


def test_format_comment_does_not_change_exam(tmp_path):
    text = read_released_original("paper", "exam")
    path = write_file(tmp_path / "exam.md", FORMAT_COMMENT + text)
    html = Sheet(path, 7, is_key=True).to_html()
    assert compute_key_checksum(html) == EXPECTED["paper"]["exam"]


def resolve_member(owner, name):
    if owner == "worksheet":
        sheet = Sheet(paper_build.ORIGINALS_DIRECTORY / "exam.md", 7, is_key=True)
        global_name, *attributes = name.split(".")
        names = migration.adapt_globals(sheet.create_globals(), "0.2")
        return reduce(migration.get_released_attribute, attributes, names[global_name])
    parent = migration.resolve_released_name(owner)
    if inspect.isclass(parent):
        return migration.get_released_attribute(object.__new__(parent), name)
    return getattr(parent, name)


@pytest.mark.parametrize("owner", EXPECTED["parameters"])
def test_released_functions_exist_with_same_parameters(owner):
    for name, parameters in EXPECTED["parameters"][owner].items():
        try:
            function = resolve_member(owner, name)
        except (AttributeError, ImportError, KeyError) as error:
            pytest.fail(f"{owner}.{name} is gone: {error!r}. {TABLE_ADVICE}.")
        # Slider's first parameter precedes *controls, so it cannot be a keyword.
        old_names = parameters.removeprefix("self").split()
        if not old_names or name == "Slider":
            continue
        renames = getattr(function, "keyword_renames", {})
        current_names = list(inspect.signature(function).parameters)
        for index, old_name in enumerate(old_names):
            is_keyword_only, old_name = old_name.startswith("*"), old_name.lstrip("*")
            candidates = current_names if is_keyword_only else current_names[index:][:1]
            assert renames.get(old_name, old_name) in candidates, (
                f"{owner}.{name} lost or moved its parameter {old_name}. {TABLE_ADVICE}."
            )


def test_every_renamed_name_resolves():
    for name in migration.RENAMES["names"]:
        assert migration.resolve_released_name(name) is not None


def test_released_chapters_imports_resolve():
    book = migration.get_book("0.2")
    for number in range(1, 25):
        bindings = book.load_chapter(number).binding_sources.values()
        for source in {source for sources in bindings for source in sources}:
            for statement in re.findall(r"(?m)^from rocauc.*", source):
                chapters.DeckNamespace(book).execute(statement)


def list_title_patterns(part, text):
    """Return a pattern for each title, in which a computed value is a wildcard."""
    suffix = r"(?: \(exercise .*)?" if part == "paper" else ""
    titles = re.findall(rf"(?m)^##? (.+?){suffix}$", text)
    return [".+".join(map(re.escape, re.split(r"\{\{.+?\}\}", t))) for t in titles]


@pytest.mark.parametrize(
    ("part", "directory"),
    [("slides", decks.ORIGINALS_DIRECTORY), ("paper", paper_build.ORIGINALS_DIRECTORY)],
)
def test_every_released_title_exists_or_is_in_the_table(part, directory):
    missing_titles = []
    for stem in EXPECTED[part]:
        patterns = list_title_patterns(part, read_text(directory / f"{stem}.md"))
        for old_title in migration.list_released_titles(part, stem):
            title = migration.translate_title(part, stem, old_title, "0.2", "0.3")
            if title and not any(re.fullmatch(pattern, title) for pattern in patterns):
                missing_titles.append((stem, old_title))
    assert missing_titles == [], TABLE_ADVICE


def test_released_deck_can_use_old_imports_keywords_and_methods(tmp_path):
    text = """## A
```python run
import rocauc.figures.benefit as benefit
from rocauc.figures.calibration import *
from rocauc.plot import svg
from rocauc.plot.svg import INK, pair_grid
panel = pair_grid("Pairs", [2, 3], [1], scores="{:g}")
panel.text(0, 0, words="Mine", color=INK)
figure = svg.Figure(panel)
print("Mine" in figure.svg(), benefit.flag_everyone(0.5, np.array([0.2])))
print(bend(np.array([0.5]), factor=3), rocauc.figures.folds.FOLDS)
```
Figure: figure.__class__(panel)
"""
    (deck,) = read_deck_texts(tmp_path, mine=text)
    assert "True [0.375]\n[0.75] 5" in deck.slides[0].steps[0]
    assert "Mine" in deck.slides[0].figure.render_live()


def test_released_sheet_can_use_old_keywords_and_methods(tmp_path):
    text = """{% set panel = ruled_square("Axes", across=4, up=2) %}
{% do panel.text(0.5, 0.5, words=number(2 / 3, places=1), color=svg.INK) %}
{{ svg.Figure(panel).svg() }}
{% call answer(lines=2) %}{{ panel.x.holds(0.5) }}{% endcall %}"""
    html = Sheet(write_file(tmp_path / "quiz.md", text), 7, is_key=False).to_html()
    assert "0.7<" in html and html.count('class="line"') == 2


@pytest.fixture
def revised_book(tmp_path, monkeypatch):
    """A chapter 3 with no variables, whose only figure was 3.2 and is now 3.1."""
    cells = [
        new_code_cell("figures.draw_pair_grid()"),
        new_markdown_cell("**Figure 3.1.**"),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "03-revised.ipynb")
    monkeypatch.setattr(chapters, "BOOK_NOTEBOOKS", [tmp_path / "03-revised.ipynb"])
    monkeypatch.setattr(migration, "CURRENT_BOOK", chapters.Book())
    monkeypatch.setattr(migration, "_get_released_book", migration._ReleasedBook)


def test_released_deck_is_independent_of_revised_chapters(tmp_path, revised_book):
    text = "Chapter: 3\n## {{ won }}\nFigure: 3.2\n---\n## B\nFigure: staircase_area"
    (deck,) = read_deck_texts(tmp_path, mine=text)
    renumbered_slide, removed_slide = deck.slides
    assert (
        renumbered_slide.title,
        renumbered_slide.figure.number,
        removed_slide.figure.number,
    ) == ("18", "3.1", "")
    assert (
        "grid" in renumbered_slide.figure.render_live()
        and removed_slide.figure.data != renumbered_slide.figure.data
    )


def test_added_deck_without_format_is_rejected_only_if_ambiguous(
    tmp_path, revised_book
):
    update_copies(tmp_path / "originals", tmp_path, lambda _: [])
    (deck,) = read_deck_texts(tmp_path, mine="Chapter: 3\n## A\nFigure: pair_grid")
    assert "has no format comment" in deck.warnings[0]
    with pytest.raises(
        SystemExit, match=r"(?s):2: Figure 3.2 has changed.*format: 0.3"
    ):
        read_deck_texts(tmp_path, mine="## A\nFigure: 3.2")
    (deck,) = read_deck_texts(tmp_path, mine="<!-- Format:0.2 -->\n## A\nFigure: 3.2")
    assert deck.slides[0].figure.number == "3.1"


def test_released_setting_selects_frame_after_control_is_reworded(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(migration, "_get_released_book", migration._ReleasedBook)
    text = "## A\nFigure: 4.6 at 4, positives first"
    expected = read_deck_texts(tmp_path, mine=text)[0].slides[0].figure.frame_indices
    monkeypatch.setattr(
        migration,
        "render_figure",
        lambda figure: figure.to_html().replace("positives first", "optimistic"),
    )
    figure = read_deck_texts(tmp_path, mine=text)[0].slides[0].figure
    assert figure.frame_indices == expected
    assert figure.data.settings[expected[0]] == ("4", "optimistic")


def test_unknown_format_is_rejected(tmp_path):
    with pytest.raises(SystemExit, match=r"mine.md: Its format is 0.9; expected"):
        read_deck_texts(tmp_path, mine="<!-- format: 0.9 -->\n## A")


@pytest.fixture
def revised_deck(tmp_path, monkeypatch):
    """The text of a lecture.md that has one slide retitled, one cut and one added."""
    renames = {"Draw every threshold": "Construct the curve", "What to keep": None}
    assert set(renames) <= set(migration.list_released_titles("slides", "lecture"))
    monkeypatch.setitem(migration.RENAMES["slides"], "lecture", renames)
    text = FORMAT_COMMENT + "## Construct the curve\nRevised\n---\n## Added\nNew"
    monkeypatch.setattr(decks, "ORIGINALS_DIRECTORY", tmp_path / "originals")
    monkeypatch.setattr(decks, "_read_original", decks._read_original.__wrapped__)
    write_file(tmp_path / "originals" / "lecture.md", text)
    return text


def test_released_deck_reuses_retitled_and_cut_slides(tmp_path, revised_deck):
    text = "Reuse: lecture\n- Draw every threshold\n- What to keep"
    deck, _ = read_deck_texts(tmp_path, mine=text, lecture=revised_deck)
    assert [slide.title for slide in deck.slides] == [
        "Construct the curve",
        "What to keep",
    ]


def test_current_deck_reuses_edits_to_released_deck(tmp_path, revised_deck):
    text = FORMAT_COMMENT + "Reuse: lecture\n- Construct the curve\n- Added\n- Mine"
    edited = "## Draw every threshold\nEdited\n---\n## Mine\nOwn"
    deck, _ = read_deck_texts(tmp_path, mine=text, lecture=edited)
    assert [slide.steps for slide in deck.slides] == [
        [f"<p>{text}</p>\n"] for text in ("Edited", "New", "Own")
    ]
    deck, _ = read_deck_texts(tmp_path, mine=text, lecture="## Mine")
    assert [slide.title for slide in deck.slides] == ["Added", "Mine"]
    assert "Left out" in deck.warnings[0]


@pytest.mark.parametrize("is_deck_current", [False, True])
def test_activity_names_heading_of_worksheet_in_other_format(
    tmp_path, monkeypatch, is_deck_current
):
    monkeypatch.setitem(migration.RENAMES["paper"], "meeting-02", {"Mend it": "Ties"})
    versions = [("", "Mend it"), (FORMAT_COMMENT, "Ties")]
    deck_prefix, deck_heading = versions[is_deck_current]
    sheet_prefix, sheet_heading = versions[not is_deck_current]
    write_file(
        tmp_path / "paper" / "meeting-02.md", f"{sheet_prefix}## {sheet_heading}"
    )
    text = "---\n".join(
        f'## A\nActivity: meeting-02, "{heading}"\n'
        for heading in (deck_heading, "Gone")
    )
    (deck,) = read_deck_texts(tmp_path / "slides", mine=deck_prefix + text)
    assert deck.slides[0].worksheet == f'meeting-02, "{sheet_heading}"'
    assert "no section called 'Gone'" in deck.warnings[0]


def test_every_original_declares_current_format():
    directories = decks.ORIGINALS_DIRECTORY, paper_build.ORIGINALS_DIRECTORY
    paths = [path for directory in directories for path in directory.glob("*.md")]
    assert {migration.read_format(path) for path in paths} == {migration.CURRENT_FORMAT}
