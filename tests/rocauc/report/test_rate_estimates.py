"""Sensitivity at a given specificity, and the reverse, in a report."""

import json

import numpy as np
import pytest
from pytest import approx

from rocauc import ROC
from rocauc.report import report
from tests.rocauc.report.helpers import TABLE, A, Y

# Each option, with its estimated rate, its fixed rate and that rate's value.
each_constraint = pytest.mark.parametrize(
    ("options", "rate", "fixed_rate", "value"),
    [
        ({"max_fpr": 0.07}, "sensitivity", "specificity", 0.93),
        ({"min_tpr": 0.9}, "specificity", "sensitivity", 0.9),
    ],
)


def get_point(result, options):
    (score,) = json.loads(json.dumps(result.to_dict(), allow_nan=False))[
        "scores"
    ].values()
    (kind,) = options
    return score["operating_points"][kind]


@each_constraint
@pytest.mark.parametrize("design", [{}, {"group": "patient", "weight": "w"}])
def test_estimate_replaces_fixed_threshold_interval(
    options, rate, fixed_rate, value, design
):
    result = report(TABLE, label="outcome", low_scores="down", **options, **design)
    roc, point = result.rocs["Down"], get_point(result, options)
    expected = getattr(roc, f"estimate_{rate}")(value)
    assert point[f"{rate}_at_{fixed_rate}"] == {
        fixed_rate: value,
        rate: approx(point[rate]),
        "interval": list(expected.interval),
    }
    fixed_intervals = roc.intervals_at(point["threshold"])
    assert point["intervals"][rate] == list(expected.interval)
    assert point["intervals"]["ppv"] == list(fixed_intervals.ppv)
    phrase = f"{rate} at {fixed_rate} {value:.0%}"
    sentence = (
        f"{phrase.capitalize()}: {expected.value:.3f} (95% CI {expected.interval:.3f})"
    )
    for text in str(result), result.to_html():
        assert sentence in text and "Tied scores" not in text
        assert f"{getattr(fixed_intervals, rate):.3f}" not in text
    assert phrase in result.methods and "Claeskens" in result.methods


@each_constraint
def test_interpolated_estimate_is_separate_from_point(options, rate, fixed_rate, value):
    ratings = np.round(A)
    result = report({"y": Y, "s": ratings}, label="y", scores="s", **options)
    point = get_point(result, options)
    expected = getattr(ROC(Y, ratings), f"estimate_{rate}")(value)
    assert point[f"{rate}_at_{fixed_rate}"][rate] == expected.value > point[rate]
    assert point["intervals"][rate] is None
    assert f"{rate.capitalize()} {point[rate]:.3f} (see below)" in str(result)
    for text in str(result), result.to_html():
        assert "Tied scores" in text and f"{expected.interval:.3f}" in text


@each_constraint
@pytest.mark.parametrize(("y", "group"), [([0, 0, 0, 1], None), ([0, 0, 1, 1], "id")])
def test_single_case_or_cluster_has_no_estimate(
    options, rate, fixed_rate, value, y, group
):
    table = {"y": y, "s": [1, 3, 2, 4], "id": [1, 2, 3, 3]}
    result = report(table, label="y", scores="s", group=group, **options)
    point = get_point(result, options)
    assert point[f"{rate}_at_{fixed_rate}"] is None and point["intervals"] is None
    assert f"{rate.capitalize()} {point[rate]:.3f} (no CI)" in str(result)
    assert "Claeskens" not in result.to_html()
