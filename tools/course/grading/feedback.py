"""Write a feedback file for each student, and one page with all written answers."""

import re
from collections.abc import Iterator
from pathlib import Path

from jinja2 import Template

from tools.course.assignments.assignment import Assignment, has_tag
from tools.course.files import recreate_directory
from tools.course.grading.entries import COMMENT_COLUMN, TOTAL_COLUMN, Entry, is_number
from tools.course.grading.submissions import is_same_id
from tools.course.markdown import MarkdownParser

TEMPLATE_PATH = Path(__file__).with_name("written.html")
OVERRIDE_NOTICE = "  Your instructor set this mark."


def write_feedback(
    assignment: Assignment, entries: list[Entry], output_directory: Path
) -> None:
    (recreate_directory(output_directory) / "feedback").mkdir()
    for entry in entries:
        identifier = entry.student_id or Path(entry.submission.file).stem
        name = re.sub(r"[^\w-]", "_", identifier)[:40] + f"-entry{entry.number}.txt"
        text = "\n".join(_format_feedback_lines(assignment, entry)) + "\n"
        (output_directory / "feedback" / name).write_text(text, encoding="utf-8")
    page = Template(TEMPLATE_PATH.read_text(encoding="utf-8"), autoescape=True).render(
        assignment=assignment,
        guidance=_render_guidance(assignment),
        answers=[
            (entry, _build_model_answers(assignment, entry))
            for entry in sorted(entries, key=lambda entry: entry.number)
            if entry.submission.code is not None
        ],
    )
    (output_directory / "written.html").write_text(page, encoding="utf-8")


def _format_feedback_lines(assignment: Assignment, entry: Entry) -> Iterator[str]:
    def format_mark(name: str, value: object, maximum: float) -> str:
        if not is_number(value):
            return f"{name}: not marked yet"
        return f"{name}: {value:g} of {maximum:g}"

    row, max_marks = entry.row, assignment.marks
    yield f"Feedback on {assignment.name}"
    identity = entry.student_name, entry.student_id, entry.submission.file
    yield ", ".join(filter(None, identity))
    if not entry.submission.function_results:
        yield "\nNo answers could be marked in this file. Ask your instructor."
        for name in (q.name for q in assignment.questions if is_number(row[q.name])):
            yield f"\n{format_mark(name, row[name], max_marks[name])}\n{OVERRIDE_NOTICE}"
    for result in entry.submission.function_results:
        name = result.question.name
        yield "\n" + format_mark(name, row[name], max_marks[name])
        if row[name] != result.marks:
            yield OVERRIDE_NOTICE
        yield from (
            f"  It {text}."
            for text in (result.rejection_reason, *result.remarks)
            if text
        )
        for test, failure in zip(result.question.tests, result.failure_messages):
            outcome = f"Wrong: {test.description}. It {failure}."
            yield f"  {outcome}" if failure else f"  Right: {test.description}."
    for part in assignment.rubric:
        yield "\n" + format_mark(part.name, row[part.name], part.marks)
        yield f"  A full answer: {part.description}."
    if row[COMMENT_COLUMN]:
        yield f"\nComment: {row[COMMENT_COLUMN]}"
    yield "\n" + format_mark(TOTAL_COLUMN, row[TOTAL_COLUMN], sum(max_marks.values()))


def _render_guidance(assignment: Assignment) -> str:
    """Render the hidden Markdown cells that follow the rubric as HTML."""
    cells = assignment.source.cells
    start = next((i for i, c in enumerate(cells) if has_tag(c, "rubric")), len(cells))
    notes = [
        cell.source
        for cell in cells[start:]
        if cell.cell_type == "markdown" and has_tag(cell, "hidden")
    ]
    return str(MarkdownParser().render("\n\n".join(notes)))


def _build_model_answers(assignment: Assignment, entry: Entry) -> dict[str, str]:
    """Return model answers by heading: two if the instructor changed the student's id."""
    notebook_id = entry.submission.student_id
    if not notebook_id or is_same_id(notebook_id, entry.student_id):
        ids = {"from their data": entry.student_id}
    else:
        ids = {
            f"for the id in the spreadsheet, {entry.student_id}": entry.student_id,
            f"for the id in their notebook, {notebook_id}": notebook_id,
        }
    return {
        heading: _build_model_answer(assignment, student_id)
        for heading, student_id in ids.items()
    }


def _build_model_answer(assignment: Assignment, student_id: str) -> str:
    if not student_id:
        return "With no id, this student's data cannot be generated."
    try:
        return assignment.model_answer(student_id)
    except Exception as error:  # one id's failure must not abort the page
        return f"model_answer failed for this id, with {error!r}."
