"""Find the numeric equations in prose, such as 18/25 = 0.72, and evaluate them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from tools.checks.prose.numbers import NUMBER_PATTERN, NUMERAL_REGEX, Number

TOKEN_PATTERN = re.compile(rf"{NUMBER_PATTERN.pattern}|\n\n|\\?\w+|\S")
OPERATORS = set("+-*/^")
RELATIVE_TOLERANCES = {"=": Decimal("1e-9"), "≈": Decimal("0.02")}


@dataclass(frozen=True)
class Expression:
    text: str
    value: Decimal

    @property
    def is_literal(self) -> bool:
        return bool(re.fullmatch(rf"-?{NUMERAL_REGEX}", self.text))


@dataclass(frozen=True)
class Equation:
    """An arithmetic `expression` and the `result` that the prose states for it."""

    expression: Expression
    relation: str  # "=" or "≈"
    result: Expression

    @property
    def is_correct(self) -> bool:
        exact_value = self.expression.value
        if self.result.is_literal:
            number = Number(self.result.text, is_approximate=self.relation == "≈")
            return number.is_rounding_of(exact_value)
        tolerance = RELATIVE_TOLERANCES[self.relation] * abs(exact_value)
        return abs(exact_value - self.result.value) <= tolerance


def iter_equations(text: str) -> Iterator[Equation]:
    """Yield the equations in `text`, except symbolic ones such as n + 1 = 6."""
    tokens = list(TOKEN_PATTERN.finditer(text))
    for index, token in enumerate(tokens):
        if token[0] in RELATIVE_TOLERANCES:
            left = _parse_expression(tokens[:index][::-1], direction=-1)
            right = _parse_expression(tokens[index + 1 :], direction=1)
            if left and right and not left.is_literal:
                yield Equation(left, token[0], right)
            elif left and right and not right.is_literal:
                yield Equation(right, token[0], left)


def _parse_expression(tokens: list[re.Match[str]], direction: int) -> Expression | None:
    """Parse one side of an equation: the left if `direction` is -1, the right if 1.

    `tokens` are ordered by increasing distance from the equals sign.
    """
    tokens = _take_arithmetic_tokens(tokens, direction)
    tokens = _drop_parenthetical(tokens) if direction == 1 else tokens[::-1]
    if not tokens:
        return None
    text, start, end = tokens[0].string, tokens[0].start(), tokens[-1].end()
    follows_symbol = re.search(r"(?:\w|\\[a-zA-Z]+ *)\Z", text[:start])
    precedes_symbol = re.match(r"\w| *\\(?!q?quad|end)", text[end:])
    if follows_symbol or precedes_symbol:
        return None
    value = _evaluate_arithmetic(text[start:end])
    return None if value is None else Expression(text[start:end], value)


def _take_arithmetic_tokens(
    tokens: list[re.Match[str]], direction: int
) -> list[re.Match[str]]:
    """Return the leading numbers, operators and parentheses of `tokens`."""
    depth = 0
    for index, token in enumerate(tokens):
        depth += direction * {"(": 1, ")": -1}.get(token[0], 0)
        is_punctuation = token[0] in OPERATORS | set("()")
        if depth < 0 or not (is_punctuation or NUMBER_PATTERN.fullmatch(token[0])):
            return tokens[:index]
    return tokens


def _drop_parenthetical(tokens: list[re.Match[str]]) -> list[re.Match[str]]:
    """Remove a remark that follows the result, as in "= 0.72 (18 pairs)"."""
    for index, token in enumerate(tokens[1:], start=1):
        previous = tokens[index - 1]
        follows_value = previous[0] not in OPERATORS | {"("}
        if follows_value and token[0] == "(" and token.start() > previous.end():
            return tokens[:index]
    return tokens


def _evaluate_arithmetic(text: str) -> Decimal | None:
    if re.match(r"\+|- ", text):  # the end of a symbolic expression
        return None
    source = re.sub(r"(?<=\d)\(|(?<=\)) ?\(", "*(", " ".join(text.split()))
    source = NUMBER_PATTERN.sub(
        lambda match: f"Decimal('{Number(match[0]).value}')", source
    ).replace("^", "**")
    try:
        # `text` contains only numbers, operators and parentheses.
        value = eval(source, {"Decimal": Decimal})
    except (SyntaxError, ArithmeticError, TypeError):
        return None
    return value if isinstance(value, Decimal) else None
