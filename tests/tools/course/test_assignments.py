"""The assignments' source notebooks, their student versions, and the students' zip."""

import io
import json
import posixpath
import re
from codecs import BOM_UTF8
from urllib.parse import unquote, urlsplit
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from tests.tools.course.students import get_solutions, load_original
from tools.common.execution import NotebookRunner
from tools.common.notebooks import ASSIGNMENT_NOTEBOOKS, BOOK_NOTEBOOKS, read_notebook
from tools.common.paths import ROOT
from tools.course.assignments.assignment import has_tag
from tools.course.assignments.build import build_assignments
from tools.course.assignments.source import load_assignment
from tools.course.bundle import build_bundle

parametrize_assignments = pytest.mark.parametrize("number", [1, 2])


def list_runnable_cells(notebook):
    return [cell for cell in notebook.cells if cell.source != "# Your working"]


@parametrize_assignments
def test_stored_outputs_are_current_and_examples_pass(number):
    cells = list_runnable_cells(load_original(number).source)
    outputs = NotebookRunner(cells).run_all()
    for index, output in outputs.items():
        assert output.text == "".join(stored.text for stored in cells[index].outputs)
    assert sum(o.text.startswith("Right") for o in outputs.values()) == 5


@parametrize_assignments
def test_student_version_requires_an_id_and_seeds_data_from_it(number):
    cells = list_runnable_cells(load_original(number).create_student_version())
    with pytest.raises(Exception, match="Type your id"):
        NotebookRunner(cells).run_all()
    parameters = []
    for student_id in ("s1", " S1", "s2"):
        cells[1].source = f"NAME, STUDENT_ID = 'Ann', {student_id!r}"
        runner = NotebookRunner(cells)
        texts = [output.text for output in runner.run_all().values()]
        assert sum(text.startswith("Not yet") for text in texts) == 5
        parameters.append(texts[-1])
    assert parameters[0] == parameters[1] != parameters[2]


@parametrize_assignments
def test_model_answer_respects_word_limit_and_varies_by_student(number):
    answers = [load_original(number).model_answer(f"s{i}") for i in range(10)]
    assert max(len(answer.split()) for answer in answers) <= 250
    assert len({re.sub(r"\d+", "", answer.split(".")[0]) for answer in answers}) > 1
    assert sum(load_original(number).marks.values()) == 25


def test_build_assignments_uses_and_preserves_edited_copy(tmp_path, capsys):
    course, output_directory = tmp_path / "course", tmp_path / "output"
    build_assignments(course, output_directory)
    source = course / "assignments" / "assignment1.ipynb"
    edited = source.read_bytes().replace(b"a tolerance", b"an allowance")
    source.write_bytes(edited := BOM_UTF8 + edited.replace(b"\n", b"\r\n"))
    source.with_name("._assignment1.ipynb").write_bytes(b"\xff")  # macOS leaves these
    source.with_name("assignment2.ipynb").unlink()
    first, _ = build_assignments(course, output_directory)
    assert "assignment2.ipynb was missing" in capsys.readouterr().out
    assert source.read_bytes() == edited and b"an allowance" in first.read_bytes()


@pytest.mark.parametrize(
    ("start", "message"),
    [
        ("def ap_in_use", "ap_in_use needs one cell tagged 'answer'"),
        ('tests["ap_in_use"]', "Tag it 'hidden'"),
        ("def model_answer", "Tag it 'hidden'"),
        ("NAME", "Tag it 'student'"),
        ("The laboratory's leaflet", "No cell tagged 'rubric'"),
    ],
)
def test_load_assignment_rejects_missing_tag(tmp_path, start, message):
    source = read_notebook(ASSIGNMENT_NOTEBOOKS[0])
    next(cell for cell in source.cells if cell.source.startswith(start)).metadata = {}
    nbformat.write(source, tmp_path / "mine.ipynb")
    with pytest.raises(SystemExit, match=message):
        load_assignment(tmp_path / "mine.ipynb")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"hidden"', '"Hiden"', "Cell 4 is tagged 'Hiden'. Tag it 'hidden'"),
        ("| 3 |", "| 3 marks |", "the rubric's row '. Costs"),
        ("| Costs |", "| Advice |", "Two parts are called Advice"),
        ("return 0.0", "return np.nan", "Test 3 of positives_found"),
        ("return 0.0", "return 'none'", "Test 3 of positives_found"),
        ('"cells"', "cells", "not a readable notebook .*line 2"),
    ],
)
def test_load_assignment_rejects_invalid_source(tmp_path, old, new, message):
    text = ASSIGNMENT_NOTEBOOKS[0].read_text(encoding="utf-8").replace(old, new, 1)
    (tmp_path / "mine.ipynb").write_text(text, encoding="utf-8")
    with pytest.raises(SystemExit, match=message):
        load_assignment(tmp_path / "mine.ipynb")


