"""Accept the folds of a cross-validation in the form that scikit-learn gives them."""

from collections.abc import Iterator
from typing import Any

import numpy as np


def convert_splits_to_fold_ids(folds: Any, name: str, row_count: int) -> Any:
    """Return each row's fold index, if `folds` holds (train, test) index pairs.

    Any other value is returned unchanged, to be validated as a column of ids.
    """
    if hasattr(folds, "get_n_splits"):
        raise ValueError(
            f"{name} is a {type(folds).__name__}, which does not store its splits. Make "
            "them once, with splits = list(cv.split(X, y)), and pass that list both "
            f"as cross_val_predict's cv and as {name}."
        )
    if isinstance(folds, Iterator):
        folds = list(folds)
    if not (isinstance(folds, list | tuple) and folds and all(map(_is_split, folds))):
        return folds

    test_indices = [np.asarray(test) for _, test in folds]
    tested_rows = np.concatenate(test_indices)
    if not np.array_equal(np.sort(tested_rows), np.arange(row_count)):
        raise ValueError(
            f"The test sets in {name} must contain each of the {row_count} rows exactly "
            f"once; they contain {len(tested_rows)} indices, "
            f"{len(np.unique(tested_rows))} of them distinct. For repeated or partial "
            "splits, concatenate each test set's labels and scores, and pass each row's "
            f"split number as {name} and its original index as groups."
        )
    fold_ids = np.empty(row_count, dtype=np.intp)
    fold_ids[tested_rows] = np.arange(len(folds)).repeat(list(map(len, test_indices)))
    return fold_ids


def _is_split(value: Any) -> bool:
    is_pair = isinstance(value, list | tuple) and len(value) == 2
    return is_pair and all(np.ndim(indices) == 1 for indices in value)
