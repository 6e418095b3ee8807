"""Mark each of a student's functions independently."""

from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from tools.course.assignments.assignment import Assignment, Question, has_tag
from tools.course.grading import process
from tools.course.grading.programs import Program, generate_programs
from tools.course.grading.results import FunctionResult, get_failure_message
from tools.course.grading.statements import NotebookCode, Statement, select_dependencies

# Limits on the search for a function's best program.
MAX_PROGRAM_COUNT = 100
MAX_TIMEOUT_COUNT = 9


class Marker:
    def __init__(self, assignment: Assignment) -> None:
        self.questions = assignment.questions
        cells = [c for c in assignment.source.cells if c.cell_type == "code"]
        self.solution_code = NotebookCode(
            [c.source for c in cells if not has_tag(c, "student")]
        )

    def mark_function(self, code: NotebookCode, question: Question) -> FunctionResult:
        name = question.name
        if not (versions := {statement.text for statement in code.find_bindings(name)}):
            reason = _explain_missing_function(code, name)
            return FunctionResult(question, rejection_reason=reason)
        result = self._search_programs(code, question, [])
        dependencies = self._find_earlier_questions(code, question)
        if dependencies and not result.has_full_marks:
            # Retry with the instructor's earlier functions, so an error counts once.
            retry_result = self._search_programs(code, question, dependencies)
            if retry_result.rejection_reason:
                self._check_solutions(dependencies)
            if retry_result.marks >= result.marks:
                result = retry_result
        is_redefined = len(versions) > 1 or code.has_unparsable_definition(name)
        if is_redefined and not result.rejection_reason:
            remark = "is defined more than once, and the best version was marked"
            return replace(result, remarks=(remark, *result.remarks))
        return result

    def _find_earlier_questions(
        self, code: NotebookCode, question: Question
    ) -> list[Question]:
        """Return the questions before ``question`` whose functions its answer uses."""
        program = select_dependencies(code.statements, [question.name])
        names = {name for statement in program for name in statement.referenced_names}
        index = [q.name for q in self.questions].index(question.name)
        return [q for q in self.questions[:index] if q.name in names]

    def _search_programs(
        self, code: NotebookCode, question: Question, provided_questions: list[Question]
    ) -> FunctionResult:
        """Mark ``question``, using the instructor's code for ``provided_questions``."""
        provided_names = [q.name for q in provided_questions]
        return ProgramSearch(
            question,
            select_dependencies(code.statements, [question.name], provided_names),
            provided_names,
            select_dependencies(self.solution_code.statements, provided_names),
        ).find_best()

    def _check_solutions(self, questions: list[Question]) -> None:
        for question in questions:
            if self.mark_function(self.solution_code, question).rejection_reason:
                raise RuntimeError(
                    f"The solution for {question.name} uses a forbidden library"
                )


@dataclass
class ProgramSearch:
    """A search for the candidate program that earns the most marks on ``question``."""

    question: Question
    complete_program: Program
    provided_names: list[str]  # the functions that `solution_program` supplies
    solution_program: Program
    fatal_statements: list[Statement] = field(default_factory=list)
    timeout_count: int = 0

    def find_best(self) -> FunctionResult:
        """Return the result with the most marks; of equal results, the first."""
        candidates = generate_programs(
            self.complete_program, self.question.name, self.provided_names
        )
        results: dict[Program, FunctionResult | None] = {}
        for program in islice(candidates, MAX_PROGRAM_COUNT):
            if program not in results:
                result = results[program] = self._evaluate(program)
                if result and result.has_full_marks:
                    return result
            if self.timeout_count >= MAX_TIMEOUT_COUNT:
                break
        remaining = list(islice(candidates, MAX_PROGRAM_COUNT))
        is_truncated = len(remaining) == MAX_PROGRAM_COUNT or any(
            program not in results for program in remaining
        )
        if self.complete_program not in results:
            results[self.complete_program] = self._evaluate(self.complete_program)
        best_result = max(
            filter(None, results.values()), key=lambda result: result.marks
        )
        if best_result.has_full_marks:
            return best_result
        remarks = [
            f"was marked without `{statement.text.splitlines()[0][:120]}`, "
            "which crashed or timed out"
            for statement in self.fatal_statements
        ]
        if is_truncated:
            remarks.append("uses names with too many later versions to try them all")
        return replace(best_result, remarks=tuple(remarks))

    def _evaluate(self, program: Program) -> FunctionResult | None:
        """Run the hidden tests; return None if ``program`` omits a needed definition."""
        results = self._run_tests(program)
        omitted = set(self.complete_program).difference(program)
        omitted_names = {
            name for statement in omitted for name in statement.bound_names
        }
        for result in results:
            if library := result.get("library"):
                rejection_reason = f"uses {library}, which the question does not allow"
                return FunctionResult(self.question, rejection_reason=rejection_reason)
        # Otherwise a library that is imported later would fail only some tests.
        if any(result.get("undefined_name") in omitted_names for result in results):
            return None
        return FunctionResult(
            self.question, list(map(get_failure_message, self.question.tests, results))
        )

    def _run_tests(self, program: Program) -> list[dict[str, Any]]:
        """Return one result per test, skipping statements that crash or time out."""
        solution = [statement.text for statement in self.solution_program]
        results: list[dict[str, Any]] = []
        while inputs := [test.inputs for test in self.question.tests[len(results) :]]:
            statements = [s for s in program if s not in self.fatal_statements]
            texts = [statement.text for statement in statements]
            run = process.run_job(
                (self.question.name, texts, solution, self.provided_names, inputs)
            )
            self.timeout_count += run.timed_out
            if run.fatal_statement_index is None:
                results += run.test_results
            else:
                self.fatal_statements.append(statements[run.fatal_statement_index])
        return results


def _explain_missing_function(code: NotebookCode, name: str) -> str:
    if code.has_unparsable_definition(name):
        return "is in a cell with a syntax error"
    return "was not attempted" if code.has_stub(name) else "is missing, or was renamed"
