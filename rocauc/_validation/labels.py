"""Find the classes among the labels, and decide which cases are positive."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rocauc._core.parallel import MIN_PARALLEL_ROWS, map_parallel
from rocauc._exceptions import UndefinedStatisticError
from rocauc._types import Array, BoolArray, Label
from rocauc._validation.arrays import validate_vector
from rocauc._validation.conversion import convert_to_scalar

STANDARD_LABEL_SETS = ({0, 1}, {-1, 1})  # booleans equal 0 and 1


def is_long_string_column(values: Any) -> bool:
    """Return whether `values` is a long pandas or Polars column of strings.

    Such a column compares its strings far faster than it converts them to NumPy.
    """
    if not hasattr(values, "to_frame") or len(values) < MIN_PARALLEL_ROWS:
        return False
    return isinstance(_get_label(values, 0), str)


def split_binary_labels(labels: Any) -> dict[Any, BoolArray] | None:
    """Return each class's mask, or None for more than two classes or a missing label."""
    class_masks: dict[Any, BoolArray] = {}
    index, unassigned_count = 0, len(labels)
    for _ in range(2):
        label = _get_label(labels, index)
        if not isinstance(labels, np.ndarray) and not isinstance(label, str):
            return None  # a missing value in a string column
        class_masks[label] = mask = _match_label(labels, label)
        if mask.dtype != bool:  # a missing value propagated through the comparison
            return None
        unassigned_count -= int(np.count_nonzero(mask))
        if not unassigned_count:
            return class_masks
        index = int(mask.argmin())
    return None


def _get_label(labels: Any, index: int) -> Any:
    if not isinstance(labels, np.ndarray):
        return np.asarray(labels[index : index + 1], dtype=object)[0]
    return labels[index] if labels.dtype.kind in "mM" else labels.item(index)


def _match_label(labels: Any, label: Any) -> BoolArray:
    size = len(labels)
    if size < MIN_PARALLEL_ROWS or not isinstance(label, str | bytes):
        return np.asarray(labels == label)
    halves = labels[: size // 2], labels[size // 2 :]  # string comparison is slow
    return np.concatenate(map_parallel(lambda half: np.asarray(half == label), halves))


def build_positive_mask(
    labels: Any, pos_label: Label | None, *, one_vs_rest: bool = False
) -> BoolArray:
    """Mark the positives. With `one_vs_rest`, the negatives may have several labels."""
    pos_label = convert_to_scalar(pos_label)
    if pos_label is None or (type(pos_label) is int and pos_label == 1):
        if (mask := _convert_zero_one_labels(labels)) is not None:
            return mask
    elif not (np.isscalar(pos_label) or np.ndim(pos_label) == 0):
        raise ValueError(f"pos_label must be one label; got {pos_label!r}.")
    class_masks = split_binary_labels(labels) or {}
    if pos_label is not None or _has_standard_labels(class_masks):
        positive_label = 1 if pos_label is None else pos_label
        for label, mask in class_masks.items():
            if label == positive_label:
                return mask
        if positive_label == 1 and _has_standard_labels(class_masks):
            return np.zeros(len(labels), dtype=bool)

    labels = validate_vector(labels, "y_true")
    classes = find_distinct_labels(labels)
    if one_vs_rest and pos_label in classes and not has_fractional_labels(classes):
        return _match_label(labels, pos_label)
    raise _build_label_error(classes, pos_label)


def build_greater_label_mask(labels: Any) -> tuple[BoolArray, Label | None]:
    """Mark the greater of two labels, as scikit-learn's `roc_auc_score` does.

    Also return that label, or None if the labels are one of `STANDARD_LABEL_SETS`.
    """
    if (mask := _convert_zero_one_labels(labels)) is not None:
        return mask, None
    class_masks = split_binary_labels(labels) or {}
    if len(class_masks) == 2 and _has_standard_labels(class_masks):
        return class_masks[1], None
    if len(class_masks) == 2 and not has_fractional_labels(list(class_masks)):
        try:
            return class_masks[greater_label := max(class_masks)], greater_label
        except TypeError:  # the labels are not comparable
            pass
    return build_positive_mask(labels, None), None


def _convert_zero_one_labels(labels: Any) -> BoolArray | None:
    """Return the mask of boolean or 0/1 integer labels, or None: the fast path."""
    if not isinstance(labels, np.ndarray) or labels.dtype.kind not in "biu":
        return None
    if labels.dtype.kind == "b":
        return labels
    mask: BoolArray = labels == 1
    return mask if np.count_nonzero(mask) == np.count_nonzero(labels) else None


def _has_standard_labels(class_masks: dict[Any, BoolArray]) -> bool:
    classes = class_masks.keys()
    return bool(classes) and any(classes <= pair for pair in STANDARD_LABEL_SETS)


def find_distinct_labels(labels: Array) -> list[Any]:
    """Return the distinct labels, sorted by value, or by repr if not comparable."""
    if labels.dtype != object:
        return convert_to_list(np.unique(labels))
    distinct = set(labels.ravel().tolist())
    try:
        return sorted(distinct)
    except TypeError:
        return sorted(distinct, key=repr)


def convert_to_list(labels: Array) -> list[Any]:
    """Return ``labels.tolist()``, except for dates, which that can turn into integers."""
    return list(labels if labels.dtype.kind in "mM" else labels.tolist())


def format_labels(labels: Sequence[Any]) -> str:
    """Format up to eight labels for an error message."""
    return ", ".join(map(repr, labels[:8])) + (", ..." if len(labels) > 8 else "")


def has_fractional_labels(classes: list[Any]) -> bool:
    """Return whether a label has a fractional part, as scores passed by mistake do."""
    return any(isinstance(label, float) and label % 1 for label in classes)


def build_swapped_arguments_error(classes: list[Any]) -> ValueError:
    return ValueError(
        f"y_true has {len(classes)} labels ({format_labels(classes)}), which look like "
        "scores. Pass the labels first, and the scores second."
    )


def _build_label_error(classes: list[Any], pos_label: Label | None) -> ValueError:
    if len(classes) > 2 and has_fractional_labels(classes):
        return build_swapped_arguments_error(classes)
    label_list = format_labels(classes)
    # With one class, the data may be a subset that happens to lack the other.
    error_type = UndefinedStatisticError if len(classes) == 1 else ValueError
    if pos_label is not None and pos_label not in classes:
        return error_type(
            f"pos_label={pos_label!r} is not among y_true's labels: {label_list}. "
            "Say which of them is positive with pos_label=."
        )
    if len(classes) > 2:
        return error_type(
            f"y_true has {len(classes)} labels ({label_list}), but one column of "
            "scores can separate only two. Pass y_true == label for one class against "
            "the rest, or give roc_auc_score a column of scores for each class."
        )
    if len(classes) == 1:
        return error_type(
            f"y_true has only one class, {label_list}; pass cases of both classes."
        )
    return error_type(
        f"y_true has the labels {label_list}. Say which is positive with "
        "pos_label=; only 0/1, -1/1 and booleans need none."
    )
