"""Generate the options table and the limits of book/report.md from the code."""

from dataclasses import fields

from sphinx.application import Sphinx

from rocauc.report import LIMITS
from rocauc.report._options import Options, get_flag

OPTIONS_PLACEHOLDER = "Run `rocauc report --help` for the options."
LIMITS_PLACEHOLDER = "`rocauc report --help` gives the limits."


def insert_options_and_limits(app: Sphinx, docname: str, source: list[str]) -> None:
    rows = ["| Option | Meaning |", "|---|---|"]
    for option in fields(Options):
        usage = f"{get_flag(option)} {option.metadata['metavar']}".strip()
        rows.append(f"| `{usage}` | {option.metadata['help']} |")
    source[0] = source[0].replace(OPTIONS_PLACEHOLDER, "\n".join(rows))
    source[0] = source[0].replace(LIMITS_PLACEHOLDER, LIMITS)
