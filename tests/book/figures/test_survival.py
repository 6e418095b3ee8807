import numpy as np

from rocauc import datasets
from rocauc.figures import survival as figures

RATINGS = np.repeat([1, 2, 3], [1, 4, 5]), np.repeat([1, 2, 3], [7, 2, 1])


def compute_polygon_area(mark):
    x, y = mark.xy.T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def test_rating_survival_functions_match_proportions(assert_close):
    cases, steps = figures.draw_rating_survival_functions(*RATINGS).panels
    assert_close(cases.points("positives")[:, 0].round(), RATINGS[0])
    assert_close(steps.points("positives at a score"), [(1, 1), (2, 0.9), (3, 0.5)])
    assert_close(steps.points("negatives")[::2, 1], [1, 0.3, 0.1, 0])


def test_survival_to_roc_heights_equal_rates(assert_close):
    y_true, y_score = (datasets.biopsies()[k] for k in ("malignant", "mean_radius"))
    slider = figures.draw_survival_to_roc(y_true, y_score, [6, 14, 29], "Radius")
    for (t,), frame in zip(slider.settings, slider.frames):
        survival, curve = frame.panels
        rates = [np.mean(y_score[y_true == label] >= t) for label in (0, 1)]
        assert_close([survival.points(name)[0, 1] for name in ("fpr", "tpr")], rates)
        assert_close(curve.points("handle"), [rates])


def test_trapezoid_strips_have_expected_areas(assert_close):
    curves = [
        frame.panels[1] for frame in figures.draw_trapezoid_strips(*RATINGS).frames
    ]
    strips = [
        sum(map(compute_polygon_area, c.find("above") + c.find("tied"))) for c in curves
    ]
    assert_close(strips, [0.665, 0.14, 0.025])
    assert_close([curve.points("height")[0, 1] for curve in curves], [0.95, 0.7, 0.25])


def test_horizontal_strips_have_expected_areas(assert_close):
    (panel,) = figures.draw_horizontal_strips(*RATINGS).panels
    assert_close(
        list(map(compute_polygon_area, panel.find("strip"))), [0.475, 0.32, 0.035]
    )
