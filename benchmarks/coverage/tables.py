"""Render the stored simulation results as the tables of the Methods appendix."""

import json
import re
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.coverage.experiments import TABLES
from benchmarks.coverage.studies import RATES

RESULTS_PATH = Path(__file__).with_name("results.json")
PAGE_PATH = Path(__file__).parents[2] / "book" / "methods.md"
TABLE_PATTERN = re.compile(
    r"(<!-- table (\S+):.*?-->\n).*?(<!-- end of table -->)", re.DOTALL
)

QUANTILE_HEADER = [
    "Study (settings × samples)",
    "Outcome",
    "Lowest",
    "Median",
    "Highest",
]
REAL_DATA_HEADER = [
    "Study (pairs × samples)",
    "Method",
    "Lowest",
    "Median",
    "Power",
    "Ratio",
]

# Outcomes that are pooled into one row. So are those that agree up to a semicolon.
ROW_BY_OUTCOME = {
    **dict.fromkeys(RATES, "rates"),
    **dict.fromkeys(("Youden", "TPR 0.9"), "threshold"),
    **dict.fromkeys(("Youden, error in J", "TPR 0.9, error in J"), "bias of J"),
    **dict.fromkeys(("band at FPR 0.1", "band at FPR 0.5"), "TPR at FPR 0.1 or 0.5"),
    "band at FPR 0.8": "TPR at FPR 0.8",
    "DeLong": "published",
    "interval": "coverage, default",
    "interval by LeDell": "coverage, LeDell",
    "test": "rejects, default",
    "LeDell": "rejects, LeDell",
    "Nadeau and Bengio": "rejects, Nadeau–Bengio",
}


def load_results():
    return json.loads(RESULTS_PATH.read_text("utf-8")) if RESULTS_PATH.exists() else {}


def summarize_outcomes(table_name, outcomes):
    """Reduce each outcome's percentages, one per setting, to the cells of table rows."""
    if table_name == "real-data":
        return _summarize_methods(outcomes)
    rows = defaultdict(list)
    for outcome, percentages in outcomes.items():
        rows[ROW_BY_OUTCOME.get(outcome, outcome.partition(";")[0])] += percentages
    return [
        [
            name,
            *(f"{quantile:.1f}" for quantile in np.quantile(percentages, [0, 0.5, 1])),
        ]
        for name, percentages in rows.items()
    ]


def _summarize_methods(outcomes):
    ratio = sum(outcomes["default, power"]) / sum(outcomes["published, power"])
    rows = []
    for method, ratio_text in ("default", f"{ratio:.2f}"), ("published", ""):
        coverage, power = outcomes[f"{method}, coverage"], outcomes[f"{method}, power"]
        values = min(coverage), np.median(coverage), np.mean(power)
        rows.append([method, *(f"{value:.1f}" for value in values), ratio_text])
    return rows


def format_title(experiment):
    counts = f"{len(experiment.settings)} × {experiment.replication_count:,}"
    return f"{experiment.title} ({counts})"


def save_rows(table_name, experiment, rows):
    """Store one experiment's rows. Its key changes with its size, so none goes stale."""
    results = load_results() | {f"{table_name}: {format_title(experiment)}": rows}
    keys = (f"{name}: {format_title(e)}" for name in TABLES for e in TABLES[name])
    lines = (
        json.dumps({key: results[key]}, ensure_ascii=False)[1:-1]
        for key in keys
        if key in results
    )
    RESULTS_PATH.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def render_page():
    """Return the appendix's text with each marked table rendered from the results."""
    results = load_results()

    def render_table(match):
        start, name, end = match.groups()
        header = REAL_DATA_HEADER if name == "real-data" else QUANTILE_HEADER
        table = [header, ["---", "---"] + ["--:"] * (len(header) - 2)]
        for title in map(format_title, TABLES[name]):
            first_row, *other_rows = results[f"{name}: {title}"]
            table += [[title, *first_row], *(["", *row] for row in other_rows)]
        lines = "".join(f"| {' | '.join(row)} |\n" for row in table)
        return f"{start}\n{lines}\n{end}"

    return TABLE_PATTERN.sub(render_table, PAGE_PATH.read_text("utf-8"))


def write_tables():
    PAGE_PATH.write_text(render_page(), "utf-8")
