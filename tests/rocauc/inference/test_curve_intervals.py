"""Intervals for one rate at the other, the confidence band, and a threshold's interval."""

import numpy as np
import pytest
from matplotlib.figure import Figure
from pytest import approx
from scipy import stats

from rocauc import ROC, UndefinedStatisticError, datasets, plot

RATES = np.linspace(0, 1, 201)
RNG = np.random.default_rng(0)
Y_TRUE = np.arange(113) < 41
UNTIED_SCORES = RNG.normal(size=113) + Y_TRUE
TIED_SCORES = np.exp(UNTIED_SCORES).round()
ROCS = {
    "tied": ROC(Y_TRUE, TIED_SCORES),
    "untied": ROC(Y_TRUE, UNTIED_SCORES),
    "below chance": ROC(Y_TRUE, TIED_SCORES, lower_is_positive=True),
    "perfect": ROC(Y_TRUE, Y_TRUE),
    "constant": ROC(Y_TRUE, np.ones(113)),
    "four cases": ROC([0, 1, 0, 1], [1, 2, 3, 4]),
    "weights": ROC(Y_TRUE, UNTIED_SCORES, sample_weight=RNG.lognormal(0, 2, 113)),
    "groups": ROC(Y_TRUE, TIED_SCORES, groups=np.arange(113) % 4),
    "frequencies": ROC(Y_TRUE, TIED_SCORES, frequency_weight=np.arange(113) % 4),
}
parametrize_rocs = pytest.mark.parametrize("roc", ROCS.values(), ids=ROCS)
pytestmark = pytest.mark.filterwarnings("error")


def extract_band_edges(roc, **options):
    """Return the lowest and the highest vertex of the drawn band at each of `RATES`."""
    (band,) = plot.confidence_band(roc, Figure().subplots(), **options).collections
    ((x, y),) = (path.vertices.T for path in band.get_paths())
    return np.array([(y[x == rate].min(), y[x == rate].max()) for rate in RATES]).T


@pytest.mark.parametrize(
    ("name", "method"),
    [
        *((name, "score") for name in ROCS),
        *(
            (name, "bootstrap") for name in ROCS if name != "constant"
        ),  # no width: refused
    ],
)
@pytest.mark.slow
def test_band_edges_never_fall_and_contain_the_curve(name, method):
    roc = ROCS[name]
    low, high = extract_band_edges(roc, method=method, n_resamples=100, rng=0)
    assert (np.diff([low, high]) >= 0).all()
    tpr = roc.tpr_at(RATES)
    assert (low <= tpr + 1e-12).all() and (tpr <= high + 1e-12).all()
    assert low[0] >= 0 and high[-1] <= 1 and (high - low).max() > 0.02


def test_default_band_is_the_interval_of_estimate_sensitivity():
    expected = ROCS["tied"].estimate_sensitivity(1 - RATES, level=0.8).interval
    assert extract_band_edges(ROCS["tied"], level=0.8) == approx(np.array([*expected]))


@parametrize_rocs
@pytest.mark.parametrize(
    "estimator", [ROC.estimate_sensitivity, ROC.estimate_specificity]
)
def test_interval_contains_estimate_and_widens_with_level(roc, estimator):
    narrow, wide = (estimator(roc, RATES, level=level) for level in (0.8, 0.99))
    assert narrow.value in narrow.interval
    assert (wide.interval.low <= narrow.interval.low).all()
    assert (wide.interval.high >= narrow.interval.high).all()
    assert (
        np.ptp([*wide.interval], axis=0).sum()
        > np.ptp([*narrow.interval], axis=0).sum()
    )
    assert wide.interval.low.min() >= 0 and wide.interval.high.max() <= 1


@pytest.mark.parametrize("y_score", [TIED_SCORES, UNTIED_SCORES])
def test_estimate_specificity_is_estimate_sensitivity_with_classes_exchanged(y_score):
    actual = ROC(Y_TRUE, y_score).estimate_specificity(RATES)
    expected = ROC(~Y_TRUE, -y_score).estimate_sensitivity(RATES)
    assert np.array([actual.value, *actual.interval]) == approx(
        np.array([expected.value, *expected.interval])
    )


def test_interval_with_known_threshold_is_wilson_interval():
    """With 10**12 negatives, the threshold has no sampling error."""
    roc = ROC([0, 0, 1, 1], [1, 3, 0, 2], frequency_weight=[8e11, 2e11, 15, 35])
    expected = stats.binomtest(35, 50).proportion_ci(method="wilson")
    assert tuple(roc.estimate_sensitivity(0.5).interval) == approx(tuple(expected))


