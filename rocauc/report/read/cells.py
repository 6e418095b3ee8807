"""Parse one cell: as text, a label, a number or a missing value."""

import math
import re
from decimal import Decimal
from functools import lru_cache
from numbers import Integral, Real
from typing import Any, NamedTuple

from rocauc.report._text import normalize_name

MAX_EXACT_INTEGER = 2**53  # float64 holds every integer up to here

# How R, pandas, spreadsheets, databases and people write "no value".
DASHES = {"-", "--", "–", "—"}
NA_VALUES = {
    *("", "?", ".", *DASHES),
    *("na", "n/a", "n.a.", "<na>", "nan", "nat", "null", r"\n", "missing"),
    *("#n/a", "#nv", "#n/d", "#n/b", "#н/д", "#getting_data"),
}
# Such as #DIV/0!, #SPILL!, #NAME?, #¡VALOR! and LibreOffice's Err:502.
SPREADSHEET_ERROR = re.compile(r"#[¡¿]?[^\W\d_]{2}[\w/]{0,20}[!?]|err:[0-9]{3}")

# Full-width forms, the typographic minus and no-break spaces, as ASCII.
ASCII_TRANSLATION = str.maketrans(
    "０１２３４５６７８９．，＋－％＜＞−’\xa0\u202f\u2009", "0123456789.,+-%<>-'   "
)
NUMBER_PATTERN = re.compile(
    r"(?:([<>]=?|[≤≥]) *)?([+-]?[0-9.,' ]+?)([eE][+-]?[0-9]+)?( ?%)?"
)
MANTISSA_PATTERNS = {
    mark: re.compile(
        rf"[+-]?(?:(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{thousands} '][0-9]{{3}})+)"
        rf"(?:[{mark}][0-9]*)?|[{mark}][0-9]+)"
    )
    for mark, thousands in (".,", ",.")
}


class ParsedNumber(NamedTuple):
    value: Any
    """A float, or an int that a float would round."""
    notation: str = "plain"
    """One of "plain", "percent" and "boolean". A column may use only one."""
    decimal_mark: str = ""
    """The decimal mark that the cell implies, if any."""
    is_ambiguous: bool = False
    """Whether that mark might instead separate thousands, as in 1,234."""
    inequality: str = ""
    """For a result censored at a laboratory's limit: "<", "≤", ">" or "≥"."""
    has_thousands_separator: bool = False
    """Whether the other mark separates thousands, as the comma does in 1,234.5."""


def is_missing_value(text: str) -> bool:
    """Return whether normalized `text` spells a missing value, in any letter case."""
    key = text.casefold()
    if key in NA_VALUES:
        return True
    return ("#" in key or ":" in key) and SPREADSHEET_ERROR.fullmatch(key) is not None


def format_cell(cell: Any) -> str:
    """Return a cell as a spreadsheet would display it."""
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, bytes):
        return _decode_bytes(cell)
    text = "" if cell is None else str(cell)
    if text in ("nan", "NaN", "<NA>", "NaT"):
        return ""
    return text.removesuffix(".0") if isinstance(cell, Real) else text


def _decode_bytes(cell: bytes) -> str:
    """Return printable UTF-8 as text, and other bytes in hex, so ids stay distinct."""
    text = cell.decode(errors="surrogateescape")  # a surrogate is not printable
    return text.strip() if text.isprintable() else f"0x{cell.hex()}"


def parse_number(cell: Any, decimal_mark: str | None = None) -> ParsedNumber | None:
    """Parse a finite number. Return None if it is missing, or else raise ValueError."""
    if isinstance(cell, Real | Decimal) and not isinstance(cell, bool):
        if cell != cell:
            return None
        return ParsedNumber(
            int(cell) if isinstance(cell, Integral) else _check_finite(float(cell))
        )
    return _parse_text(format_cell(cell), decimal_mark)


@lru_cache(maxsize=4096)
def _parse_text(text: str, decimal_mark: str | None) -> ParsedNumber | None:
    match = NUMBER_PATTERN.fullmatch(text.translate(ASCII_TRANSLATION))
    if match is None or text == ".":
        key = normalize_name(text)
        if is_missing_value(key) or key == "none":  # as a label, "none" is a class
            return None
        return ParsedNumber(float(("false", "true").index(key)), "boolean")

    inequality, mantissa, exponent, percent = match.groups("")
    valid_marks = [
        m for m in decimal_mark or ".," if MANTISSA_PATTERNS[m].fullmatch(mantissa)
    ]
    if not valid_marks:
        raise ValueError(text)
    # If both marks are valid, take the one that the cell contains as its decimal mark.
    mark = next((m for m in valid_marks if m in mantissa), valid_marks[0])
    has_mark = "." in mantissa or "," in mantissa
    canonical = re.sub(f"[^0-9{mark}+-]", "", mantissa).replace(mark, ".") + exponent
    value: Any = _check_finite(float(canonical))
    if abs(value) >= MAX_EXACT_INTEGER and re.fullmatch(r"[+-]?\d+(\.0*)?", canonical):
        value = int(Decimal(canonical))
    return ParsedNumber(
        value,
        "percent" if percent else "plain",
        mark if has_mark else "",
        has_mark and len(valid_marks) == 2,
        {"<=": "≤", ">=": "≥"}.get(inequality, inequality),
        ("," if mark == "." else ".") in mantissa,
    )


def _check_finite(value: float) -> float:
    if math.isinf(value):
        raise ValueError(value)
    return value


def is_number(cell: Any) -> bool:
    try:
        return parse_number(cell) is not None
    except ValueError:
        return False


def normalize_label(cell: Any) -> str:
    """Return a key that is equal for Yes and yes, and for 1, 1.0 and +1."""
    key = normalize_name(format_cell(cell)).replace("−", "-")
    if re.fullmatch(r"[+-]?[0-9]{1,20}([.,][0-9]*)?(e[+-]?[0-9]{1,2})?", key):
        return f"{Decimal(key.replace(',', '.')).normalize() + 0:f}"  # -0 + 0 is 0
    return key
