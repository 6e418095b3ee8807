"""The output of `read` and the input of `analysis`: the complete rows of a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rocauc import ROC
from rocauc._types import Array, BoolArray

MAX_CACHED_ROWS = 200_000  # with more, a ROC for each score would dominate the memory


def count_cases(row_mask: BoolArray, counts: Array | None) -> int:
    """Count the cases in the rows of `row_mask`. Without `counts`, each row is one."""
    return int(np.count_nonzero(row_mask) if counts is None else counts[row_mask].sum())


@dataclass(frozen=True, eq=False)
class Column:
    """A column of scores or weights, in the file's own units."""

    name: str
    values: Array
    unit: str
    censored_values: dict[float, str]
    """Each value that was substituted for a cell such as <0.01, with that cell's text."""
    lower_is_positive: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Dataset:
    """The rows that a report uses, and a record of how they were read."""

    file_name: str | None
    column_names: dict[str, str]
    """By role, such as "label" or "by". With a column per class, there is no "label"."""
    positive_label: str
    negative_label: str
    is_positive: BoolArray
    score_columns: list[Column]
    counts: Array | None = None
    """For a frequency table: the number of cases in each row, which is at least 1."""
    n_dropped: int
    """In cases, like `n_other` and every other size."""
    n_other: int = 0
    other_labels: Sequence[str] = ()
    short_row_numbers: Sequence[int] = ()
    sheet: str | None = None
    weights: Array | None = None
    group_codes: Array | None = None
    subgroup_codes: Array | None = None
    subgroup_names: Sequence[str] = ()
    subgroup_ranks: Sequence[int] = ()
    """For an ordered categorical: each subgroup's index among the categories."""
    merged_labels: Sequence[Sequence[str]] = ()
    """For each class that was spelled in several letter cases, those spellings."""
    unreadable_sheets: Sequence[str] = ()
    pooled_labels: Sequence[str] = ()
    """For one class against the rest: the labels that make up the negative class."""
    summary_row_numbers: Sequence[int] = ()
    """The rows that were skipped because they hold totals or other summaries."""
    n_empty_counts: int = 0
    """The cells of a wide frequency table that have no value, and were read as 0."""
    suspected_count_columns: Sequence[str] = ()
    """Columns that look like counts of cases, but were not read as such."""

    @property
    def positive_definition(self) -> str:
        """Such as "disease = 1", or the heading of the positive class's own column."""
        if "label" not in self.column_names:
            return self.positive_label
        return f"{self.column_names['label']} = {self.positive_label}"

    @property
    def exclusion_unit(self) -> str:
        """The noun for what `n_dropped` and `n_other` count."""
        return "row" if "label" in self.column_names and self.counts is None else "case"

    def count_cases(self, row_mask: BoolArray) -> int:
        return count_cases(row_mask, self.counts)

    @cached_property
    def n_cases(self) -> int:
        return len(self.is_positive) if self.counts is None else int(self.counts.sum())

    @cached_property
    def n_positive(self) -> int:
        return self.count_cases(self.is_positive)

    @property
    def n_negative(self) -> int:
        return self.n_cases - self.n_positive

    @cached_property
    def n_groups(self) -> int | None:
        return self.count_groups(slice(None))

    def count_groups(self, rows: BoolArray | slice) -> int | None:
        if self.group_codes is None:
            return None
        return int(np.count_nonzero(np.bincount(self.group_codes[rows])))

    @property
    def class_masks(self) -> list[BoolArray]:
        """Masks of the positives and of the negatives, without rows of zero weight."""
        masks = [self.is_positive, ~self.is_positive]
        if self.weights is None:
            return masks
        return [mask & (self.weights > 0) for mask in masks]

    @cached_property
    def class_sizes(self) -> list[int]:
        return list(map(self.count_cases, self.class_masks))

    @property
    def sampling_design(self) -> dict[str, Any]:
        """The library's keyword arguments for the weights, counts and clusters."""
        return {
            "sample_weight": self.weights,
            "frequency_weight": self.counts,
            "groups": self.group_codes,
        }

    @cached_property
    def _cached_rocs(self) -> dict[Column, ROC]:
        return {}

    def build_roc(self, column: Column) -> ROC:
        """Build the ROC of `column`. Up to `MAX_CACHED_ROWS` rows, it is built once."""
        if column in self._cached_rocs:
            return self._cached_rocs[column]
        roc = ROC(
            self.is_positive,
            column.values,
            lower_is_positive=column.lower_is_positive,
            **self.sampling_design,
        )
        if len(self.is_positive) <= MAX_CACHED_ROWS:
            self._cached_rocs[column] = roc
        return roc
