"""Time ``rocauc report`` as a whole process, against pandas with scikit-learn.

It runs on Linux or macOS, and needs 600 MB in the temporary directory.
"""

import compileall
import json
import math
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

INPUT_FILES = ("csv", 10**6), ("csv", 10**7), ("xlsx", 10**5)
SCORE_NAMES = "a", "b"
REPEAT_COUNT_BY_ROWS = {10**5: 2, 10**6: 3, 10**7: 1}  # the fastest is reported

MAKE_FILE_SCRIPT = """
import sys
import numpy as np, pyarrow as pa, pyarrow.csv
rows, rng = int(sys.argv[2]), np.random.default_rng(0)
y = rng.random(rows) < 0.2
a, b = (1 / (1 + np.exp(-rng.normal(shift * y))) for shift in (1.2, 1.0))
table = pa.table(
    {"id": np.arange(rows), "outcome": np.where(y, "yes", "no"), "a": a, "b": b}
)
if sys.argv[1].endswith(".xlsx"):
    table.to_pandas().to_excel(sys.argv[1], index=False)
else:
    pa.csv.write_csv(table, sys.argv[1], pa.csv.WriteOptions(quoting_style="none"))
"""

MAKE_CLUSTERED_FILE_SCRIPT = """
import sys
import numpy as np, pandas as pd
rows, rng = 10**6, np.random.default_rng(0)
y = (rng.random(rows) < 0.2).astype(int)
scores = {name: rng.normal(shift * y).round(4) for name, shift in zip("abc", (1.2, 1, -1))}
patient, w = np.arange(rows) // 10, rng.integers(1, 5, rows)
table = pd.DataFrame({"y": y, **scores, "patient": patient, "site": patient % 8, "w": w})
table.to_csv(sys.argv[1], index=False)
"""
ALL_OPTIONS = (
    "--label y --score a --score b --low-score c --group patient --by site --weight w "
    "--threshold 0.5 --fn-cost 5"
)

BASELINE_SCRIPT = """
import json, sys
import pandas as pd
from sklearn.metrics import average_precision_score, roc_auc_score
path = sys.argv[1]
table = pd.read_excel(path, engine="openpyxl") if ".xlsx" in path else pd.read_csv(path)
y = table["outcome"] == "yes"
print(json.dumps({
    name: {
        "auc": roc_auc_score(y, table[name]),
        "average_precision": average_precision_score(y, table[name]),
    }
    for name in sys.argv[2:]
}))
"""

COMMAND = ("-m", "rocauc", "report")


class Measurement(NamedTuple):
    seconds: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def measure_process(*arguments: object) -> Measurement:
    """Run Python with `arguments`, and return its time, peak memory and output.

    A child inherits its parent's peak RSS, so this module imports nothing large.
    """
    command = [sys.executable, *map(str, arguments)]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        raise SystemExit(f"Failed: {command}")
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return Measurement(seconds, usage.ru_maxrss * bytes_per_unit / 1e6, output)


def measure_fastest(repeat_count: int, *arguments: object) -> Measurement:
    return min(measure_process(*arguments) for _ in range(repeat_count))


def check_agreement(actual: Measurement, baseline: Measurement) -> None:
    scores = json.loads(actual.output)["scores"]
    for name, metrics in json.loads(baseline.output).items():
        for metric, expected in metrics.items():
            if not math.isclose(scores[name][metric], expected, rel_tol=1e-9):
                raise SystemExit(f"The {metric} of {name} differs from scikit-learn's.")


def benchmark_file(input_path: Path, row_count: int) -> str:
    html_path, repeat_count = (
        input_path.with_suffix(".html"),
        REPEAT_COUNT_BY_ROWS[row_count],
    )
    options = [
        "--label=outcome",
        "--positive=yes",
        *(f"--score={name}" for name in SCORE_NAMES),
    ]
    baseline = measure_fastest(
        repeat_count, "-c", BASELINE_SCRIPT, input_path, *SCORE_NAMES
    )
    json_run = measure_fastest(repeat_count, *COMMAND, input_path, *options, "--json")
    html_run = measure_fastest(
        repeat_count, *COMMAND, input_path, *options, "-o", html_path
    )
    export_options = "--json", "--export", f"{input_path}-export"
    export_run = measure_fastest(
        repeat_count, *COMMAND, input_path, *options, *export_options
    )
    check_agreement(json_run, baseline)
    return (
        f"| {row_count:,} ({input_path.suffix[1:]}) | "
        f"{baseline} | {json_run} | "
        f"{json_run.seconds / baseline.seconds:.2f} | {html_run} | "
        f"{html_path.stat().st_size / 1000:.0f} kB | "
        f"{export_run.seconds:.2f} s |"
    )


def main() -> None:
    # Precompile, as pip does, so that no run includes the time to compile rocauc.
    compileall.compile_dir(Path(__file__).parent.parent / "rocauc", quiet=1)
    print(
        "| Rows | pandas + scikit-learn | `--json` | Time ratio "
        "| `-o report.html` | Page size | `--json --export` |"
    )
    print("|--:" * 7 + "|")
    with TemporaryDirectory() as directory:
        for extension, row_count in INPUT_FILES:
            measure_process(
                "-c",
                MAKE_FILE_SCRIPT,
                input_path := Path(directory, f"scores.{extension}"),
                row_count,
            )
            print(benchmark_file(input_path, row_count), flush=True)
        measure_process(
            "-c", MAKE_CLUSTERED_FILE_SCRIPT, input_path := Path(directory, "study.csv")
        )
        arguments = *COMMAND, input_path, *ALL_OPTIONS.split()
        arguments += "-o", input_path.with_suffix(".html")
        page_run = measure_fastest(3, *arguments)
        export_run = measure_fastest(
            3, *arguments, "--export", Path(directory, "export")
        )
        print(f"\nA page for 1,000,000 rows with `{ALL_OPTIONS}`: {page_run}.")
        print(f"With `--export` too: {export_run}.")
    help_run = measure_fastest(5, *COMMAND, "--help")
    print(f"\n`rocauc report --help`: {help_run.seconds:.2f} s.")


if __name__ == "__main__":
    main()
