"""Every pair among several scores."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from rocauc import compare, compare_all

RNG = np.random.default_rng(0)
Y_TRUE = np.arange(200) % 2
SCORES = {
    name: RNG.normal(shift * Y_TRUE).round(1)
    for name, shift in {"a": 1.4, "b": 0.9, "groups": -0.8, "d": 0.1}.items()
}
LOWER_IS_POSITIVE = dict(zip(SCORES, [False, False, True, False]))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"method": "delong", "level": 0.8},
        {"sample_weight": RNG.integers(0, 4, 200), "groups": np.arange(200) // 5},
        {"folds": np.arange(200) // 50},
    ],
)
def test_compare_all_matches_compare_for_each_pair(options):
    tests = compare_all(
        Y_TRUE, SCORES, lower_is_positive=list(LOWER_IS_POSITIVE.values()), **options
    )
    assert [(t.first, t.second) for t in tests] == list(combinations(SCORES, 2))
    for test in tests:
        a, b = test.first, test.second
        assert test.comparison == compare(
            Y_TRUE,
            SCORES[a],
            SCORES[b],
            lower_is_positive=(LOWER_IS_POSITIVE[a], LOWER_IS_POSITIVE[b]),
            **options,
        )


def test_adjusted_p_is_smallest_level_at_which_holm_rejects():
    tests = compare_all(
        Y_TRUE, pd.DataFrame(SCORES), lower_is_positive=list(LOWER_IS_POSITIVE.values())
    )
    p_values = sorted(test.comparison.p_value for test in tests)

    def find_rejected(level):
        steps = enumerate(p_values)
        rejection_count = next(
            (k for k, p in steps if p > level / (len(tests) - k)), len(tests)
        )
        return p_values[:rejection_count]

    for test in tests:
        assert test.comparison.p_value not in find_rejected(test.adjusted_p * 0.999)
        if test.adjusted_p < 1:
            assert test.comparison.p_value in find_rejected(test.adjusted_p * 1.001)


def test_compare_all_continues_after_undefined_pair():
    tests = compare_all(
        Y_TRUE,
        {"perfect": Y_TRUE, "constant": 0 * Y_TRUE, "a": SCORES["a"]},
        method="delong",
    )
    assert [test.comparison is None for test in tests] == [True, False, False]
    assert tests[0].adjusted_p == 1


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        ({"a": Y_TRUE}, "two or more"),
        ([Y_TRUE, Y_TRUE], "must be a dict"),
        ({"a": Y_TRUE, "b": Y_TRUE[1:]}, r"scores\['b'\] has 199"),
    ],
)
def test_compare_all_with_invalid_scores_raises(scores, message):
    with pytest.raises(ValueError, match=message):
        compare_all(Y_TRUE, scores)


def test_equal_p_values_have_equal_adjusted_p():
    first, second, _ = compare_all(
        Y_TRUE, {"a": SCORES["a"], **dict.fromkeys("bc", SCORES["b"])}
    )
    assert first.adjusted_p == second.adjusted_p == 3 * first.comparison.p_value
