"""Every number in the prose has a source, and every equation is correct."""

import doctest

import pytest

from tools.checks.prose.sections import read_cells
from tools.checks.prose.verification import find_prose_errors
from tools.common.notebooks import BOOK_NOTEBOOKS
from tools.common.paths import BOOK_DIRECTORY, ROOT

EXEMPT_PAGES = {"api", "instructors", "references"}  # they quote no cell outputs
MARKDOWN_PATHS = sorted(BOOK_DIRECTORY.glob("*.md"))
CHECKED_PATHS = [
    *BOOK_NOTEBOOKS,
    *(path for path in MARKDOWN_PATHS if path.stem not in EXEMPT_PAGES),
    ROOT / "README.md",
]


@pytest.mark.parametrize("path", CHECKED_PATHS, ids=lambda path: path.stem)
def test_prose_numbers_have_sources_and_equations_are_correct(path):
    if errors := find_prose_errors(read_cells(path)):
        pytest.fail("\n".join(errors), pytrace=False)


def test_readme_doctests_pass():
    text = (ROOT / "README.md").read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, "README", None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted > 0 and result.failed == 0
