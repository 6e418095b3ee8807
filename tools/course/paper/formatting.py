"""Format numbers, lists, labels and small tables for print."""

import math
from collections.abc import Iterable, Mapping
from decimal import ROUND_HALF_UP, Decimal
from numbers import Real
from typing import Any


def format_number(value: float, decimals: int | None = None) -> str:
    """Round half up, as students do. By default, to 3 decimals without trailing zeros."""
    if math.isinf(value):  # the first threshold of a curve, or a likelihood ratio
        return "∞" if value > 0 else "−∞"
    quantum = Decimal(10) ** -(3 if decimals is None else decimals)
    rounded = Decimal(f"{value:.10f}").quantize(quantum, ROUND_HALF_UP) + 0
    if decimals is None:
        rounded = rounded.normalize()
    return f"{rounded:,f}".replace("-", "−")


def format_value(value: Any) -> str:
    return format_number(float(value)) if isinstance(value, Real) else str(value)


def format_list(values: Iterable[Any]) -> str:
    *leading, last = map(format_value, values)
    return f"{', '.join(leading)} and {last}" if leading else last


def format_labels(labels: Iterable[int]) -> list[str]:
    return ["+" if label else "−" for label in labels]


def format_table(rows: Mapping[str, Iterable[Any]]) -> str:
    """Return an HTML table with row headings, on one line so that Markdown leaves it."""
    html_rows = (
        f"<tr><th>{heading}</th>"
        f"{''.join(f'<td>{format_value(value)}</td>' for value in row)}</tr>"
        for heading, row in rows.items()
    )
    return f"<table>{''.join(html_rows)}</table>"
