import numpy as np

from rocauc import ROC, datasets
from rocauc.figures import ties as figures


def test_tied_curve_highlights_diagonal_segment(assert_close, compute_areas):
    (panel,) = figures.draw_tied_curve(ROC(*datasets.eight_cases())).panels
    assert_close(compute_areas(panel), [8.5 / 15])
    assert_close(panel.points("tie"), [(0, 0), (1 / 5, 1 / 3)])
    assert_close(panel.points("ideal"), [(0, 1)])
    assert_close(panel.points("chance"), [(0, 0), (1, 1)])


def test_tie_orderings_have_expected_areas(compute_areas):
    curves = {"up": ([0, 0, 1], [0, 1, 1]), "right": ([0, 1, 1], [0, 0, 1])}
    assert [
        compute_areas(panel) for panel in figures.draw_tie_orderings(curves).panels
    ] == [[1], [0]]


def test_tie_orderings_mark_differing_points(assert_close):
    curves = {"up": ([0, 0, 1], [0, 1, 1]), "right": ([0, 1, 1], [0, 0, 1])}
    up, right = figures.draw_tie_orderings(curves).panels
    assert_close([up.points("corner"), right.points("corner")], [[(0, 1)], [(1, 0)]])


def test_attainable_points_exclude_tie_corners(assert_close):
    frames = figures.draw_attainable_points(*datasets.eight_cases()).frames
    curve = frames[0].panels[1]
    assert_close(curve.points("corner"), [(0, 1 / 3), (1 / 5, 0)])
    attained = {tuple(frame.panels[1].points("point")[0]) for frame in frames}
    assert attained == set(map(tuple, curve.points("points")))
    assert not attained & set(map(tuple, curve.points("corner")))


def test_tied_pair_grid_counts_tie_as_half(assert_close, get_texts):
    (panel,) = figures.draw_tied_pair_grid(*datasets.eight_cases()).panels
    assert (len(panel.points("wins")), len(panel.points("losses"))) == (8, 6)
    x, y = panel.points("curve").T + 0.5
    assert_close(np.trapezoid(y, x), 8.5)
    assert get_texts(panel) == ["½"]


def test_tie_breaking_order_and_reverse_sum_to_all_pairs():
    for frame in figures.draw_tie_breaking().frames:
        marks = [mark for panel in frame.panels for mark in panel.marks]
        assert sum(mark.name == "square" for mark in marks) == 6
        assert frame.readout.endswith("The mean is 3.")


def test_rounded_scores_area_depends_on_tie_rule(assert_close, compute_areas):
    data = datasets.biopsies()
    slider = figures.draw_rounded_scores(
        data["malignant"], data["mean_radius"], "Radius"
    )
    for step, expected in [(4, [0.783, 0.881, 0.979]), (32, [0, 0.5, 1])]:
        frames = [slider.at(step, order) for order in slider.controls[1].values]
        assert_close([compute_areas(frame.panels[1])[0] for frame in frames], expected)
    assert slider.at(32, "together").readout.startswith("100.0% of pairs are tied")