def test_interval_in_large_sample_matches_binormal_delta_method():
    n, quantile = 20_000, stats.norm.ppf(0.9)
    scores = stats.norm.ppf((np.arange(n) + 0.5) / n)
    roc = ROC(np.repeat([0, 1], n), np.append(scores, scores + 1))
    tpr = stats.norm.sf(quantile - 1)
    slope = stats.norm.pdf(quantile - 1) / stats.norm.pdf(quantile)
    margin = 1.96 * np.sqrt((tpr * (1 - tpr) + slope**2 * 0.9 * 0.1) / n)
    assert tuple(roc.estimate_sensitivity(0.9).interval) == approx(
        (tpr - margin, tpr + margin), abs=0.03 * margin
    )


def test_interval_with_clustered_duplicates_matches_original():
    columns = Y_TRUE, UNTIED_SCORES, np.arange(113)
    y_true, y_score, groups = (column.repeat(5) for column in columns)
    actual = ROC(y_true, y_score, groups=groups).estimate_sensitivity(0.8).interval
    expected = ROCS["untied"].estimate_sensitivity(0.8).interval
    assert tuple(actual) == approx(tuple(expected), abs=0.02)


@pytest.mark.parametrize(
    "estimator", [ROC.estimate_sensitivity, ROC.estimate_specificity]
)
def test_single_precision_rate_gives_the_same_result(estimator):
    roc = ROC([0, 1] * 100, -np.arange(200))
    for rate in 0.1, 0.7, 0.9, 0.99:
        actual, expected = estimator(roc, np.float32(rate)), estimator(roc, rate)
        assert (actual.value, *actual.interval) == approx(
            (expected.value, *expected.interval), abs=1e-6
        )


@pytest.mark.parametrize("name", ["sensitivity", "specificity"])
def test_estimate_with_invalid_input_raises(name):
    other_name = {"sensitivity": "specificity", "specificity": "sensitivity"}[name]
    estimator = getattr(ROC, f"estimate_{name}")
    for rate in 90, -0.1, np.nan, "high", None:
        with pytest.raises(ValueError, match=f"{other_name} must hold numbers from 0"):
            estimator(ROCS["tied"], rate)
    with pytest.raises(ValueError, match="level must"):
        estimator(ROCS["tied"], 0.9, level=95)
    with pytest.raises(UndefinedStatisticError, match="two cases"):
        estimator(ROC([0, 0, 1], [1, 2, 3]), 0.9)
    with pytest.raises(UndefinedStatisticError, match="two groups"):
        estimator(ROC(Y_TRUE, TIED_SCORES, groups=Y_TRUE), 0.9)


def test_estimate_formats_each_value_with_its_interval():
    roc = ROC(*datasets.overlapping_classes())
    first, second = (roc.estimate_sensitivity(rate) for rate in (0.8, 0.9))
    assert f"{first:.1%}" == f"{first.value:.1%} ({first.interval:.1%})"
    assert f"{roc.estimate_sensitivity([0.8, 0.9]):.2f}" == f"{first:.2f}, {second:.2f}"
    assert f"{first}" == f"Estimate(value={first.value:.4g}, interval={first.interval})"


RATING_LABELS = np.repeat([0, 1], 10)
RATINGS = np.tile([1, 2, 3, 4, 5], 2).repeat([3, 2, 2, 2, 1, 1, 2, 2, 2, 3])


@pytest.mark.parametrize("lower_is_positive", [False, True])
@pytest.mark.parametrize(
    "rule", [ROC.youden, lambda roc: roc.best(min_tpr=0.9)], ids=["youden", "min_tpr"]
)
@pytest.mark.slow
def test_threshold_interval_stays_on_the_rating_scale(rule, lower_is_positive):
    y_score = 6 - RATINGS if lower_is_positive else RATINGS
    roc = ROC(RATING_LABELS, y_score, lower_is_positive=lower_is_positive)
    low, high = roc.validate(rule, n_resamples=400, rng=0).threshold_interval
    assert 1 <= low <= rule(roc).threshold <= high <= 5 and low < high


def test_threshold_interval_is_unbounded_if_rule_often_predicts_no_positive():
    roc = ROC(RATING_LABELS, RATINGS)
    result = roc.validate(lambda r: r.best(max_fpr=0.1), n_resamples=100, rng=0)
    assert (
        result.threshold_interval.low >= 1 and result.threshold_interval.high == np.inf
    )


@pytest.mark.parametrize("threshold", [-3, 2.5, 9])
def test_threshold_interval_contains_a_fixed_threshold(threshold):
    roc = ROC(RATING_LABELS, RATINGS)
    result = roc.validate(lambda r: r.at(threshold), n_resamples=20, rng=0)
    assert threshold in result.threshold_interval
