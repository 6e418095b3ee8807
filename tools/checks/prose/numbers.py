"""Extract the numbers in prose, in cell outputs and in code."""

import ast
import re
from dataclasses import dataclass
from decimal import Decimal

NUMERAL_REGEX = r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)?(?:e[-+]?\d+)?%?"
NUMBER_PATTERN = re.compile(rf"(?<![\w.]){NUMERAL_REGEX}")
APPROXIMATION_PATTERN = re.compile(
    r"(?:\b(?:about|roughly|nearly|around|almost)|≈)[\s-]*$", re.IGNORECASE
)
# Text whose digits are not results.
IGNORED_TEXT_PATTERN = re.compile(
    r"""```.*?``` | `[^`\n]*` | <!--.*?--> | </?[a-z]+(?:\ [\w-]+="[^"]*")*>
    | \]\([^)]*\) | https?://\S+  # link targets
    | \b(?:chapter|section|figure|exercise|hint|step|python|utf)s?[\ -][A\d][\d.]*
      (?:(?:,\ |,?\ and\ |\ to\ )\d[\d.]*)*
    | \((?:[^()\n]*[a-z.],\ )?(?:19|20)\d\d\)  # the year of a citation
    | \b95\\?%(?=\ (?:\w+\ )?(?:confidence|interval|band))
    | \[\d+(?=\]) | ^\ *(?:\d+\.|[-*])\  # a chapter number as link text; a list marker
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL | re.MULTILINE,
)
SYMBOL_REPLACEMENTS = {
    r"\\(?:times|cdot)(?![a-z])|[×·]|(?<=%) of(?= \d)": "*",
    r"\\div(?![a-z])|÷|(?<=\d) out of(?= \d)": "/",
    r"\\approx(?![a-z])": "≈",
    r"\\[dt]?frac(\d)(\d)": r"(\1/\2)",
    r"\\(?:left|right|[Bb]ig)(?![a-z])|\\[,;!\\]|&|\$": " ",
    r"\{,\}": ",",
    r"\\%": "%",
    "−": "-",
    "½": "(1/2)",
    "²": "^2",
}
# Each matches an innermost LaTeX group, so nested groups need repeated passes.
GROUP_REPLACEMENTS = {
    r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}": r"((\1)/(\2))",
    r"\\sqrt\{([^{}]*)\}": r"((\1)^0.5)",
    r"\^\{([^{}]*)\}": r"^(\1)",
    r"\\(?:mathbf|text)\{([^{}]*)\}": r"\1",
}


@dataclass(frozen=True)
class Number:
    """A number as it is written, which determines its precision."""

    text: str
    is_approximate: bool = False  # as in "about 900": trailing zeros are insignificant

    @property
    def value(self) -> Decimal:
        magnitude = Decimal(self.text.replace(",", "").removesuffix("%"))
        return magnitude.scaleb(-2) if self.text.endswith("%") else magnitude

    def is_rounding_of(self, exact_value: Decimal) -> bool:
        """Return whether `exact_value` rounds to this number.

        An integer is treated as an exact count, unless `is_approximate` is set.
        """
        exponent = int(self.value.as_tuple().exponent)
        if exponent >= 0:
            if not self.is_approximate:
                return abs(exact_value - self.value) < Decimal("1e-9")
            exponent = int(self.value.normalize().as_tuple().exponent)
        return abs(exact_value - self.value) <= Decimal(5).scaleb(exponent - 1)

    def matches_output(self, printed_value: Decimal) -> bool:
        """Return whether this number is a valid quotation of `printed_value`.

        A single decimal such as 0.7 must be exact, or almost any output would match.
        """
        if re.fullmatch(r"0\.\d", self.text) and not self.is_approximate:
            return self.value == printed_value
        return self.is_rounding_of(printed_value)


def normalize_prose(markdown: str) -> str:
    """Remove ignored text from `markdown`, and convert LaTeX to ASCII arithmetic."""
    text = IGNORED_TEXT_PATTERN.sub(" | ", markdown).replace("*", "")
    for pattern, replacement in SYMBOL_REPLACEMENTS.items():
        text = re.sub(pattern, replacement, text)
    while any(re.search(pattern, text) for pattern in GROUP_REPLACEMENTS):
        for pattern, replacement in GROUP_REPLACEMENTS.items():
            text = re.sub(pattern, replacement, text)
    return text


def parse_number(match: re.Match[str]) -> Number:
    """Convert a match of `NUMBER_PATTERN`, noting a preceding word such as "about"."""
    preceding_text = match.string[max(0, match.start() - 20) : match.start()]
    return Number(match[0], bool(APPROXIMATION_PATTERN.search(preceding_text)))


def extract_values(text: str) -> set[Decimal]:
    return {Number(numeral).value for numeral in NUMBER_PATTERN.findall(text)}


def extract_literals(source: str) -> set[Decimal]:
    """Return the numeric literals of `source`, ignoring strings and comments."""
    return {
        Decimal(repr(node.value))
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Constant) and type(node.value) in (int, float)
    }
