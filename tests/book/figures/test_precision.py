import numpy as np
from sklearn import metrics

from rocauc import ROC, datasets
from rocauc.figures import precision as figures

TEN_CASES = datasets.ten_cases()


def test_precision_recall_sweep_follows_cumulative_counts(assert_close):
    y, s = TEN_CASES
    expected_points = np.c_[y.cumsum() / 5, y.cumsum() / np.arange(1, 11)]
    slider = figures.draw_precision_recall_sweep(ROC(y, s))
    for predicted_positive_count, frame in zip(
        range(10, 0, -1), slider.frames, strict=True
    ):
        cases, curve = frame.panels
        assert np.sum(s >= cases.points("threshold")[0, 0]) == predicted_positive_count
        assert_close(curve.points("traced"), expected_points[:predicted_positive_count])
        assert_close(
            curve.points("handle"), [expected_points[predicted_positive_count - 1]]
        )


def test_average_precision_column_area_matches_sklearn(assert_close, get_texts):
    (panel,) = figures.draw_average_precision(ROC(*TEN_CASES)).panels
    area = sum(np.ptp(column.xy, axis=0).prod() for column in panel.find("column"))
    assert_close(area, metrics.average_precision_score(*TEN_CASES))
    assert_close(panel.points("mean")[:, 1], area)
    assert get_texts(panel) == ["1/1", "2/2", "3/4", "4/6", "5/9", "AP 0.794"]


def test_f1_by_threshold_matches_sklearn(assert_close):
    y, s = datasets.rare_positives()
    slider = figures.draw_f1_by_threshold(ROC(y, s), [0, 1.5, 3], start=1.5)
    for (t,), frame in zip(slider.settings, slider.frames):
        precision, recall, f1, _ = metrics.precision_recall_fscore_support(
            y, s >= t, average="binary"
        )
        assert_close(frame.panels[0].points("handle"), [(t, f1)])
        assert_close(frame.panels[1].points("handle"), [(recall, precision)])
