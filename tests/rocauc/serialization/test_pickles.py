"""Pickles of every release load whole, and today's name nothing private."""

import dataclasses
import pickle
import pickletools
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import rocauc
from rocauc import ROC, Interval, datasets
from tests.rocauc.serialization.stored_results import build_results, summarize_result

Y_TRUE, Y_SCORE = datasets.ten_cases()


def load_fixture(name):
    return pickle.loads(Path(__file__).with_name(name).read_bytes())


def test_results_of_release_0_1_load():
    stored = load_fixture("results-0.1.pickle")
    for name, design in {
        "roc": {},
        "weighted": {"sample_weight": np.arange(1, 11)},
        "grouped": {"groups": np.arange(10) // 2},
    }.items():
        actual, expected = stored[name], ROC(Y_TRUE, Y_SCORE, **design)
        assert (actual.auc, actual.youden()) == (expected.auc, expected.youden())
        assert actual.auc_variance == expected.auc_variance
    roc = ROC(Y_TRUE, Y_SCORE)
    assert stored["point"] == roc.youden()
    assert stored["point"].threshold_text == "0.86"
    assert tuple(stored["interval"]) == approx((0.3066, 0.9373), abs=1e-4)
    assert stored["hull"].auc == roc.convex_hull().auc
    assert 0.72 in stored["bootstrap"].interval()
    assert stored["comparison"].difference in stored["comparison"].interval
    assert stored["size"].n_positive == 17
    assert stored["functions"][0] is rocauc.roc_auc_score  # as in a saved grid search


def test_results_of_release_0_2_load():
    results, summaries = load_fixture("results-0.2.pickle")
    names = results.pop("names")
    assert names == {name: getattr(rocauc, name) for name in names}
    # Today's reprs also show these two fields.
    added_fields = re.compile(
        r", standard_error=[\d.]+|, method='rocauc 0.2 or earlier'"
    )
    assert summaries == {
        name: added_fields.sub("", summarize_result(result))
        for name, result in results.items()
    }


def test_results_of_release_0_2_support_new_fields_and_methods(current_results):
    results, _ = load_fixture("results-0.2.pickle")
    comparison, folds = results["simple comparison"], results["simple folds"]
    assert comparison.method == folds.method == "rocauc 0.2 or earlier"
    assert comparison.difference / comparison.standard_error == approx(comparison.z)
    assert np.isnan(folds.standard_error)
    expected = current_results
    for design in "simple", "reversed", "weighted", "clustered":
        roc, subgroups = f"{design} roc", f"{design} subgroups"
        assert results[roc].estimate_sensitivity(0.8) == expected[
            roc
        ].estimate_sensitivity(0.8)
        assert results[subgroups].compare(0, 1) == expected[subgroups].compare(0, 1)


@pytest.fixture(scope="module")
def current_results():
    return build_results()


@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
def test_round_trip_preserves_every_result(current_results, protocol):
    loaded = pickle.loads(pickle.dumps(current_results, protocol))
    for name, result in current_results.items():
        assert summarize_result(loaded[name]) == summarize_result(result), name


def test_pickles_name_only_the_public_package(current_results):
    opcodes = pickletools.genops(pickle.dumps(current_results, protocol=2))
    modules = {
        name.split()[0] for opcode, name, _ in opcodes if opcode.name == "GLOBAL"
    }
    assert {module for module in modules if "rocauc" in module} == {"rocauc"}


def test_stored_keys_change_only_with_the_format_version(current_results):
    """If this fails, increase FORMAT_VERSION and add a migration."""
    states = {
        type(result).__name__: result.__getstate__()
        for name, result in current_results.items()
        if name != "names"
    }
    assert {state.pop("format_version") for state in states.values()} == {3}
    assert {name: " ".join(state) for name, state in states.items()} == {
        "ROC": "lower_is_positive scores weights frequencies clusters row_indices",
        "OperatingPoint": "threshold tp fp fn tn adjacent_scores",
        "PointIntervals": "sensitivity specificity ppv npv lr_positive lr_negative f1",
        "Hull": "fpr tpr thresholds",
        "Bootstrap": "estimate replicates _effective_size _bias_multiplier "
        "_extreme_values _contaminated_values",
        "Validation": "tpr fpr threshold_interval",
        "Subgroups": "keys auc n_positive n_negative _subgroup_codes _columns",
        "CrossValidation": "auc interval folds rocs level standard_error method",
        "Comparison": "difference interval z p_value standard_error method df alternative",
        "Estimate": "value interval",
        "PairTest": "first second comparison adjusted_p",
        "SampleSize": "n_positive n_negative unrounded",
        "Interval": "low high",
    }


def test_newer_format_is_rejected():
    with pytest.raises(ValueError, match=r"format 99.*Upgrade"):
        Interval(0, 1).__setstate__({"format_version": 99, "bounds": (0, 1)})


@pytest.mark.slow
def test_migrations_are_imported_only_for_an_old_pickle():
    script = """
import pickle, sys, rocauc, rocauc.report
pickle.loads(pickle.dumps(rocauc.ROC([0, 1], [1, 2])))
print("rocauc._migrations" in sys.modules)
pickle.load(open(sys.argv[1], "rb"))
print("rocauc._migrations" in sys.modules)
"""
    fixture = Path(__file__).with_name("results-0.2.pickle")
    output = subprocess.check_output([sys.executable, "-c", script, fixture], text=True)
    assert output.split() == ["False", "True"]


def test_unknown_module_is_still_an_import_error():
    with pytest.raises(ModuleNotFoundError):
        import rocauc._absent  # noqa: F401


@pytest.mark.parametrize("lower_is_positive", [False, True])
def test_replace_keeps_the_printed_threshold_unless_it_moves(lower_is_positive):
    sign = -1 if lower_is_positive else 1
    roc = ROC([0, 1], [sign * 0.61, sign * 0.72], lower_is_positive=lower_is_positive)
    point = roc.youden()
    assert float(point.threshold_text) == sign * 0.7
    assert repr(dataclasses.replace(point)) == repr(point)
    assert dataclasses.replace(point, threshold=0.25).threshold_text == "0.25"
    assert dataclasses.astuple(point) == (sign * 0.72, 1, 0, 0, 1)
