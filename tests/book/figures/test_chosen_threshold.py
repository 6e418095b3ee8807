import numpy as np
from scipy import stats

from rocauc import ROC, datasets
from rocauc.figures import chosen_threshold as figures


def test_null_permutations_mark_maximum_j():
    panels = figures.draw_null_permutations().panels
    heights = [np.diff(panel.points("chosen")).item() for panel in panels]
    assert heights == [1, 0.5, 0.5, 0.5, 0, 0]
    assert heights == [np.diff(panel.points("step")).max() for panel in panels]


def test_in_sample_maximum_j_is_selectable_and_optimistic(assert_close):
    biopsies = datasets.biopsies()
    y_true, y_score = biopsies["malignant"], biopsies["mean_texture"]
    slider, optimism = (
        figures.draw_in_sample_and_holdout_j(y_true, y_score, sample_size=30, rng=0),
        [],
    )
    generator = np.random.default_rng(0)
    for study_number in slider.controls[1].values:
        holdout_rows = generator.permutation(len(y_true))[30:]
        panels = [
            slider.at(k, study_number).panels[0] for k in slider.controls[0].values
        ]
        best_panel = max(panels, key=lambda panel: panel.points("handle")[0, 1])
        t, in_sample_j = best_panel.points("handle")[0]
        assert_close(in_sample_j, best_panel.points("study")[:, 1].max())
        is_predicted_positive, is_positive = (
            y_score[holdout_rows] >= t,
            y_true[holdout_rows] == 1,
        )
        holdout_j = (
            is_predicted_positive[is_positive].mean()
            - is_predicted_positive[~is_positive].mean()
        )
        assert_close(best_panel.points("holdout point"), [(t, holdout_j)])
        optimism.append(in_sample_j - holdout_j)
    assert np.median(optimism) > 0


def test_out_of_bag_split_evaluates_in_bag_threshold():
    cases = np.array([1, 1, 0, 0, 1, 0]), np.array([9, 8, 7, 6, 5, 2])
    in_bag, out_of_bag = figures.draw_out_of_bag_split(
        *cases, np.array([1, 2, 4, 4, 4, 5])
    ).panels
    assert in_bag.points("case")[:, 0].tolist() == [8, 7, 5, 5, 5, 2]
    assert out_of_bag.points("case")[:, 0].tolist() == [9, 6]
    assert set(out_of_bag.points("threshold")[:, 0]) == {5}
    assert in_bag.title.endswith("J = 0.5") and out_of_bag.title.endswith("J = 0")


def test_threshold_optimism_decreases_with_sample_size(assert_close):
    slider, optimism = figures.draw_threshold_optimism(rng=0), {}
    for (_, size), frame in zip(slider.settings, slider.frames):
        (panel,) = frame.panels
        selected_point, population_point = (
            panel.points("chosen")[0],
            panel.points("population point")[0],
        )
        assert_close(np.diff(selected_point), np.diff(panel.points("curve")).max())
        assert_close(np.diff(stats.norm.ppf(population_point)), 1)
        optimism.setdefault(size, []).append(np.diff(selected_point - population_point))
    assert np.mean(optimism[10]) > np.mean(optimism[200]) > 0


def test_bootstrap_thresholds_spread_around_maximum_j(assert_close):
    biopsies = datasets.biopsies()
    roc = ROC(biopsies["malignant"], biopsies["mean_radius"])
    (panel,) = figures.draw_bootstrap_thresholds(roc, rng=0).panels
    j_curve, selected_thresholds = panel.points("J"), panel.points("chosen")[:, 0]
    assert_close(panel.points("best"), [j_curve[j_curve[:, 1].argmax()]])
    assert selected_thresholds.min() < 14 and selected_thresholds.max() > 15.05
