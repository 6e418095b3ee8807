"""The prose check, on small pages with known errors."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from tools.checks.prose.verification import find_prose_errors


def build_page(prose):
    """Return cells with one output adjacent to `prose`, and one in a later section."""

    def build_code_cell(text):
        return new_code_cell("f(0.9)  # 0.8", outputs=[new_output("stream", text=text)])

    return [
        new_markdown_cell(prose),
        build_code_cell("18 25 76 1000 904 0.72 0.28 0.0706 3 4"),
        new_markdown_cell("## Later"),
        build_code_cell("0.31 0.64"),
    ]


@pytest.mark.parametrize(
    ("prose", "valid", "invalid"),
    [
        ("The AUC is @.", "0.72", "0.31"),
        ("The precision is @.", "7.1%", "7.2%"),
        ("The threshold is @.", "0.9", "0.8"),
        ("It is @ exactly.", "0.72", "0.7"),
        ("There are @ alerts.", "about 900", "900"),
        ("| TPR | @ |", "0.28", "0.64"),
        ("So 18/25 = @.", "0.72", "0.28"),
        ("So @ = 18/25.", "0.72", "0.28"),
        ("**AUC = 18/25 = @** (18 pairs)", "0.72", "0.28"),
        ("AUC = 18/25 = @ (18 pairs)", "0.72", "0.28"),
        ("Most are won (18 out of 25 = @).", "72%", "28%"),
        ("- 76 + 1,000 = @ alerts", "1,076", "1,067"),
        ("76 + 1,000 = 1,076. Open all @.", "1,076", "1,067"),
        ("@/25 = 0.72", "18", "3"),
        ("@", "18/25 = 0.72", "17/25 = 0.68"),
        ("3 − 4 = @", "−1", "1"),
        ("72% of 25 = @", "18", "4"),
        ("1,000/76 @ 13", "≈", "="),
        ("(18 + ½)/25 = @/25 = 0.74", "18.5", "18"),
        (r"$\frac{76}{76 + 1{,}000} \approx @$", "0.071", "0.28"),
        (r"$$\text{AUC} = \frac{3 \times 4}{25} = @$$", "0.48", "0.72"),
        (r"$\frac{1}{4} \left( 25 + 3 \right) = @$", "7", "18"),
        (r"$\sqrt{3^2 + 4^{2}} = @$", "5", "25"),
        (r"$\tfrac12 \cdot 18 &= @ \\ x &= 3$", "9", "4"),
        ("It was @. <!-- from here: 0.31 -->", "0.31", "0.64"),
        ("It was @. <!-- from here: @ -->", "0.31", "0.32"),
        ("It was @. <!-- from reproduced-results: @ -->", "0.5667", "0.5677"),
        ("It was 0.5667. <!-- from @: 0.5667 -->", "reproduced-results", "nowhere"),
        ("Take @ cases. <!-- given: 40 -->", "40", "41"),
        ("Take 40. <!-- given: @ -->", "40", "40, 50"),
        ("Take 40. <!-- given: 40 -->\n\n@\n\nAll 40.", "More.", "## Next"),
    ],
)
def test_find_prose_errors_reports_altered_number(prose, valid, invalid):
    assert find_prose_errors(build_page(prose.replace("@", valid))) == []
    assert find_prose_errors(build_page(prose.replace("@", invalid))) != []


@pytest.mark.parametrize(
    "prose",
    [
        "n + 1 = 4, and x - 1 = 3, and x-1 = 3",
        r"$\Phi(3/4) = 0.72$ and $\log 4/2 = 0.28$",
        r"$1/4 = 1 - p$ and $1/4 = 2 \pi$ and $1/4 = 2x$",
        "TPR at 0.9 = 0.72, and F1 = 0.28",
        "With no positives, 0/0 = 1 is no answer.",
        "See chapters 7, 8 and 11, Figure 9.6 and Fawcett (2006), or (Youden, 1950).",
        "Its 95% interval. Call `f(77)`. [Ties](04-ties.ipynb#8-cases)",
    ],
)
def test_find_prose_errors_ignores_symbolic_equations_and_references(prose):
    assert find_prose_errors(build_page(prose)) == []


def build_exercise_page(solution):
    """Return cells that print 0.72 above an exercise whose check asserts 0.75."""
    return [
        new_code_cell("f()", outputs=[new_output("stream", text="0.72")]),
        new_markdown_cell("**Exercise 1.1** (pencil). Take 40. <!-- given: 40 -->"),
        new_markdown_cell(f"<details><summary>Solution</summary>\n\n{solution}"),
        new_code_cell("assert f() == 0.75", metadata={"tags": ["check"]}),
    ]


@pytest.mark.parametrize(
    ("solution", "valid", "invalid"),
    [
        ("The AUC is @.", "0.75", "0.72"),
        ("**Answer: @.**", "0.75", "0.5"),
        ("**Answer: @.** It is 40/2 = 20.", "20", "40"),
    ],
)
def test_find_prose_errors_limits_exercise_to_its_own_cells(solution, valid, invalid):
    assert find_prose_errors(build_exercise_page(solution.replace("@", valid))) == []
    assert find_prose_errors(build_exercise_page(solution.replace("@", invalid))) != []


def test_error_message_names_cell_number_and_fix():
    (error,) = find_prose_errors(build_page("The AUC is 0.31."))
    assert error.startswith('cell 1 ("The AUC') and "<!-- from here: 0.31 -->" in error
