"""Test whether two scores differ."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from rocauc._core.parallel import map_parallel
from rocauc._inference.bootstrap_difference import estimate_bootstrap_difference
from rocauc._inference.difference_tests import build_comparison
from rocauc._inference.paired_difference import estimate_paired_difference
from rocauc._inference.row_placements import compute_row_placements
from rocauc._inference.unpaired_difference import estimate_unpaired_difference
from rocauc._results import Comparison
from rocauc._roc import ROC
from rocauc._serialization import export
from rocauc._types import Label
from rocauc._validation.inputs import validate_inputs
from rocauc._validation.parameters import (
    check_alternative,
    check_level,
    check_test_method,
)

P = ParamSpec("P")
R = TypeVar("R")


def _reject_roc_arguments(function: Callable[P, R]) -> Callable[P, R]:
    """Explain ``compare(roc_a, roc_b)``, which would fail as a missing argument."""

    @wraps(function)
    def call_checked(*args: P.args, **kwargs: P.kwargs) -> R:
        if any(isinstance(argument, ROC) for argument in args):
            raise ValueError(
                "compare takes y_true, score_a and score_b; got a ROC. For two scores on "
                "the same cases, pass the labels and both score arrays. For ROCs of "
                "different cases, use compare_unpaired(roc_a, roc_b)."
            )
        return function(*args, **kwargs)

    return call_checked


@export
@_reject_roc_arguments
def compare(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    pos_label: Label | None = None,
    level: float = 0.95,
    method: str = "adjusted",
    alternative: str = "two-sided",
    lower_is_positive: bool | tuple[bool, bool] = False,
    groups: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    frequency_weight: ArrayLike | None = None,
    folds: ArrayLike | None = None,
    statistic: Callable[[ROC], float] | None = None,
    n_resamples: int = 2000,
    rng: int | np.random.Generator | None = None,
    progress: bool = True,
) -> Comparison:
    """Test the difference between two scores measured on the same cases.

    Parameters
    ----------
    y_true : array-like of shape (n_samples,)
        The true labels, of two classes.
    score_a, score_b : array-like of shape (n_samples,)
        Each model's scores.
    pos_label : hashable, default=None
        The positive label. Not needed for 0/1, -1/1 or booleans.
    level : float, default=0.95
        The confidence level.
    method : {"adjusted", "logit", "delong"}, default="adjusted"
        "delong" is the published test for the design: DeLong's, as in R's pROC;
        Obuchowski's with `groups`; LeDell's with `folds`; and a bootstrap z-test with
        `statistic`. Its type I error is inflated if a class is small or an AUC high.
        "adjusted" adds a floor on the variance and a correction for skew, which are this
        package's own; the book's Methods appendix defines them. "logit", the name of the
        default for intervals, also selects it.
    alternative : {"two-sided", "greater", "less"}, default="two-sided"
        The alternative hypothesis; "greater" is that the first is higher. A one-sided
        test has a one-sided interval.
    lower_is_positive : bool or tuple of two bools, default=False
        Whether a lower score means more likely positive, for both scores or for each.
    groups : array-like of shape (n_samples,), default=None
        Each case's cluster, such as its patient, as in :class:`ROC`.
    sample_weight : array-like of shape (n_samples,), default=None
        Sampling weights, as in :class:`ROC`.
    frequency_weight : array-like of shape (n_samples,), default=None
        The number of identical cases that each row stands for, as in :class:`ROC`.
    folds : array-like of shape (n_samples,), or list of index pairs, default=None
        For cross-validated scores, the fold that held each case out, or the splits, as
        in :func:`cross_validated`. All models must have used the same folds.
    statistic : callable, default=None
        A function from a :class:`ROC` to the number to test in place of the AUC, such as
        ``lambda roc: roc.average_precision``. Its variance is from a paired bootstrap.
    n_resamples : int, default=2000
        The number of bootstrap resamples.
    rng : int or numpy.random.Generator, default=None
        A seed or a generator, for a reproducible result.
    progress : bool, default=True
        Whether to show a progress bar on standard error after two seconds.

    Returns
    -------
    Comparison
        The difference with its interval, standard error and p-value, and the method.

    Raises
    ------
    UndefinedStatisticError
        If a class has fewer than two cases or clusters, or a nonzero difference has an
        estimated variance of zero.
    ValueError
        If an argument is invalid, or has a missing value.

    See Also
    --------
    compare_all : Test every pair among several scores.
    compare_unpaired : Test two AUCs measured on different cases.

    References
    ----------
    DeLong, DeLong and Clarke-Pearson (1988), Biometrics 44, 837-845.

    Obuchowski (1997), Biometrics 53, 567-578.

    LeDell, Petersen and van der Laan (2015), Electronic Journal of Statistics 9, 1583-1607.

    Examples
    --------
    >>> from rocauc import compare
    >>> y_true = [0, 0, 0, 0, 0, 1, 1, 1, 1, 1]
    >>> a, b = [1, 2, 3, 4, 6, 5, 7, 8, 9, 10], [2, 7, 1, 9, 4, 3, 8, 5, 10, 6]
    >>> result = compare(y_true, a, b)
    >>> print(f"{result.difference} ({result.interval:.2f}), p = {result.p_value:.2f}")
    0.28 (-0.27 to 0.85), p = 0.32
    >>> round(compare(y_true, a, b, method="delong").p_value, 4)
    0.1444
    """
    level = check_level(level)
    ids = {"groups": groups, "folds": folds}
    check_test_method(method)
    check_alternative(alternative, level)
    scores = {"score_a": score_a, "score_b": score_b}
    inputs = validate_inputs(
        y_true,
        scores,
        pos_label,
        sample_weight,
        frequency_weight,
        lower_is_positive,
        **ids,
    )
    if statistic is not None:
        if folds is not None:
            raise ValueError("With folds, only the AUC can be tested; drop statistic=.")
        seed = int(np.random.default_rng(rng).integers(2**63))
        rocs = [
            ROC._from_sample(inputs.sort_score(index), inputs.lower_is_positive[index])
            for index in (0, 1)
        ]
        bootstraps = [
            roc.bootstrap(
                statistic, n_resamples=n_resamples, rng=seed, progress=progress
            )
            for roc in rocs
        ]
        samples = [roc._sample for roc in rocs]
        statistics = [roc._adapt_statistic(statistic) for roc in rocs]
        estimate = estimate_bootstrap_difference(
            inputs, samples, statistics, bootstraps, method
        )
        return build_comparison(estimate, level, alternative, max_difference=math.inf)

    placements_a, placements_b = map_parallel(
        lambda index: compute_row_placements(inputs, index),
        (0, 1),
        row_count=len(inputs.is_positive),
    )
    estimate = estimate_paired_difference(inputs, placements_a, placements_b, method)
    return build_comparison(estimate, level, alternative)


@export
def compare_unpaired(
    roc_a: ROC,
    roc_b: ROC,
    *,
    level: float = 0.95,
    method: str = "adjusted",
    alternative: str = "two-sided",
) -> Comparison:
    """Test the difference between two AUCs from independent samples.

    Parameters
    ----------
    roc_a, roc_b : ROC
        Curves measured on different cases, such as those of two hospitals. Either may
        have clusters or sampling weights.
    level : float, default=0.95
        The confidence level.
    method : {"adjusted", "logit", "delong"}, default="adjusted"
        As in :func:`compare`, with the two variances added. "delong" is the test of R's
        pROC, whose type I error is inflated if a class is small and its AUC high.
    alternative : {"two-sided", "greater", "less"}, default="two-sided"
        The alternative hypothesis; "greater" is that the first is higher. A one-sided
        test has a one-sided interval.

    Returns
    -------
    Comparison
        The difference with its interval, standard error and p-value, and the method.

    Raises
    ------
    UndefinedStatisticError
        If a class has fewer than two cases or clusters, or a nonzero difference has an
        estimated variance of zero.
    ValueError
        If an argument is invalid.

    See Also
    --------
    compare : Test two scores measured on the same cases.

    References
    ----------
    Robin et al. (2011), BMC Bioinformatics 12, 77: "delong".

    Examples
    --------
    >>> from rocauc import ROC, compare_unpaired, datasets
    >>> roc_a, roc_b = ROC(*datasets.ct_ratings()), ROC(*datasets.overlapping_classes())
    >>> result = compare_unpaired(roc_a, roc_b, method="delong")
    >>> f"{result.difference:.3f}, p = {result.p_value:.2f}"
    '-0.055, p = 0.08'
    """
    level, rocs = check_level(level), (roc_a, roc_b)
    for name, roc in zip(("roc_a", "roc_b"), rocs):
        if not isinstance(roc, ROC):
            raise ValueError(
                f"{name} must be a ROC(y_true, y_score); got {type(roc).__name__}."
            )
    check_test_method(method)
    check_alternative(alternative, level)
    estimate = estimate_unpaired_difference(roc_a._sample, roc_b._sample, method)
    return build_comparison(estimate, level, alternative)
