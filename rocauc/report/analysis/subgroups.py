"""The AUC within each subgroup."""

import math
import re

from rocauc import Interval, UndefinedStatisticError, auc_by
from rocauc.report._dataset import Column, Dataset
from rocauc.report.analysis.results import SubgroupResult


def analyze_subgroups(dataset: Dataset, column: Column) -> list[SubgroupResult]:
    """Return the subgroups in category order, or else in natural order of their names.

    The list is empty if no subgroup has both classes.
    """
    if dataset.subgroup_codes is None:
        return []
    try:
        subgroups = auc_by(
            dataset.is_positive,
            column.values,
            dataset.subgroup_codes,
            lower_is_positive=column.lower_is_positive,
            **dataset.sampling_design,
        )
    except UndefinedStatisticError:
        return []
    names = dataset.subgroup_names
    arrays = (*subgroups.to_dict().values(), *subgroups.intervals())
    results = {
        code: SubgroupResult(
            name=names[code],
            n_positive=n_positive,
            n_negative=n_negative,
            auc=None if math.isnan(auc) else auc,
            interval=None if math.isnan(low) else Interval(low, high),
        )
        for code, auc, n_positive, n_negative, low, high in zip(
            *(array.tolist() for array in arrays)
        )
    }
    ranks = dataset.subgroup_ranks or [0] * len(names)
    sort_keys = list(zip(ranks, map(_compute_natural_sort_key, names), names))
    return [results[code] for code in sorted(results, key=sort_keys.__getitem__)]


def _compute_natural_sort_key(name: str) -> str:
    """Pad numbers with zeros, so that "ward 2" sorts before "ward 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold())
