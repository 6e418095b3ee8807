"""A call made by analogy with another API works, or its error gives the correct call."""

import numpy as np
import pytest
from sklearn.model_selection import (
    LeaveOneOut,
    RepeatedKFold,
    StratifiedKFold,
    TimeSeriesSplit,
)

from rocauc import ROC, auc_by, compare, cross_validated, datasets

Y_TRUE, SCORE_A, SCORE_B = datasets.two_models()
ROC_A = ROC(Y_TRUE, SCORE_A)


def test_intervals_at_with_operating_point_suggests_validate():
    with pytest.raises(ValueError, match=r"point\.threshold.*validate"):
        ROC_A.intervals_at(ROC_A.youden())


def test_compare_with_two_rocs_suggests_compare_unpaired():
    with pytest.raises(ValueError, match=r"same cases.*compare_unpaired"):
        compare(ROC_A, ROC(Y_TRUE, SCORE_B))


def test_folds_given_as_splits_match_fold_ids():
    splitter = StratifiedKFold(5, shuffle=True, random_state=0)
    splits, fold_ids = list(splitter.split(SCORE_A, Y_TRUE)), np.empty(200, int)
    for index, (_, test_rows) in enumerate(splits):
        fold_ids[test_rows] = index
    expected = cross_validated(Y_TRUE, SCORE_A, fold_ids).interval
    for folds in splits, splitter.split(SCORE_A, Y_TRUE):
        assert cross_validated(Y_TRUE, SCORE_A, folds).interval == expected
    assert compare(Y_TRUE, SCORE_A, SCORE_B, folds=splits) == compare(
        Y_TRUE, SCORE_A, SCORE_B, folds=fold_ids
    )


@pytest.mark.parametrize(
    ("folds", "message"),
    [
        (StratifiedKFold(), r"list\(cv.split"),
        (list(RepeatedKFold(n_repeats=2).split(SCORE_A)), "exactly once.*400 indices"),
        (list(TimeSeriesSplit().split(SCORE_A)), "exactly once.*165 indices"),
        (list(LeaveOneOut().split(SCORE_A)), "leave-one-out.*StratifiedKFold"),
        (np.arange(200), "leave-one-out.*StratifiedKFold"),
    ],
)
def test_invalid_folds_raise_error_naming_the_cause(folds, message):
    with pytest.raises(ValueError, match=message):
        cross_validated(Y_TRUE, SCORE_A, folds)


@pytest.mark.parametrize(
    ("column_count", "message"), [(2, r"\[:, 1\]"), (10, "multi_class.*compare_all")]
)
def test_score_matrix_error_depends_on_column_count(column_count, message):
    with pytest.raises(ValueError, match=message):
        ROC(np.arange(20) % column_count, np.ones((20, column_count)))


def test_subgroup_repr_escapes_control_characters():
    text = repr(auc_by([0, 1], [1, 2], ["a\x1b[2J\nb"] * 2))
    assert r"a\x1b[2J\nb" in text and "\x1b" not in text
