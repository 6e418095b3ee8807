"""The package's exception types."""

from rocauc._serialization import export


@export
class UndefinedStatisticError(ValueError):
    """The input is valid, but the data cannot support the requested statistic.

    A missing class leaves the AUC undefined, and a class with one case or one cluster
    leaves its variance undefined. Catch this to skip such data without also hiding
    invalid input, which raises a plain ValueError.

    Examples
    --------
    >>> from rocauc import ROC, UndefinedStatisticError
    >>> try:
    ...     interval = ROC([0, 0, 1], [0.1, 0.4, 0.8]).auc_interval()
    ... except UndefinedStatisticError:
    ...     interval = None
    >>> print(interval)
    None
    """
