"""Worksheets and exams, and their answer keys."""

import re
from collections import Counter

import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from tests.tools.course.printed_values import compute_auc, extract_numbers
from tools.common.notebooks import BOOK_NOTEBOOKS
from tools.course.paper import build
from tools.course.paper.bank import QUESTION_BANK, REPLACEMENT_IDS
from tools.course.paper.formatting import format_number
from tools.course.paper.sheet import Sheet


@pytest.fixture(scope="module")
def paper_output(tmp_path_factory):
    paper_output = tmp_path_factory.mktemp("paper")
    build.build_paper(paper_output / "course", paper_output, 1, None)
    return paper_output


def read_page(paper_output, name, key=False):
    path = f"keys/{name}-key.html" if key else f"handouts/{name}.html"
    html = (paper_output / "paper" / path).read_text(encoding="utf-8")
    return BeautifulSoup(html, "html.parser")


def test_format_number_rounds_half_up():
    printed = [
        format_number(0.625, 2),
        format_number(0.145, 2),
        format_number(-1e-9, 2),
        format_number(1200),
    ]
    assert printed == ["0.63", "0.15", "0.00", "1,200"]


def test_format_number_prints_infinity_as_a_symbol():
    assert [format_number(float(text)) for text in ("inf", "-inf")] == ["∞", "−∞"]


def test_exam_depends_on_seed_and_differs_from_bank(paper_output):
    source = paper_output / "course" / "paper" / "exam.md"
    same, other = (
        BeautifulSoup(Sheet(source, s, False).to_html(), "html.parser") for s in (1, 2)
    )
    exam = read_page(paper_output, "exam")
    assert same.text == exam.text
    exam_questions = [
        q.div.div.text + q.select_one(".options").text for q in exam.select(".question")
    ]
    for page in (other, read_page(paper_output, "bank")):
        observed = [
            q.div.div.text + q.select_one(".options").text
            for q in page.select(".question")
        ]
        assert len(set(exam_questions) & set(observed)) < 2 < len(exam_questions)


def test_key_matches_handout_and_names_each_misconception(paper_output):
    handout, key = (
        read_page(paper_output, "bank"),
        read_page(paper_output, "bank", key=True),
    )
    assert len(handout.select(".question")) == len(QUESTION_BANK) - len(REPLACEMENT_IDS)
    assert handout.select(".options span") == key.select(".options span")
    assert all(len(p.i.text) > 10 for p in key.select(".options p"))
    assert key.select(".letters b") == key.select(".correct b") != []
    assert not handout.select(".correct, .letters, .options i")
    assert "seed" not in handout.text


@pytest.mark.parametrize(
    "name", ["lecture", *(f"meeting-{n:02}" for n in range(1, 12))]
)
def test_worksheet_blanks_are_filled_only_in_key(paper_output, name):
    handout, key = (
        read_page(paper_output, name),
        read_page(paper_output, name, key=True),
    )
    assert len(handout.select(".blank")) == len(key.select(".blank")) > 10
    assert not any(blank.text for blank in handout.select(".blank"))
    assert all(blank.text for blank in key.select("p > .blank"))
    assert key.select(".answer") and not handout.select(".answer")
    assert not re.search(
        r"\b(nan|inf)\b|\d{6}|np\.|\*\*|[{}]", key.body.get_text(" "), re.IGNORECASE
    )
    assert not key.select("[src], [href], script")


def test_worksheet_references_to_book_exist():
    book_text = "".join(path.read_text(encoding="utf-8") for path in BOOK_NOTEBOOKS)
    sheets = "".join(
        path.read_text(encoding="utf-8") for path in build.ORIGINALS_DIRECTORY.iterdir()
    )
    references = re.findall(r"(?:Figure|exercise) \d+\.\d+", sheets)
    assert references
    assert [
        name for name in references if f"**{name.capitalize()}" not in book_text
    ] == []


def test_handout_panels_show_no_answer(paper_output):
    def find_answer_marks(key):
        panels = read_page(paper_output, "meeting-02", key).select("figure > svg")
        return [bool(re.search("stroke-width=.2.5|#00855f", str(p))) for p in panels]

    assert find_answer_marks(True) == [True] * 6
    assert find_answer_marks(False) == [False] * 6


def test_samples_are_distinct_and_key_has_their_aucs(paper_output):
    slips, key = (
        read_page(paper_output, "samples", k).select(".slip") for k in (False, True)
    )
    scores = [tuple(extract_numbers(str(slip.table))) for slip in slips]
    assert len(set(scores)) == len(key) == 60
    aucs = [extract_numbers(str(slip))[1] for slip in key]
    assert aucs == pytest.approx([compute_auc(s[:5], s[5:]) for s in scores])
    assert Counter(aucs).most_common(1)[0][1] < 15
    assert not any("AUC" in slip.text for slip in slips)


def test_build_paper_preserves_edits_and_updates_key(tmp_path, monkeypatch):
    (originals := tmp_path / "book").mkdir()
    (originals / "quiz.md").write_text("# Quiz\n\n{{ variant }} {{ blank(1 / 4) }}")
    monkeypatch.setattr(build, "ORIGINALS_DIRECTORY", originals)
    build.build_paper(tmp_path, output_directory := tmp_path / "output", 1, None)
    before = read_page(output_directory, "quiz").p.text
    copy, stale = (
        tmp_path / "paper/quiz.md",
        output_directory / "paper/keys/deleted-key.pdf",
    )
    copy.with_name("a b.svg").write_text("<svg/>")
    copy.with_name("empty.md").touch()
    extra_text = "|a|\n|-|\n\n![b](a b.svg) <!-- a secret -->"
    text = copy.read_text().replace("1 / 4", "3 / 4") + "\n\n" + extra_text
    copy.write_text(text, encoding="utf-8-sig", newline="\r\n")
    stale.touch()
    build.build_paper(tmp_path, output_directory, 1, None)
    handout = read_page(output_directory, "quiz")
    assert (
        read_page(output_directory, "quiz", key=True).select_one(".blank").text
        == "0.75"
    )
    assert handout.p.text != before, "old copies would seem to fit the new key"
    assert handout.h1 and handout.th and handout.img["src"].startswith("data:image/svg")
    assert "secret" not in str(handout) and not stale.exists()


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ('{{ questions("holm", "nonesuch") }}', "no question is named nonesuch"),
        ('{{ questions("holm", "holm") }}', "holm is asked twice"),
        ("{{ blank(1) }", "unexpected"),
        ("café", "Save this file as UTF-8"),
    ],
)
def test_sheet_error_names_file_and_line(tmp_path, line, text):
    (tmp_path / "quiz.md").write_text(f"# Quiz\n\n{line}", encoding="cp1252")
    with pytest.raises(SystemExit, match=f"quiz.md:3: {text}"):
        Sheet(tmp_path / "quiz.md", 1, False).to_html()


@pytest.mark.browser
@pytest.mark.parametrize(
    ("name", "heading"),
    [("meeting-02", "Two row orders"), ("meeting-11", "Comparable pairs")],
)
def test_worksheet_pdf_has_two_pages(tmp_path, browser, monkeypatch, name, heading):
    monkeypatch.setattr(
        build,
        "update_copies",
        lambda *_, **__: [build.ORIGINALS_DIRECTORY / f"{name}.md"],
    )
    build.build_paper(tmp_path, tmp_path, 1, browser)
    pages = PdfReader(tmp_path / f"paper/handouts/{name}.pdf").pages
    assert len(pages) == 2
    assert heading in pages[1].extract_text()
