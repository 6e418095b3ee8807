"""Check that several arguments describe the same cases, in the same order."""

from itertools import combinations
from typing import Any

import numpy as np


def check_aligned(**columns: Any) -> None:
    """Raise ValueError unless rows can be paired by position. None is skipped."""
    first_name, row_count, pandas_indexes = "", 0, []
    for name, column in columns.items():
        if column is None:
            continue
        if not first_name:
            first_name, row_count = name, len(column)
        elif len(column) != row_count:
            raise ValueError(
                f"{first_name} has {row_count} rows and {name} has {len(column)}; "
                "pass one of each for every case."
            )
        if hasattr(column, "iloc"):
            pandas_indexes.append((name, column.index))
    for first, second in combinations(pandas_indexes, 2) if pandas_indexes else ():
        _check_indexes(*first, *second)


def _check_indexes(name: str, index: Any, other_name: str, other_index: Any) -> None:
    if index.equals(other_index):
        return
    if index.nlevels == other_index.nlevels and _have_same_keys(index, other_index):
        raise ValueError(
            f"{name} and {other_name} have the same index in a different order. If "
            "both indexes identify the cases, align them with "
            f"{other_name}.loc[{name}.index]. If one is a default index, as that of a "
            "Series made from predict_proba's output is, .loc would pair the wrong rows: "
            "pass .to_numpy() of each, to match by position."
        )
    if not (_is_default_index(index) or _is_default_index(other_index)):
        raise ValueError(
            f"{name} and {other_name} have different indexes, so they seem to hold "
            "different cases. If you dropped missing values from each separately, call "
            "dropna() on one data frame with both. If the rows do match by position, "
            "pass .to_numpy() of each."
        )


def _have_same_keys(index: Any, other_index: Any) -> bool:
    return bool(index.isin(other_index).all() and other_index.isin(index).all())


def _is_default_index(index: Any) -> bool:
    return index.dtype.kind in "iu" and np.array_equal(index, np.arange(len(index)))
