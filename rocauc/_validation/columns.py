"""Match the columns of a score matrix to classes or labels."""

import re
from typing import Any

import numpy as np

from rocauc._types import Array, BoolArray
from rocauc._validation.arrays import validate_vector
from rocauc._validation.labels import (
    build_swapped_arguments_error,
    convert_to_list,
    find_distinct_labels,
    format_labels,
    has_fractional_labels,
)

# A number, or a run of letters that ends where the letter case changes.
TOKEN_PATTERN = re.compile(
    r"(?:(?<![^\W_])-)?\d+(?:\.\d+)?|[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+"
)


def get_column_names(frame: Any) -> list[Any]:
    """Return a data frame's column names, or [] for the default 0, 1, 2, ..."""
    names = list(getattr(frame, "column_names", getattr(frame, "columns", ())))
    return [] if names == list(range(len(names))) else names


def binarize_multiclass(
    y_true: Array, column_count: int, labels: Any, column_names: list[Any]
) -> tuple[list[Any], BoolArray]:
    """Return each column's class, and a mask of shape (n_classes, n_samples)."""
    classes = observed = find_distinct_labels(y_true)
    if len(observed) > column_count and has_fractional_labels(observed):
        raise build_swapped_arguments_error(observed)
    if labels is not None:
        classes = convert_to_list(validate_vector(labels, "labels"))
    if len(class_set := set(classes)) != len(classes):
        raise ValueError(
            f"labels must name each class once; got {format_labels(classes)}."
        )
    if omitted := [label for label in observed if label not in class_set]:
        raise ValueError(
            f"y_true holds {format_labels(omitted)}, which labels= leaves out."
        )
    if len(classes) != column_count:
        raise ValueError(
            f"y_score has {column_count} columns for {len(classes)} classes "
            f"({format_labels(classes)}). Pass one column per class, and if some class "
            "has no cases, give the class of each column with labels=."
        )

    matched = _match_columns_to_classes(column_names, classes)
    if any(match not in (None, label) for match, label in zip(matched, classes)):
        if labels is not None:
            raise ValueError(
                f"labels= says {format_labels(classes)}, but y_score's columns are named "
                f"{format_labels(column_names)}. Leave labels= out to go by the names."
            )
        if set(matched) != class_set:
            raise ValueError(
                f"y_score's columns ({format_labels(column_names)}) name only some of "
                f"the classes ({format_labels(observed)}). Rename them, or give their "
                "order with labels=."
            )
        classes = matched
    return classes, np.array([y_true == label for label in classes])


def binarize_multilabel(
    labels: Array, scores: Array, y_true: Any, y_score: Any
) -> BoolArray:
    """Convert an indicator matrix to a mask of shape (n_labels, n_samples)."""
    if labels.shape != scores.shape:
        raise ValueError(
            f"y_true has shape {labels.shape} and y_score {scores.shape}; "
            "a matrix of labels needs a matrix of scores of the same shape."
        )
    label_names = get_column_names(y_true)
    matched = _match_columns_to_classes(get_column_names(y_score), label_names)
    if any(match not in (None, name) for match, name in zip(matched, label_names)):
        raise ValueError(
            "y_true and y_score name their columns in a different order. Put "
            f"y_score's in the order {format_labels(label_names)}."
        )
    is_positive: BoolArray = labels == 1
    if not any((is_positive | (labels == negative)).all() for negative in (0, -1)):
        raise ValueError(
            "A matrix y_true must hold only 0 and 1, with one column per label; it holds "
            f"{format_labels(find_distinct_labels(labels))}."
        )
    return is_positive.T


def _match_columns_to_classes(names: list[Any], classes: list[Any]) -> list[Any]:
    """Return the class that each of `names` refers to, or None.

    >>> names = ["P(Low)", "P(very low)", "other"]
    >>> _match_columns_to_classes(names, ["low", "mid", "very low"])
    ['low', 'very low', None]
    """
    if set(names) == set(classes):
        return names
    class_by_tokens = {_tokenize(label): label for label in classes if _tokenize(label)}
    if all(_tokenize(name) in class_by_tokens for name in names):
        return [class_by_tokens[_tokenize(name)] for name in names]

    stems = list(map(_tokenize, _strip_common_affixes(names)))
    if any(stems == [(start + k,) for k in range(len(names))] for start in (0, 1)):
        return []  # column_0, column_1, ... are positions, not class names
    for class_stems in (classes, _strip_common_affixes(classes)):
        class_by_stem = dict(zip(map(_tokenize, class_stems), classes))
        if class_by_stem.keys() == set(stems) and len(class_by_stem) == len(classes):
            return [class_by_stem[stem] for stem in stems]
    return [_find_longest_match(_tokenize(name), class_by_tokens) for name in names]


def _find_longest_match(
    tokens: tuple[Any, ...], class_by_tokens: dict[Any, Any]
) -> Any:
    """Return the class named by the longest run of `tokens`; None if not unique."""
    for length in range(len(tokens), 0, -1):
        ngrams = {tokens[i : i + length] for i in range(len(tokens) - length + 1)}
        if matches := ngrams & class_by_tokens.keys():
            return class_by_tokens[matches.pop()] if len(matches) == 1 else None
    return None


def _strip_common_affixes(names: list[Any]) -> list[str]:
    texts = list(map(_convert_to_string, names))
    prefix_length = _measure_common_prefix(texts)
    suffix_length = _measure_common_prefix([t[prefix_length:][::-1] for t in texts])
    return [text[prefix_length : len(text) - suffix_length] for text in texts]


def _measure_common_prefix(texts: list[str]) -> int:
    is_common = [len(set(characters)) == 1 for characters in zip(*texts)]
    return [*is_common, False].index(False)


def _tokenize(name: Any) -> tuple[Any, ...]:
    """Give equal tokens for "veryLow" and b"very low", and for 1, "1" and "1.0"."""
    tokens = TOKEN_PATTERN.findall(_convert_to_string(name))
    return tuple(float(t) if t[-1].isdecimal() else t.casefold() for t in tokens)


def _convert_to_string(name: Any) -> str:
    return name.decode(errors="replace") if isinstance(name, bytes) else str(name)
