"""Write a release's pickle fixture: ``python stored_reports.py RELEASE OUTPUT``.

Run it in an empty directory, with that release of `rocauc` on the path. Each report is
stored beside the `to_dict()`, text and methods paragraph that the release gave.
"""

import lzma
import pickle
import sys
from pathlib import Path

import numpy as np
import pandas as pd

from rocauc.report import InputError, report

ROW_COUNT = 36
COSTS = {"fn_cost": 5, "fp_cost": 2, "prevalence": 0.1}
CONSTRAINTS = {"max_fpr": 0.1, "min_tpr": 0.9}
OPTIONS_IN_0_1 = {
    "rules": {"scores": ["a", "b"], **COSTS, **CONSTRAINTS},
    "missing values": {"scores": "incomplete", "drop_missing": True, "fn_cost": 3},
    "constant": {"scores": ["a", "constant"], "lower_is_positive": True},
    "one positive": {"scores": ["a", "b"], "label": "rare"},
}
OPTIONS_IN_0_2 = {
    "delong": {"scores": ["a", "b", "constant"], "method": "delong", "by": "ward"},
    "groups": {"scores": ["a", "b"], "group": "id", "by": "ward", "threshold": 0.5},
    "weights": {"scores": ["a", "b", "down"], "weight": "w", "by": "ward"},
    "groups and weights": {
        "scores": "a",
        "low_scores": "down",
        "group": "id",
        "weight": "w",
        "threshold": {"down": 8},
    },
    "no subgroup AUC": {"scores": "a", "by": "y"},
    "third label": {"scores": "a", "label": "grade", "positive": "c", "negative": "a"},
    "censored": {"scores": ["assay", "percent", "huge"], "threshold": "percent=30%"},
    "option names": {"scores": "down", "option_names": {"low_scores": "Low scores"}},
}


def build_frame():
    rng, rows = np.random.default_rng(0), np.arange(ROW_COUNT)
    y = (rows % 3 == 0).astype(int)
    a, b = (rng.normal(size=(2, ROW_COUNT)) + np.outer([2, 0.5], y)).round(2)
    return pd.DataFrame(
        {
            "y": y,
            "rare": (rows == 0).astype(int),
            "grade": np.array(["c", "a", "b"])[rows % 3],
            "a": a,
            "b": b,
            "down": (9 - a).round(2),
            "constant": 1,
            "incomplete": np.where(rows < 2, np.nan, a),
            "assay": ["<0" if v < 0 else ">2" if v > 2 else str(v) for v in a],
            "percent": [f"{20 + 10 * v:.1f}%" for v in b],
            "huge": [2**60 + round(100 * v) for v in b],
            "id": rows // 2,
            "w": rng.integers(4, size=ROW_COUNT) / 2,
            "ward": ["tiny", *(["ward 10", "ward 2"] * ROW_COUNT)[: ROW_COUNT - 1]],
        }
    )


def build_reports(release):
    (frame := build_frame()).to_csv("table.csv", index=False)
    cases = OPTIONS_IN_0_1 | (OPTIONS_IN_0_2 if release != "0.1" else {})
    reports = {
        name: report("table.csv", **{"label": "y"} | options)
        for name, options in cases.items()
    }
    if release == "0.1":
        return reports

    frame.to_excel("table.xlsx", sheet_name="data")
    reports["workbook"] = report("table.xlsx", label="y", scores="a", sheet="data")
    Path("latin.csv").write_text(
        "é;s;x\n0;1,5;a\n1;2\n" + "0;1;a\n1;3;a\n" * 4, "cp1252"
    )
    reports["short row"] = report(
        "latin.csv", label="é", scores="s", encoding="cp1252", decimal="comma"
    )
    rows = np.arange(20_000)
    columns = {"y": rows % 2, "s": rows % 5 + rows % 2}
    reports["large"] = report(columns, label="y", scores="s")
    earlier = pickle.loads(Path(__file__).with_name("reports-0.1.pickle").read_bytes())
    reports["pair from 0.1"], reports["low score from 0.1"], _ = (r for r, _ in earlier)
    assert reports["groups"].rocs  # which caches them in the report
    return reports


def build_error():
    try:
        report("table.csv", label="y", scores="incomplete")
    except InputError as error:
        return error


if __name__ == "__main__":
    release, output = sys.argv[1:]
    reports = {
        name: (result, result.to_dict(), str(result), result.methods)
        for name, result in build_reports(release).items()
    }
    error = build_error()
    fixture = {"reports": reports, "error": (error, str(error), error.advice)}
    Path(output).write_bytes(lzma.compress(pickle.dumps(fixture, protocol=4)))
