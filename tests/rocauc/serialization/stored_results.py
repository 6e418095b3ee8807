"""The results that each release's pickle fixture holds, and a summary of each.

To make a fixture, run this file at the release's commit:

    python stored_results.py results-0.3.pickle
"""

import pickle
import sys
from pathlib import Path

import numpy as np

import rocauc
from rocauc import ROC, datasets


def build_results():
    """Return an instance of every public class, in each design, and every function."""
    y_true, score_a, score_b = (column[::5] for column in datasets.two_models())
    rows = np.arange(len(y_true))
    designs = {
        "simple": {},
        "reversed": {"lower_is_positive": True},
        "weighted": {"sample_weight": rows % 4},
        "clustered": {"groups": rows % 10, "sample_weight": 1 + rows % 3},
        "frequencies": {"frequency_weight": rows % 4},
    }
    results = {}
    for name, design in designs.items():
        roc, used_roc = (ROC(y_true, score_a.round(2), **design) for _ in range(2))
        summarize_result(used_roc)  # fills every cache
        resampling = {"n_resamples": 20, "rng": 0}
        results |= {
            f"{name} {kind}": result
            for kind, result in {
                "roc": roc,
                "used roc": used_roc,
                "point": used_roc.youden(),
                "lowest point": used_roc.at(used_roc.thresholds[-1] * (1 + 1e-9)),
                "intervals": used_roc.intervals_at(0.5),
                "estimate": used_roc.estimate_sensitivity(0.8),
                "hull": used_roc.convex_hull(),
                "bootstrap": used_roc.bootstrap(lambda r: r.auc, **resampling),
                "validation": used_roc.validate(ROC.youden, **resampling),
                "subgroups": rocauc.auc_by(y_true, score_a, rows % 3, **design),
                "folds": rocauc.cross_validated(y_true, score_a, rows % 3, **design),
                "comparison": rocauc.compare(y_true, score_a, score_b, **design),
            }.items()
        }
    results["pair"] = rocauc.compare_all(y_true, {"a": score_a, "b": score_b})[0]
    results["size"] = rocauc.sample_size(0.8, margin=0.1)
    results["interval"] = results["simple roc"].auc_interval()
    results["names"] = {name: getattr(rocauc, name) for name in rocauc.__all__}
    return results


def summarize_result(result):
    """Return text that depends on everything that `result` stores."""
    values = [result]
    if isinstance(result, ROC):
        resamples = result.bootstrap(lambda roc: roc.auc, n_resamples=5, rng=0)
        values += [result.fpr, result.tpr, result.thresholds, result.youden()]
        values += [result.auc_interval(), resamples.replicates]
    elif isinstance(result, rocauc.Subgroups):
        values += [result.intervals(), result.within_auc]
    elif isinstance(result, rocauc.Bootstrap):
        values += [result.interval(), result.replicates]
    elif isinstance(result, rocauc.CrossValidation):
        values += [result.folds, result.level, *map(summarize_result, result.rocs)]
    elif isinstance(result, rocauc.Hull):
        values += [result.thresholds]
    return "\n".join(map(str, values))


if __name__ == "__main__":
    results = build_results()
    summaries = pickle.loads(pickle.dumps(results))
    summaries = {k: summarize_result(v) for k, v in summaries.items() if k != "names"}
    Path(sys.argv[1]).write_bytes(pickle.dumps((results, summaries)))
