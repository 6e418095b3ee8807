"""Call ``rocauc.report`` for the form. Bad input returns ``{"error": message}``."""

import re
from collections.abc import Callable
from dataclasses import fields
from functools import cache, wraps
from pathlib import Path
from typing import Any

import rocauc.report
from rocauc.report._options import Options
from rocauc.report.write.slider import MAX_DISTINCT_SCORES

NUMERIC_OPTIONS = [
    option.name for option in fields(Options) if "domain" in option.metadata
]
# A semicolon, also as a Japanese keyboard types it, or a comma and a space after a
# number. A comma with no space is a decimal mark.
THRESHOLD_SEPARATOR = re.compile(r"[;；、]|(?<=[\d%]),\s")
FALLBACK_ADVICE = (
    "Save just the columns that are needed as CSV, or use the report command."
)


def catch_input_errors(task: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(task)
    def wrapper(**options: Any) -> Any:
        try:
            return task(**options)
        except rocauc.report.InputError as error:
            return {"error": str(error)}
        except ModuleNotFoundError:  # there is no Parquet reader for browsers
            return {
                "error": f"This page cannot read that kind of file. {FALLBACK_ADVICE}"
            }
        except MemoryError:
            return {
                "error": f"The table does not fit in this browser. {FALLBACK_ADVICE}"
            }

    return wrapper


@catch_input_errors
def preview_table(sheet: str | None = None, **options: Any) -> dict[str, Any]:
    """Preview ``sheet``, or the default sheet if the workbook has none of that name."""
    try:
        return rocauc.report.preview(sheet=sheet, **options)
    except rocauc.report.InputError as error:
        if sheet is None:
            raise
        table = rocauc.report.preview(**options)
        if sheet in table["sheets"]:  # unreadable: the form must offer the others
            return {"error": str(error), "sheets": table["sheets"]}
        return table


@catch_input_errors
def build_report(**options: Any) -> dict[str, str]:
    """Return the page to download, and one to display whose slider has every score."""
    result = analyze_table(**options)
    html = result.to_html()
    score_counts = (len(roc.thresholds) - 1 for roc in result.rocs.values())
    has_finer_slider = min(score_counts) <= MAX_DISTINCT_SCORES
    return {
        "html": html,
        "display_html": result.to_html(all_thresholds=True)
        if has_finer_slider
        else html,
        "file_name": f"{Path(options['path']).stem}-report.html",
    }


def analyze_table(**options: Any) -> rocauc.report.Report:
    """Call ``report``, after parsing the text that was typed in the form."""
    for name in options.keys() & NUMERIC_OPTIONS:
        options[name] = _parse_number(options[name])
    if "threshold" in options:
        thresholds = map(str.strip, THRESHOLD_SEPARATOR.split(options["threshold"]))
        options["threshold"] = list(filter(None, thresholds))
    return rocauc.report.report(**options)


@cache
def warm_up_report() -> None:
    """Import and compile a report's code once, while the reader selects columns."""
    table = {"y": [0, 0, 1, 1], "a": [1, 3, 2, 4], "b": [2, 1, 3, 4]}
    rocauc.report.report(table, label="y", scores=["a", "b"]).to_html()


def _parse_number(text: str) -> float | str:
    """Return ``text`` as a float, or unchanged for ``report`` to reject."""
    try:
        if text.startswith("0,"):  # a phone's keypad may have no decimal point
            text = text.replace(",", ".")
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        return text
