"""Load results that releases 0.1 and 0.2 pickled. Only unpickling imports this module.

Those pickles name private modules and classes that no longer exist. Each such module is
synthesized on demand: a public name resolves to today's object, and a private class to
a placeholder that only holds its attributes. `migrate_state` then converts the state of
the enclosing public object to the current format.

`rocauc.report` is imported only inside the functions that load a Report.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Self, TypeAlias

import numpy as np

import rocauc
from rocauc._core.confusion_matrix import apply_score_sign
from rocauc._core.sorted_sample import sort_sample
from rocauc._inference.bootstrap import BIAS_MULTIPLIER
from rocauc._text import escape_control_characters

State: TypeAlias = dict[str, Any]
LEGACY_METHOD = "rocauc 0.2 or earlier"


class LegacyObject:
    """A placeholder for an instance of a removed class."""


class LegacyTuple(tuple[Any, ...]):
    """A placeholder for an instance of a removed named tuple."""

    def __new__(cls, *values: Any) -> Self:
        return super().__new__(cls, values)


# Each removed module that a pickle can name, with its private classes. A new module must
# not take one of these names.
LEGACY_MODULES: dict[str, dict[str, type]] = {
    # Release 0.1
    "_bootstrap": {},
    "_hull": {},
    "_intervals": {},
    "_points": {},
    "_sorted": {"SortedScores": LegacyObject},
    "_table": {"Table": LegacyObject},
    "report._analysis": dict.fromkeys(("Analysis", "Rule", "Score"), LegacyObject),
    "report._request": {"Request": LegacyObject},
    # Both releases
    "_curves": {},
    "_scores": {},
    "report._report": {},
    # Release 0.2
    "_core.hull": {},
    "_core.points": {},
    "_core.sample": {"Sample": LegacyObject},
    "_core.survival": {"Survival": LegacyObject},
    "_core.table": {"Table": LegacyObject},
    "_inference.auc_interval": {"Estimate": LegacyTuple},
    "_inference.intervals": {},
    "_inference.new_cases": {},
    "_inference.rates": {},
    "_inference.spread": {"Spread": LegacyTuple},
    "_inference.study_size": {},
    "_subgroups": {},
    "_validation.cases": {"Cases": LegacyTuple},
    "_validation.groups": {"Groups": LegacyTuple},
    "report._cases": dict.fromkeys(("Cases", "Column"), LegacyObject),
    "report.analysis.pairs": {"Pair": LegacyObject},
}
# Classes that release 0.2 had in modules that still exist. Its pickles also name
# `report._errors.InputError`, `report._options.Options` and `report._preview.preview`,
# which have not moved.
LEGACY_REPORT_CLASSES: dict[str, dict[str, type]] = {
    "report.analysis": dict.fromkeys(("Analysis", "Score"), LegacyObject),
    "report.analysis.subgroups": {"Subgroup": LegacyTuple},
    "report.analysis.thresholds": dict.fromkeys(("Cut", "Rule"), LegacyObject),
}


class LegacyModuleLoader:
    def create_module(self, spec: ModuleSpec) -> None:
        return None  # use the default module type

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update({name: getattr(rocauc, name) for name in rocauc.__all__})
        vars(module).update(LEGACY_MODULES[module.__name__.removeprefix("rocauc.")])
        if module.__name__ == "rocauc.report._report":
            # A pickle names Report before any class inside it, so this is in time.
            vars(module)["Report"] = import_module("rocauc.report").Report
            for name, classes in LEGACY_REPORT_CLASSES.items():
                vars(import_module(f"rocauc.{name}")).update(classes)


def find_legacy_spec(name: str) -> ModuleSpec | None:
    """Return a spec for the module `name` if it is in `LEGACY_MODULES`."""
    if name.removeprefix("rocauc.") not in LEGACY_MODULES:
        return None
    return ModuleSpec(name, LegacyModuleLoader())  # type: ignore[arg-type]


def migrate_state(cls: type, state: State) -> State:
    """Convert the `state` of an instance of `cls` to the current format."""
    for base in cls.__mro__:
        if base.__module__.startswith("rocauc") and base.__name__ in MIGRATIONS:
            return MIGRATIONS[base.__name__](state)
    return state


def _migrate_roc(state: State) -> State:
    if "_sample" in state:  # release 0.2
        sample = vars(state["_sample"])
        positives, negatives = sample["classes"]
        clusters, row_indices = sample["groups"], sample.get("rows")
        if row_indices is None and sample["_unsorted"] is not None:
            row_indices = sort_sample(
                *sample["_unsorted"], with_indices=True
            ).row_indices
    else:  # release 0.1
        positives, negatives = state["_positives"], state["_negatives"]
        is_clustered = positives.groups is not None
        clusters = (positives.groups, negatives.groups) if is_clustered else None
        row_indices = None
    if row_indices is None:
        rows = np.arange(len(positives.scores) + len(negatives.scores))
        row_indices = tuple(np.split(rows, [len(positives.scores)]))
    return {
        "lower_is_positive": state.get("_sign") == -1,
        "scores": (positives.scores, negatives.scores),
        "weights": (positives.weights, negatives.weights),
        "frequencies": (None, None),
        "clusters": clusters,
        "row_indices": row_indices,
    }


def _migrate_operating_point(state: State) -> State:
    adjacent_scores = None
    if "_gap" in state:  # release 0.2, with scores on the signed scale
        included, excluded, sign = state.pop("_gap")
        scores = included, -math.inf if excluded is None else excluded
        adjacent_scores = tuple(apply_score_sign(score, sign) for score in scores)
    return state | {"adjacent_scores": adjacent_scores}


def _migrate_bootstrap(state: State) -> State:
    return {
        "estimate": state["estimate"],
        "replicates": state["replicates"],
        "_effective_size": state.get("_units", math.inf),
        "_bias_multiplier": state.get("_bias", BIAS_MULTIPLIER),
        "_extreme_values": state.get("_extremes", ()),
        "_contaminated_values": state.get("_lookalikes", ()),
    }


def _migrate_subgroups(state: State) -> State:
    is_positive, (scores,), _, weights, factors = state.pop("_cases")
    codes = {name: codes for name, (_, codes) in factors.items()}
    columns = is_positive, scores, weights, codes.get("groups"), None
    return state | {"_subgroup_codes": codes["by"], "_columns": columns}


def _migrate_comparison(state: State) -> State:
    """Keep the stored test. Its p-value may be larger than its `z` implies."""
    standard_error = state["difference"] / state["z"] if state["z"] else math.nan
    return state | {
        "standard_error": standard_error,
        "method": LEGACY_METHOD,
        "df": math.inf,
        "alternative": "two-sided",
    }


def _migrate_cross_validation(state: State) -> State:
    """The standard error was not stored."""
    return state | {"standard_error": math.nan, "method": LEGACY_METHOD}


def _migrate_report(state: State) -> State:
    analysis, input_path = state["_analysis"], state["_source"]
    rocs = state.get("rocs")  # cached, if they were used
    if hasattr(analysis, "request"):
        migrated = _migrate_analysis_0_1(analysis)
        rocs = {score.name: score.roc for score in analysis.scores}
    else:
        migrated = _migrate_analysis_0_2(analysis)
    return migrated | {
        "input_path": input_path and str(input_path),
        "option_names": state.get("_names"),
        "rocs": rocs,
    }


def _migrate_analysis_0_1(analysis: Any) -> State:
    """Keep the AUC's intervals and the paired test, and recompute the rest.

    Release 0.1 stored curves, and no inference at a threshold. The paired test could not
    be recomputed, because the curves do not record which scores shared a row.
    """
    from rocauc.report._dataset import Column, Dataset
    from rocauc.report._state import encode_analysis
    from rocauc.report.analysis import analyze_score, methods, results

    request, columns = analysis.request, []
    for score in analysis.scores:
        roc = score.roc  # of the negated score, if lower is positive
        values = np.concatenate(
            [roc.thresholds[1:].repeat(np.diff(counts)) for counts in (roc.tp, roc.fp)]
        )
        values = 0 - values if request.lower_is_positive else values
        columns.append(Column(score.name, values, "", {}, request.lower_is_positive))
    dataset = Dataset(
        file_name=request.path.name,
        column_names={"label": request.label},
        positive_label=analysis.positive,
        negative_label=analysis.negative,
        is_positive=np.repeat(
            [True, False], [analysis.n_positive, analysis.n_negative]
        ),
        score_columns=columns,
        n_dropped=analysis.n_dropped,
    )
    rules = [results.ThresholdRule(rule.key, rule.settings) for rule in analysis.rules]
    scores = [
        replace(analyze_score(dataset, column, rules, "logit"), interval=score.interval)
        for column, score in zip(columns, analysis.scores)
    ]
    pairs = []
    if len(columns) == 2:
        (first, second), comparison = request.scores, analysis.comparison
        p_value = comparison.p_value if comparison else 1.0
        pairs = [results.PairResult(first, second, comparison, False, p_value)]
    sentences = list(_describe_methods_0_1(analysis))
    if additions := list(methods.describe_threshold_inference(dataset, scores)):
        version = rocauc.__version__
        sentences += [f"On loading, version {version} added what follows.", *additions]
    return encode_analysis(
        results.AnalysisResult(
            dataset=dataset,
            scores=scores,
            pairs=pairs,
            inference_method="logit",
            lower_is_positive=request.lower_is_positive,
            methods=escape_control_characters(" ".join(sentences)),
            version="0.1.0",
        )
    )


def _migrate_analysis_0_2(analysis: Any) -> State:
    cases = analysis.cases
    columns = [
        {
            "name": column.name,
            "values": column.values,
            "unit": column.unit,
            "censored_values": column.limits,
            "lower_is_positive": column.is_low,
        }
        for column in cases.scores
    ]
    dataset = {
        "file_name": cases.source,
        "column_names": cases.names,
        "positive_label": cases.positive,
        "negative_label": cases.negative,
        "is_positive": cases.is_positive,
        "score_columns": columns,
        "n_dropped": cases.n_dropped,
        "n_other": cases.n_other,
        "other_labels": cases.other_labels,
        "short_row_numbers": cases.short_rows,
        "sheet": cases.sheet,
        "weights": cases.weights,
        "group_codes": cases.groups,
        "subgroup_codes": cases.subgroups,
        "subgroup_names": cases.subgroup_names,
    }
    pairs = [
        {
            "first": pair.first,
            "second": pair.second,
            "comparison": pair.comparison,
            "depends_on_direction": pair.hangs_on_direction,
            "adjusted_p": pair.adjusted_p,
        }
        for pair in analysis.pairs
    ]
    return {
        "dataset": dataset,
        "scores": [_migrate_score_0_2(s, cases.has_plenty) for s in analysis.scores],
        "pairs": pairs,
        "inference_method": analysis.options.method or "logit",
        "lower_is_positive": bool(analysis.options.lower_is_positive),
        "methods": escape_control_characters(" ".join(_describe_methods_0_2(analysis))),
        "version": "0.2.0",
    }


def _migrate_score_0_2(score: Any, is_large_sample: bool) -> State:
    thresholds = [
        {
            "rule": {"kind": cut.rule.key, "parameters": cut.rule.settings},
            "point": cut.point,
            "intervals": cut.intervals,
            "validation": cut.new_cases,
            "threshold_interval": cut.threshold_interval,
        }
        for cut in score.cuts
    ]
    subgroup_keys = "name", "n_positive", "n_negative", "auc", "interval"
    return {
        "auc": score.auc,
        "interval": score.interval,
        "average_precision": score.average_precision,
        "prevalence": score.prevalence,
        "distinct_value_count": score.n_values,
        "is_large_sample": is_large_sample,
        "thresholds": thresholds,
        "subgroups": [dict(zip(subgroup_keys, values)) for values in score.subgroups],
    }


# Releases 0.1 and 0.2 stored no methods paragraph, so their text is reproduced below.
# It describes the numbers that they stored: never update it to match today's methods.

LEGACY_AUC_DEFINITION = (
    "The area under the ROC curve (AUC) is the share of positive-negative pairs ranked "
    "correctly, with ties counted as half"
)
LEGACY_CONSTANT_SCORE_METHOD = (
    "For a constant score, the interval instead rests on the exact binomial bound for no "
    "events in as many trials as the smaller class had cases."
)
LEGACY_AP_DEFINITION = (
    "Average precision (AP) is the area under the precision-recall curve by the step "
    "rule, without interpolation"
)
OBJECTIVES_0_1 = {
    "youden": "maximize Youden's J, the true positive rate (TPR) minus the false "
    "positive rate (FPR)",
    "min_cost": "minimize expected cost, with a false negative costing {fn_cost} and a "
    "false positive {fp_cost}, at {prevalence}",
    "max_fpr": "maximize TPR with FPR at most {max_fpr}",
    "min_tpr": "minimize FPR with TPR at least {min_tpr}",
}
OBJECTIVES_0_2 = OBJECTIVES_0_1 | {
    "youden": "maximize sensitivity plus specificity (Youden, 1950)",
    "max_fpr": "maximize sensitivity with a false positive rate of at most {max_fpr}",
    "min_tpr": "maximize specificity with a sensitivity of at least {min_tpr}",
}


def _describe_legacy_sample(
    score_names: list[str], n: int, n_positive: int, label: str, positive_label: str
) -> str:
    from rocauc.report._formatting import format_percent
    from rocauc.report._text import join_with_and

    return (
        f"We evaluated {join_with_and(score_names)} on {n:,} cases, of which "
        f"{n_positive:,} ({format_percent(n_positive / n)}) had the positive label "
        f"({label} = {positive_label})."
    )


def _describe_legacy_objectives(rules: list[Any], templates: dict[str, str]) -> str:
    objectives = []
    for rule in rules:
        values = {name: repr(v).removesuffix(".0") for name, v in rule.settings.items()}
        prevalence = values.get("prevalence")
        values["prevalence"] = (
            f"a prevalence of {prevalence}" if prevalence else "the observed prevalence"
        )
        objectives.append(templates[rule.key].format(**values))
    return "; and to ".join(objectives)


def _describe_methods_0_1(analysis: Any) -> Iterator[str]:
    from rocauc.report._text import format_count

    request, n_positive = analysis.request, analysis.n_positive
    n = n_positive + analysis.n_negative
    yield _describe_legacy_sample(
        request.scores, n, n_positive, request.label, analysis.positive
    )
    if analysis.n_dropped:
        rows = format_count(analysis.n_dropped, "further row")
        yield f"We excluded {rows} with a missing label or score."
    yield (
        "Rows were treated as independent cases. "
        f"{'Lower' if request.lower_is_positive else 'Higher'} scores were taken to "
        f"indicate the positive class. {LEGACY_AUC_DEFINITION}. Its 95% confidence interval"
    )
    if analysis.scores[0].interval is None:
        yield "could not be estimated, because one class had a single case."
    else:
        yield (
            "uses DeLong's variance (DeLong et al., 1988) on the logit scale, with a "
            "small-sample floor on the variance, applied as a score interval, for the "
            "bound that faces 0.5."
        )
        if any(len(score.roc.thresholds) == 2 for score in analysis.scores):
            yield LEGACY_CONSTANT_SCORE_METHOD
    yield f"{LEGACY_AP_DEFINITION}."
    if analysis.comparison is not None:
        yield "The two AUCs were compared with DeLong's paired test, two-sided."
    yield (
        "A case was flagged when its score was at or "
        f"{'below' if request.lower_is_positive else 'above'} the threshold. Thresholds "
        f"were chosen to {_describe_legacy_objectives(analysis.rules, OBJECTIVES_0_1)}. "
        "They were chosen and assessed on the same data, so their performance is likely "
        "to be optimistic. The analysis used the Python package rocauc."
    )


def _describe_methods_0_2(analysis: Any) -> Iterator[str]:
    yield from _describe_data_0_2(analysis.cases)
    yield from _describe_auc_methods_0_2(analysis)
    yield from _describe_threshold_methods_0_2(analysis)
    yield "The analysis used the Python package rocauc 0.2.0."
    if analysis.is_from_0_1:  # loaded by 0.2, and pickled again
        yield "Intervals and tests of the AUC are as version 0.1 gave them."


def _describe_data_0_2(cases: Any) -> Iterator[str]:
    from rocauc.report._text import format_count, join_with_and

    n, n_positive = len(cases.is_positive), int(cases.is_positive.sum())
    names = [column.name for column in cases.scores]
    yield _describe_legacy_sample(
        names, n, n_positive, cases.names["label"], cases.positive
    )
    if cases.n_dropped:
        rows = format_count(cases.n_dropped, "further row")
        yield f"We excluded {rows} with a missing value."
    if cases.n_other:
        rows = format_count(cases.n_other, "further row")
        yield f"We excluded {rows} labelled {join_with_and(cases.other_labels)}."
    if cases.groups is None:
        yield "Rows were treated as independent cases."
    else:
        yield (
            f"The rows came from {len(np.unique(cases.groups)):,} groups "
            f"({cases.names['group']}). Variances were estimated by a jackknife over "
            "groups (after Obuchowski, 1997), with Student's t, and were never taken as "
            "less than for independent rows."
        )
    if cases.weights is not None:
        yield f"Rows were weighted by {cases.names['weight']}, as sampling weights."
    for direction, is_lower in ("Higher", False), ("Lower", True):
        if names := [
            column.name for column in cases.scores if column.is_low == is_lower
        ]:
            yield (
                f"{direction} values of {join_with_and(names)} were taken to indicate the "
                "positive class."
            )
    if any(column.limits for column in cases.scores):
        yield "Results beyond a limit of measurement were ranked as ties beyond it."


def _describe_auc_methods_0_2(analysis: Any) -> Iterator[str]:
    is_delong, scores = analysis.options.method == "delong", analysis.scores
    yield f"{LEGACY_AUC_DEFINITION} (Hanley and McNeil, 1982). Its 95% confidence interval"
    if scores[0].interval is None:
        yield "could not be estimated, because one class had a single case or group."
    elif is_delong:
        yield "is the normal interval with DeLong's variance (DeLong et al., 1988)."
    else:
        yield (
            "uses DeLong's variance (DeLong et al., 1988) on the logit scale, with the "
            "package's own small-sample floor on the variance, applied as a score "
            "interval, for the bound that faces 0.5."
        )
    if not is_delong and any(score.n_values == 1 for score in scores):
        yield LEGACY_CONSTANT_SCORE_METHOD
    yield f"{LEGACY_AP_DEFINITION} (Davis and Goadrich, 2006)."
    if any(pair.comparison for pair in analysis.pairs):
        yield (
            "AUCs were compared with DeLong's paired test, two-sided."
            if is_delong or analysis.is_from_0_1
            else "AUCs were compared with a two-sided paired test on DeLong's variance of "
            "their difference, using Welch's t on the AUCs or on their log-odds, "
            "whichever was the more cautious, with the package's own allowances for "
            "skew and for unseen cases."
        )
    if len(analysis.pairs) > 1:
        yield f"P-values were adjusted for the {len(analysis.pairs)} pairs (Holm, 1979)."
    if scores[0].subgroups:
        suffix = ", with the package's default interval" if is_delong else ""
        by = analysis.cases.names["by"]
        yield f"The AUC was also estimated within each value of {by}{suffix}."


def _describe_threshold_methods_0_2(analysis: Any) -> Iterator[str]:
    results = [result for score in analysis.scores for result in score.cuts]
    yield "A case was flagged when its score was at or beyond the threshold."
    if any(result.rule.key == "fixed" for result in results):
        yield "Thresholds marked as fixed were set before the analysis."
    rules = [r.rule for r in analysis.scores[0].cuts if r.rule.key != "fixed"]
    objectives = _describe_legacy_objectives(rules, OBJECTIVES_0_2)
    yield f"Thresholds were chosen from the data to {objectives}."
    if any(result.new_cases for result in results):
        yield (
            "As such choices flatter themselves, their rates on new cases were estimated "
            "by the leave-one-out bootstrap (Efron and Tibshirani, 1997)."
        )
    if any(result.intervals for result in results):
        adjustment = ""
        if analysis.cases.weights is not None or analysis.cases.groups is not None:
            adjustment = ", on effective sample sizes (Korn and Graubard, 1998)"
        yield (
            "Intervals for sensitivity, specificity and predictive values are Wilson's, "
            f"widened by an exact bound for small counts (Brown et al., 2001){adjustment}; "
            "those for likelihood ratios follow Donner and Zou (2012). They take each "
            "threshold as given."
        )


MIGRATIONS: dict[str, Callable[[State], State]] = {
    "Bootstrap": _migrate_bootstrap,
    "Comparison": _migrate_comparison,
    "CrossValidation": _migrate_cross_validation,
    "OperatingPoint": _migrate_operating_point,
    "ROC": _migrate_roc,
    "Report": _migrate_report,
    "Subgroups": _migrate_subgroups,
}
