"""The private distribution functions match SciPy's.

No public function exposes them over this range of arguments.
"""

import pytest
from pytest import approx
from scipy import stats

from rocauc._inference.distributions import (
    compute_beta_cdf,
    compute_critical_value,
    compute_two_sided_p,
)


@pytest.mark.parametrize("df", [1, 1.3, 3.5, 40, 390, 1e4, 1e6])
def test_student_t_p_value_and_quantile_match_scipy(df):
    for t in (0, 1e-9, 0.3, 1.7, 1.75, 2.5, 9):
        assert compute_two_sided_p(-t, df) == approx(2 * stats.t.sf(t, df), rel=1e-7)
    for level in (0.01, 0.5, 0.95, 0.9999):
        expected = stats.t.ppf((1 + level) / 2, df)
        assert compute_critical_value(level, df) == approx(expected, rel=1e-7)


@pytest.mark.parametrize(("a", "b"), [(0.3, 2), (1, 10), (3, 1e6), (800, 200)])
def test_beta_cdf_matches_scipy(a, b):
    for x in stats.beta.ppf([0.001, 0.3, 0.95], a, b):
        assert compute_beta_cdf(x, a, b) == approx(stats.beta.cdf(x, a, b), rel=1e-6)
