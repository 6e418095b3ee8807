"""A report omits an undefined statistic, and hides no other error."""

import pytest

from rocauc import UndefinedStatisticError
from rocauc.report import report

TABLE = {
    "y": [0, 1] * 6,
    "a": [1, 4, 2, 3, 5, 9, 7, 8, 0, 6, 3, 2],
    "b": [3, 1, 2, 9, 5, 4, 0, 8, 7, 6, 1, 5],
    "ward": list("xxxxxxyyyyyy"),
}
YOUDEN = "scores", "a", "operating_points", "youden"
# Each library call, with the path in `to_dict()` of the result that it gives.
RESULT_PATHS = {
    "rocauc.ROC.auc_interval": ("scores", "a", "auc_interval"),
    "rocauc.ROC.intervals_at": (*YOUDEN, "intervals"),
    "rocauc.ROC.validate": (*YOUDEN, "new_cases"),
    "rocauc.report.analysis.comparisons.compare_all": ("comparison",),
    "rocauc.report.analysis.subgroups.auc_by": ("scores", "a", "subgroups"),
}


def get_result(path):
    by = "ward" if "subgroups" in path else None
    result = report(TABLE, label="y", scores=["a", "b"], by=by).to_dict()
    for key in path:
        result = result[key]
    return result


def patch_to_raise(monkeypatch, target, error):
    def raise_error(*args, **kwargs):
        raise error

    monkeypatch.setattr(target, raise_error)


@pytest.mark.parametrize(("target", "path"), RESULT_PATHS.items())
def test_undefined_statistic_is_null(monkeypatch, target, path):
    assert get_result(path) is not None
    patch_to_raise(monkeypatch, target, UndefinedStatisticError())
    assert get_result(path) is None


@pytest.mark.parametrize(("target", "path"), RESULT_PATHS.items())
def test_other_value_error_propagates(monkeypatch, target, path):
    patch_to_raise(monkeypatch, target, ValueError("shape mismatch"))
    with pytest.raises(ValueError, match="shape mismatch"):
        get_result(path)
