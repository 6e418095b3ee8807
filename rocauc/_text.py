"""Make users' text safe to print."""

import unicodedata

CONTROL_CATEGORIES = ("Cc", "Cf", "Cs", "Zl", "Zp")
JOINERS = "\u200c\u200d"  # invisible, but part of Persian words and of emoji


def escape_control_characters(text: str) -> str:
    r"""Return `text` with escape sequences for characters that act on a terminal.

    >>> print(escape_control_characters("a\x1b[2J\n"))
    a\x1b[2J\n
    """
    return "".join(
        ascii(character)[1:-1] if _is_control(character) else character
        for character in text
    )


def _is_control(character: str) -> bool:
    category = unicodedata.category(character)
    return category in CONTROL_CATEGORIES and character not in JOINERS
