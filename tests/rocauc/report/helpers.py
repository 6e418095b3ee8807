"""Tables and assertions that several of the report's test files use."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import openpyxl
import pytest

from rocauc.report import InputError, report

CLEAN_CSV = """\
id,outcome,score
1,yes,0.9
2,no,0.75
3,yes,0.5
4,no,-0.25
5,yes,1234.5
6,no,0.125
"""
CLEAN_THRESHOLDS = [np.inf, 1234.5, 0.9, 0.75, 0.5, 0.125, -0.25]
CLEAN_ROWS = [["id", "outcome", "score"]] + [
    [int(number), label, float(score)]
    for number, label, score in (line.split(",") for line in CLEAN_CSV.splitlines()[1:])
]
CLEAN_OPTIONS = {"label": "outcome", "positive": "yes", "scores": ["score"]}
EXAMPLE_SCORES = ["model_a", "model_b"]
EXAMPLE_OPTIONS = {"label": "outcome", "positive": "yes", "scores": EXAMPLE_SCORES}
COLUMN_OPTIONS = {"label": "y", "scores": "s"}
SPREADSHEET_ERRORS = [
    "#CALC!",
    "#SPILL!",
    "#BLOCKED!",
    "#GETTING_DATA",
    "#PYTHON!",
    "#FUTURE!",
]
RNG = np.random.default_rng(0)
Y = RNG.random(300) < 0.4
A, B, C = RNG.normal(size=(3, 300)) + np.outer([1.6, 1.1, 0.9], Y)
TABLE = {
    "Outcome": Y,
    "A": A,
    "B": B,
    "C": C,
    "Down": 9 - A,
    "Patient": [f"P{i // 3}" for i in range(300)],
    "Ward": np.where(
        np.arange(300) < 3, "tiny", RNG.choice(["ward 10", "ward 2", ""], 300)
    ),
    "W": RNG.lognormal(size=300),
}
TABLE["Ward"][:3] = np.where(Y[:3] == Y[0], "tiny", "ward 2")
MINIMAL_CSV = b"y,s\n0,1\n1,2\n"
linux_only = pytest.mark.skipif(
    sys.platform != "linux", reason="needs ulimit, /dev/full"
)
posix_only = pytest.mark.skipif(
    sys.platform == "win32",
    reason="Windows has no permission bits, and its symlinks need a privilege",
)
GENOTYPES = "g,y,s\nAA,0,1\nAA,1,2\nAa,0,4\nAa,1,3\naa,0,5\naa,1,6\n"


def write_sheets(path, **sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(path)
    return path


def assert_matches_clean_csv(result):
    (roc,) = result.rocs.values()
    assert roc.thresholds.tolist() == CLEAN_THRESHOLDS
    assert roc.tp.tolist() == [0, 1, 2, 2, 3, 3, 3]
    assert (result.to_dict()["n"], result.to_dict()["n_dropped"]) == (6, 0)


def expect_input_error(message):
    return pytest.raises(InputError, match=re.escape(message))


def write_edited_sheets(path, transform, **sheets):
    workbook = openpyxl.load_workbook(write_sheets(path, **sheets))
    transform(workbook)
    workbook.save(path)
    return path


def save_and_read_page(result, directory):
    result.save(directory / "page.html")
    return (directory / "page.html").read_text(encoding="utf-8")


def read_slider_data(result, **options):
    """Return the JSON of each threshold slider on the page."""
    pattern = '<script type="application/json">(.*?)</script>'
    return list(map(json.loads, re.findall(pattern, result.to_html(**options))))


def write_ods(path, rows):
    """Write `rows`, each the XML of its cells, or a count of blank rows."""
    xml = "".join(
        f'<table:table-row table:number-rows-repeated="{row}"><table:table-cell/>'
        "</table:table-row>"
        if isinstance(row, int)
        else f"<table:table-row>{row}</table:table-row>"
        for row in rows
    )
    sheet = f'<table:table table:name="data">{xml}</table:table>'
    template_path = Path(__file__).with_name("clean.ods")
    with ZipFile(template_path) as template, ZipFile(path, "w") as output:
        for name in template.namelist():
            text = template.read(name).decode()
            output.writestr(name, re.sub("<table:table .*</table:table>", sheet, text))
    return path


def format_ods_cells(*values, attributes=""):
    return "".join(
        f'<table:table-cell office:value-type="string" {attributes}>'
        f"<text:p>{value}</text:p></table:table-cell>"
        for value in values
    )


def run_report(**options):
    """Return the report on `TABLE` as strict JSON data, and as unwrapped text."""
    result = report(TABLE, **{"label": "outcome"} | options)
    output = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    return output, " ".join(str(result).split())


def run_command(path, *arguments, shell_template='exec "$@"'):
    command = [sys.executable, "-m", "rocauc", "report", path, "--label=y", "--score=s"]
    return subprocess.run(
        ["sh", "-c", shell_template, "sh", *command, *arguments],
        capture_output=True,
        text=True,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONUNBUFFERED": ""},
    )