def iter_solution_fragments():
    """Yield the last lines of each solution, and the longest line of each hidden cell."""
    for number in (1, 2):
        for solution in get_solutions(number).values():
            yield "\n".join(solution.splitlines()[-2:])
        for cell in load_original(number).source.cells:
            if has_tag(cell, "hidden"):
                yield max(cell.source.splitlines(), key=len)


def iter_archive_texts(archive):
    for name in archive.namelist():
        if name.endswith(".whl"):
            yield from iter_archive_texts(ZipFile(io.BytesIO(archive.read(name))))
        elif name.endswith(".ipynb"):
            cells = json.loads(archive.read(name))["cells"]
            yield name, "\n".join("".join(cell["source"]) for cell in cells)
        else:
            yield name, archive.read(name).decode(errors="ignore")


@pytest.fixture(scope="module")
def student_versions(tmp_path_factory):
    directory = tmp_path_factory.mktemp("assignments")
    return build_assignments(directory / "course", directory)


@pytest.fixture(scope="module")
def bundle_path(tmp_path_factory, student_versions):
    return build_bundle(tmp_path_factory.mktemp("bundle"), student_versions)


def iter_relative_links(archive):
    """Yield each page or notebook of `archive` with each path that it links to."""
    for name in archive.namelist():
        if name.endswith(".md"):
            sources = [archive.read(name).decode()]
        elif name.endswith(".ipynb"):
            cells = nbformat.reads(archive.read(name).decode(), as_version=4).cells
            sources = [cell.source for cell in cells if cell.cell_type == "markdown"]
        else:
            continue
        soup = BeautifulSoup("".join(map(MarkdownIt().render, sources)), "html.parser")
        for element in soup(["a", "img"]):
            url = urlsplit(element.get("href") or element.get("src", ""))
            if url.path and not url.scheme:
                path = posixpath.join(posixpath.dirname(name), unquote(url.path))
                yield name, posixpath.normpath(path)


@pytest.mark.slow
def test_bundle_relative_links_resolve(bundle_path):
    """The book's build checks the links' fragments."""
    with ZipFile(bundle_path) as archive:
        links, names = set(iter_relative_links(archive)), archive.namelist()
    assert ("roc-and-auc/chapters/api.md", "roc-and-auc/chapters/methods.md") in links
    assert [link for link in links if link[1] not in names] == []


@pytest.mark.slow
def test_bundle_has_all_student_files_and_no_solution(bundle_path, student_versions):
    with ZipFile(bundle_path) as archive:
        texts = dict(iter_archive_texts(archive))
        wheel = texts["roc-and-auc/requirements.txt"].split("[")[0].removeprefix("./")
        assert f"roc-and-auc/{wheel}" in archive.namelist()
    assert {
        *(f"roc-and-auc/chapters/{page.name}" for page in BOOK_NOTEBOOKS),
        *(f"roc-and-auc/assignments/{source.name}" for source in ASSIGNMENT_NOTEBOOKS),
        "rocauc/datasets/biopsies.npz",
    } <= texts.keys()
    all_text = "\n".join(texts.values())
    assert [line for line in iter_solution_fragments() if line in all_text] == []
    assert not any(b'"output_type"' in path.read_bytes() for path in student_versions)


@pytest.mark.slow
def test_bundle_requires_only_the_chapters_packages(bundle_path):
    with ZipFile(bundle_path) as archive:
        requirements = archive.read("roc-and-auc/requirements.txt").decode()
    names = set(re.findall(r"(?m)^[\w-]+", requirements))
    assert names == {"numpy", "matplotlib", "scikit-learn", "scipy", "jupyterlab"}


def test_book_directory_has_no_nested_notebook():
    assert sorted((ROOT / "book").rglob("[!.]*/*.ipynb")) == []
