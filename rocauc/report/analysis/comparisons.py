"""Compare every pair of scores."""

from contextlib import suppress
from functools import cache
from itertools import combinations

from rocauc import Comparison, PairTest, UndefinedStatisticError, compare_all
from rocauc.report._dataset import Dataset
from rocauc.report.analysis.results import ALPHA, PairResult, ScoreResult


def compare_pairs(
    dataset: Dataset, scores: list[ScoreResult], method: str
) -> list[PairResult]:
    @cache
    def run_tests(*, reorient: bool) -> list[PairTest]:
        """Test every pair. `reorient` reverses each score whose AUC is below 0.5."""
        with suppress(UndefinedStatisticError):  # a class has one case or group
            return compare_all(
                dataset.is_positive,
                {score.name: score.column.values for score in scores},
                lower_is_positive=[
                    score.column.lower_is_positive != (reorient and score.auc < 0.5)
                    for score in scores
                ],
                method=method,
                **dataset.sampling_design,
            )
        return [PairTest(a.name, b.name, None, 1.0) for a, b in combinations(scores, 2)]

    results = []
    for index, pair in enumerate(combinations(scores, 2)):
        test = run_tests(reorient=False)[index]
        depends_on_direction = any(
            score.interval is not None and score.interval.high < 0.5 for score in pair
        )
        if not depends_on_direction and any(score.auc < 0.5 for score in pair):
            comparisons = test.comparison, run_tests(reorient=True)[index].comparison
            sign, reoriented_sign = map(_get_significant_sign, comparisons)
            depends_on_direction = sign != reoriented_sign
        results.append(
            PairResult(
                first=test.first,
                second=test.second,
                comparison=test.comparison,
                depends_on_direction=depends_on_direction,
                adjusted_p=test.adjusted_p,
            )
        )
    return results


def _get_significant_sign(comparison: Comparison | None) -> int:
    """Return the sign of the difference, or 0 if it is not significant."""
    if comparison is None or comparison.p_value >= ALPHA:
        return 0
    return 1 if comparison.difference > 0 else -1
