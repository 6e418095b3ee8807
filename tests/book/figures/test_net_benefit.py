import numpy as np

from rocauc.figures import net_benefit as figures

RISK = np.repeat([0.1, 0.2, 0.6], 10)
LABELS = np.ravel([[1] * k + [0] * (10 - k) for k in (1, 2, 6)])


def compute_net_benefit(is_predicted_positive, t):
    return np.mean(is_predicted_positive * (LABELS - t) / (1 - t))


def test_net_benefit_by_risk_group_prints_net_true_positives(get_texts):
    (panel,) = figures.draw_net_benefit_by_risk_group(LABELS, RISK, fp_per_tp=4).panels
    assert get_texts(panel)[2:] == ["1 − 9/4 = −1.25", "2 − 8/4 = 0", "6 − 4/4 = 5"]
    assert len(panel.points("positives")) == 9


def test_decision_curve_construction_matches_net_benefit(assert_close):
    slider = figures.draw_decision_curve_construction(LABELS, RISK)
    for (t,), frame in zip(slider.settings, slider.frames):
        cases, curve = frame.panels
        assert_close(cases.points("threshold")[:, 0], t)
        assert_close(curve.points("handle"), [(t, compute_net_benefit(t <= RISK, t))])
        assert_close(
            np.interp(t, *curve.points("model").T), compute_net_benefit(t <= RISK, t)
        )
        assert_close(
            np.interp(t, *curve.points("treat all").T), compute_net_benefit(True, t)
        )


def test_decision_curves_plot_given_values(assert_close):
    (panel,) = figures.draw_decision_curves([0.1, 0.2], {"m": [0.5, 0.4]}).panels
    assert_close(panel.points("m"), [(0.1, 0.5), (0.2, 0.4)])


def test_miscalibrated_decision_curve_never_exceeds_calibrated(assert_close):
    slider = figures.draw_miscalibrated_decision_curve(LABELS, RISK)
    for frame in slider.frames:
        miscalibrated, calibrated = frame.panels[0].points("loss")[:, 1]
        assert miscalibrated <= calibrated + 1e-12
    curves, roc_panel = slider.at(0.5, 10).panels
    assert_close(
        curves.points("loss")[:, 1],
        [compute_net_benefit(True, 0.5), compute_net_benefit(RISK > 0.5, 0.5)],
    )
    assert_close(roc_panel.points("miscalibrated"), [(1, 1)])
    assert_close(roc_panel.points("calibrated"), [(4 / 21, 6 / 9)])


def test_perfect_decision_curve_treat_all_is_zero_at_prevalence(assert_close):
    (panel,) = figures.draw_perfect_decision_curve(0.3).panels
    assert_close(panel.points("perfect")[:, 1], 0.3)
    assert_close(np.interp([0, 0.3], *panel.points("treat all").T), [0.3, 0])
