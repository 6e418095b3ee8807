"""Agreement with the stored results of R's pROC."""

import json
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from rocauc import ROC, compare, compare_unpaired, roc_auc_score, sample_size

REFERENCE_DIRECTORY = Path(__file__).with_name("reference")
EXPECTED = json.loads((REFERENCE_DIRECTORY / "expected.json").read_text())
approx = partial(pytest.approx, rel=1e-9, abs=0)


def read_table(filename):
    return np.genfromtxt(REFERENCE_DIRECTORY / filename, delimiter=",", names=True)


def load_roc(filename, column):
    return ROC(read_table(filename)["label"], read_table(filename)[column])


@pytest.mark.parametrize(
    "dataset", EXPECTED["datasets"].values(), ids=lambda d: d["file"]
)
def test_auc_intervals_and_tests_match_proc(dataset):
    for column, expected in dataset["scores"].items():
        roc = load_roc(dataset["file"], column)
        wald_interval = roc.auc_interval(method="delong")
        assert roc.auc == approx(expected["auc"])
        assert roc.auc_variance == approx(expected["delong_variance"])
        assert [wald_interval.low, wald_interval.high] == approx(
            expected["delong_ci95"]
        )
        assert roc.youden().threshold == max(
            p["threshold_observed"] for p in expected["youden"]
        )
        for key, area in expected["partial_auc"].items():
            axis, *bounds = key.split("_")
            range_option = {axis: tuple(map(float, bounds))}
            assert roc.partial_auc(**range_option) == approx(area["raw"])
            assert roc.partial_auc(**range_option, standardize=True) == approx(
                area["mcclish"]
            )

    for expected in dataset["comparisons"]:
        table, columns = (
            read_table(dataset["file"]),
            (expected["first"], expected["second"]),
        )
        paired = compare(
            table["label"], *(table[column] for column in columns), method="delong"
        )
        assert paired.difference == approx(expected["paired"]["difference"])
        assert [paired.z, paired.p_value] == approx(
            [expected["paired"][k] for k in "zp"]
        )
        assert [paired.interval.low, paired.interval.high] == approx(
            expected["paired"]["ci95"]
        )
        unpaired = compare_unpaired(
            *(load_roc(dataset["file"], column) for column in columns), method="delong"
        )
        assert unpaired.z == approx(expected["unpaired"]["statistic"])
        assert unpaired.p_value == approx(expected["unpaired"]["p"])


def test_compare_unpaired_with_unequal_sizes_matches_proc():
    expected = EXPECTED["unpaired_unequal_sizes"]
    result = compare_unpaired(
        *(load_roc(*expected[k].split(":")) for k in ("first", "second")),
        method="delong",
    )
    assert [result.z, result.p_value] == approx([expected["statistic"], expected["p"]])


def test_multiclass_auc_matches_proc():
    expected = EXPECTED["multiclass"]
    table = read_table(expected["file"])
    sample = table["label"], np.c_[table["p0"], table["p1"], table["p2"]]
    assert roc_auc_score(*sample, multi_class="ovo") == approx(expected["hand_till"])
    class_aucs = roc_auc_score(*sample, multi_class="ovr", average=None)
    assert class_aucs.tolist() == approx(expected["one_vs_rest"])


@pytest.mark.parametrize("expected", EXPECTED["power"])
def test_sample_size_matches_proc(expected):
    ratio = expected["controls_per_case"]
    size = sample_size(
        expected["auc"],
        power=expected["power"],
        negatives_per_positive=ratio,
        method="delong",
    )
    assert size.unrounded == approx(expected["ncases"])
    assert size.n_negative == np.ceil(expected["ncontrols"])
