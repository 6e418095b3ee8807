"""Time each feature on 10^3, 10^6 and 10^7 rows, from the raw arrays, with its memory."""

import timeit
import tracemalloc
from functools import partial

import numpy as np
import pandas as pd

import rocauc
from benchmarks.timing import format_milliseconds, make_sample, measure_seconds
from rocauc import ROC, Calibration, Concordance, MulticlassROC


def build_calls(row_count):
    """Return each feature's call, by name. A group has 100 rows, and a matrix 3 columns."""
    y, s = make_sample(row_count)
    rng = np.random.default_rng(0)
    s2, weights, p = (
        s + rng.normal(size=row_count),
        rng.random(row_count),
        1 / (1 + 2**-s),
    )
    ids = rng.integers(row_count // 100, size=row_count)
    names = pd.Series([f"patient {index}" for index in range(row_count // 100)]).take(
        ids
    )
    classes, matrix = ids % 3, np.column_stack([s, s2, weights])
    cohort = rng.exponential(np.exp(-s)), y, s
    return {
        "`roc_auc_score`": lambda: rocauc.roc_auc_score(y, s),
        "`average_precision_score`": lambda: rocauc.average_precision_score(y, s),
        "`roc_curve`": lambda: rocauc.roc_curve(y, s),
        "`ROC.auc_interval`": lambda: ROC(y, s).auc_interval(),
        "… with weights": lambda: ROC(y, s, sample_weight=weights).auc_interval(),
        "… with integer groups": lambda: ROC(y, s, groups=ids).auc_interval(),
        "… with string groups": lambda: ROC(y, s, groups=names).auc_interval(),
        "`average_precision_interval`": lambda: ROC(y, s).average_precision_interval(),
        "`youden`": lambda: ROC(y, s).youden(),
        "`intervals_at`": lambda: ROC(y, s).intervals_at(0.5),
        "`estimate_sensitivity`": lambda: ROC(y, s).estimate_sensitivity(0.9),
        "`partial_auc`": lambda: ROC(y, s).partial_auc(fpr=(0, 0.1)),
        "`convex_hull`": lambda: ROC(y, s).convex_hull(),
        "`tabulate_thresholds`": lambda: ROC(y, s).tabulate_thresholds(),
        "`tabulate_gains`": lambda: ROC(y, s).tabulate_gains(),
        "`compare`": lambda: rocauc.compare(y, s, s2),
        "`compare_unpaired`": lambda: rocauc.compare_unpaired(ROC(y, s), ROC(y, s2)),
        "`auc_by`": lambda: rocauc.auc_by(y, s, ids),
        "`cross_validated`": lambda: rocauc.cross_validated(y, s, classes),
        "`Calibration.to_table`": lambda: Calibration(y, p).to_table(),
        "`MulticlassROC.auc_interval`": lambda: MulticlassROC(
            classes, matrix
        ).auc_interval(),
        "`Concordance.interval`": lambda: Concordance(*cohort).interval,
        "… with Uno's weights": lambda: (
            Concordance(*cohort, method="uno", horizon=2).interval
        ),
        "`compare_concordance`": lambda: rocauc.compare_concordance(*cohort, s2),
        "`ROC.from_censored`": lambda: ROC.from_censored(
            *cohort, horizon=2
        ).auc_interval(),
        "`np.sort`": partial(np.sort, s),
    }


def measure_peak_bytes(call):
    tracemalloc.start()
    call()
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak_bytes


def main():
    print("| Call | 10³ rows, ms | 10⁶ rows, ms | 10⁷ rows, ms | Bytes per row |")
    print("|---|--:|--:|--:|--:|")
    small, medium, large = map(build_calls, (10**3, 10**6, 10**7))
    for name in small:
        seconds = [measure_seconds(small[name]), measure_seconds(medium[name])]
        seconds.append(timeit.timeit(large[name], number=1))
        cells = " | ".join(map(format_milliseconds, seconds))
        row_bytes = measure_peak_bytes(medium[name]) / 10**6
        print(f"| {name} | {cells} | {row_bytes:.0f} |", flush=True)
