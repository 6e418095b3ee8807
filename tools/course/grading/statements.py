"""Parse a notebook's code, and select the statements that one function depends on.

Unrelated statements, which may loop, exit or raise, are never executed.
"""

import ast
import builtins
import re
import symtable
import warnings
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from IPython.core.inputtransformer2 import TransformerManager

DEFINITION_NODES = (ast.FunctionDef, ast.ClassDef)
WRAPPER_MAGIC_PATTERN = re.compile(r"\A\s*%%(time|capture)\b.*")


@dataclass(frozen=True, eq=False)
class Statement:
    node: ast.stmt
    text: str
    bound_names: set[str]
    mutated_names: set[str]  # in place, as in table[0] = 1 or table.append(1)
    referenced_names: set[str]


class NotebookCode:
    def __init__(self, cells: list[str]) -> None:
        self.statements: list[Statement] = []
        self.unparsable_cells: list[str] = []
        for cell in cells:
            try:
                self.statements += _parse_cell(cell)
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                self.unparsable_cells.append(cell)
        # Ignore assignments that shadow a function or np, as savings = savings(...) does.
        function_names = {*dir(builtins), "np"}
        for statement in self.statements:
            if isinstance(statement.node, ast.FunctionDef):
                function_names |= (
                    set() if _is_stub(statement.node) else statement.bound_names
                )
            elif not (
                _is_import(statement.node) or _is_alias(statement, function_names)
            ):
                statement.bound_names.difference_update(
                    function_names - _find_defined_names(statement.node)
                )

        # A call such as plt.plot(...) or np.seterr(...) is not a dependency.
        module_names: set[str] = set()
        for statement in self.statements:
            module_names -= statement.bound_names
            if _is_import(statement.node):
                module_names |= statement.bound_names
            statement.mutated_names.difference_update(module_names)

    def find_bindings(self, name: str) -> list[Statement]:
        """Return the statements that bind ``name``, except unedited stubs."""
        return [
            s for s in self.statements if name in s.bound_names and not _is_stub(s.node)
        ]

    def has_stub(self, name: str) -> bool:
        return any(name in s.bound_names and _is_stub(s.node) for s in self.statements)

    def has_unparsable_definition(self, name: str) -> bool:
        return any(
            re.search(rf"\bdef\s+{name}\b", cell) for cell in self.unparsable_cells
        )

    def get_literals(self, name: str) -> Iterator[str]:
        """Yield each non-empty string or integer literal assigned to ``name``, as text."""
        for statement in self.find_bindings(name):
            match statement.node:
                case ast.Assign(value=ast.Constant(value=str() | int() as value)):
                    if text := str(value).strip():
                        yield text


def select_dependencies(
    statements: Sequence[Statement],
    names: Collection[str],
    provided_names: Collection[str] = (),
) -> tuple[Statement, ...]:
    """Return the ``statements`` that ``names`` depend on, transitively and in order.

    Definitions of ``provided_names`` are omitted.
    """
    reached_names = {*names, "*"}
    while True:
        required_names = reached_names - set(provided_names)
        selected = tuple(
            s
            for s in statements
            if (s.bound_names | s.mutated_names) & required_names
            and not _is_stub(s.node)
        )
        new_names = {
            name for s in selected for name in s.referenced_names
        } - reached_names
        if not new_names:
            return selected
        reached_names |= new_names


def _parse_cell(cell: str) -> list[Statement]:
    with warnings.catch_warnings(action="ignore"):
        transformer = TransformerManager()  # type: ignore[no-untyped-call]
        source = transformer.transform_cell(WRAPPER_MAGIC_PATTERN.sub("", cell))
        nodes = ast.parse(source).body
        return [
            _analyze_statement(node)
            for node in nodes
            if not isinstance(node, ast.Delete)
        ]


def _analyze_statement(node: ast.stmt) -> Statement:
    text = ast.unparse(node)
    table = symtable.symtable(text, "<cell>", "exec")
    symbols = table.get_symbols()
    bound_names = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        bound_names.add("*")
    return Statement(
        node,
        text,
        bound_names,
        set(_find_mutated_names(node)),
        set(_find_global_references(table)),
    )


def _find_global_references(table: symtable.SymbolTable) -> Iterator[str]:
    for symbol in table.get_symbols():
        if symbol.is_global() and symbol.is_referenced():
            yield symbol.get_name()
    for child in table.get_children():
        yield from _find_global_references(child)


def _find_mutated_names(node: ast.AST) -> Iterator[str]:
    match node:
        case (
            ast.Subscript(value=ast.Name(id=name), ctx=ast.Store())
            | ast.Attribute(value=ast.Name(id=name), ctx=ast.Store())
            | ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name))))
        ):
            yield name
    if not isinstance(node, DEFINITION_NODES):
        for child in ast.iter_child_nodes(node):
            yield from _find_mutated_names(child)


def _find_defined_names(node: ast.stmt) -> set[str]:
    return {
        inner.name for inner in ast.walk(node) if isinstance(inner, DEFINITION_NODES)
    }


def _is_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom)


def _is_alias(statement: Statement, function_names: Collection[str]) -> bool:
    """Whether ``statement`` assigns a lambda, or one of ``function_names``."""
    match statement.node:
        case ast.Assign(value=ast.Lambda()):
            return True
        case ast.Assign(value=ast.Name(id=name)):
            return name in function_names
    return False


def _is_stub(node: ast.stmt) -> bool:
    match node:
        case ast.FunctionDef(body=[ast.Return(value=ast.Constant(value=None))]):
            return True
    return False
