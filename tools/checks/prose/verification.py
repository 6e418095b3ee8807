"""Report the numbers in a page's prose that have no source, and wrong equations."""

import re
from collections.abc import Iterator
from decimal import Decimal

from nbformat import NotebookNode

from tools.checks.prose.arithmetic import iter_equations
from tools.checks.prose.numbers import (
    NUMBER_PATTERN,
    Number,
    extract_values,
    normalize_prose,
    parse_number,
)
from tools.checks.prose.sections import (
    CodeValues,
    Passage,
    collect_code_values,
    read_cells,
    split_sections,
)
from tools.common.cells import ANSWER_PATTERN
from tools.common.paths import BOOK_DIRECTORY

EXEMPT_VALUES = {Decimal(value) for value in ("0", "0.5", "1", "2")}
DECLARATION_PATTERN = re.compile(r"<!-- (?:given|from ([\w-]+)):(.*?)-->", re.DOTALL)


def find_prose_errors(cells: list[NotebookNode]) -> list[str]:
    """Return one message for each distinct error in the prose of `cells`."""
    page_values = collect_code_values(cells)
    errors = (
        error
        for section in split_sections(cells)
        for error in _iter_section_errors(section, page_values)
    )
    return list(dict.fromkeys(errors))


def _iter_section_errors(
    section: list[Passage], page_values: CodeValues
) -> Iterator[str]:
    texts = [normalize_prose(passage.markdown) for passage in section]
    quoted_values = extract_values(" ".join(texts))
    accepted_values = set(EXEMPT_VALUES)
    # Declarations and equations apply to the whole section, so read them first.
    for passage, text in zip(section, texts):
        for source_page, numerals in DECLARATION_PATTERN.findall(passage.markdown):
            for number in map(parse_number, NUMBER_PATTERN.finditer(numerals)):
                accepted_values.add(number.value)
                if error := _find_declaration_error(
                    number, source_page, quoted_values, page_values
                ):
                    yield f"{passage.location}: {error}"
        for equation in iter_equations(text):
            accepted_values |= extract_values(equation.result.text)
            if not equation.is_correct:
                yield (
                    f"{passage.location}: {equation.expression.text} is "
                    f"{float(equation.expression.value):.6g}, not "
                    f"{equation.result.text}. Correct it, or write ≈ if an "
                    "intermediate value is rounded."
                )
    for passage, text in zip(section, texts):
        if error := _find_answer_error(passage, text):
            yield f"{passage.location}: {error}"
        for match in NUMBER_PATTERN.finditer(text):
            number = parse_number(match)
            if number.value in accepted_values or number in passage.adjacent_values:
                continue
            accepted_values.add(number.value)  # report each value once per section
            yield f"{passage.location}: {_format_unsourced_error(match, page_values)}"


def _find_answer_error(passage: Passage, text: str) -> str | None:
    """Require that a pencil exercise's answer is computed.

    Readers are graded against it, so a declaration or an exempt value is not enough.
    """
    match = ANSWER_PATTERN.search(passage.markdown)
    if not match:
        return None
    answer = Number(match[2].lstrip("−-"))
    results = " ".join(equation.result.text for equation in iter_equations(text))
    if answer.value in extract_values(results) or answer in passage.adjacent_values:
        return None
    return (
        f"nothing computes the answer {answer.text}. Show its equation in the "
        "solution, or assert it in a check cell below."
    )


def _find_declaration_error(
    number: Number,
    source_page: str,
    quoted_values: set[Decimal],
    page_values: CodeValues,
) -> str | None:
    """Check one number of a declaration. `source_page` is "" for `given:`."""
    if number.value not in quoted_values:
        return f"a comment lists {number.text}, which this section does not quote."
    if not source_page:
        return None
    if source_page != "here":
        paths = list(BOOK_DIRECTORY.glob(f"{source_page}.*"))
        if not paths:
            return f"a comment cites {source_page}, but book/ has no such page."
        page_values = collect_code_values(read_cells(paths[0]))
    if number not in page_values:
        return (
            f"a comment cites {number.text} from {source_page}, where no cell gives it."
        )
    return None


def _format_unsourced_error(match: re.Match[str], page_values: CodeValues) -> str:
    text = match[0]
    context = match.string[max(0, match.start() - 25) : match.end() + 25]
    suggestion = (
        f"if you mean the {text} elsewhere on this page, add <!-- from here: {text} -->"
        if parse_number(match) in page_values
        else f"add <!-- from NN-page: {text} -->, or <!-- given: {text} --> for an input"
    )
    return (
        f'{text} in "{" ".join(context.split())}" is not in the adjacent code cells. '
        f"Correct it, print it there, show its equation, or {suggestion}."
    )
