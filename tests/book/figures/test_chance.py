import numpy as np

from rocauc.figures import chance as figures


def test_non_monotonic_score_shows_quintile_prevalences(assert_close, compute_areas):
    y = np.array([1, 1, 0, 1, 0, 0, 0, 0, 1, 0])
    example, quintiles = figures.draw_non_monotonic_score(
        y, -np.arange(10), label="Score"
    ).panels
    assert_close(sum(compute_areas(example, "step")), 0.5)
    assert_close(
        [bar.xy[:, 1].max() for bar in quintiles.find("quintile")], [0.5, 0, 0, 0.5, 1]
    )


def test_flipping_bias_raises_mean_and_preserves_count(assert_close):
    panels = figures.draw_flipping_bias(
        np.array([0, 0.25, 0.25, 0.5, 0.75]), pair_count=4
    ).panels
    for panel, mean in zip(panels, (0.35, 0.75)):
        bars = [bar.xy for bar in panel.find("bar")]
        heights = [np.ptp(bar[:, 1]) for bar in bars]
        assert sum(heights) == 5
        assert_close(
            np.average([bar[:, 0].mean() for bar in bars], weights=heights), mean
        )
        assert_close(panel.points("mean")[:, 0], mean)
