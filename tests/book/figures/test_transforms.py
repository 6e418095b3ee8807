import numpy as np
from sklearn import metrics

from rocauc import datasets
from rocauc.figures import transforms as figures


def test_score_transformations_preserve_curve_iff_strictly_increasing(
    assert_close, compute_areas
):
    y, s = datasets.ten_cases()
    is_unchanged = []
    for frame in figures.draw_score_transformations(y, s).frames:
        mapping_panel, curve = frame.panels
        transformed = [line.xy[1, 0] for line in mapping_panel.find("mapping")]
        auc = metrics.roc_auc_score(y, transformed)
        assert_close(compute_areas(curve), [auc])
        assert f": AUC {auc:.2f}." in frame.readout
        is_unchanged.append(
            np.array_equal(curve.points("curve"), curve.points("original"))
        )
    assert is_unchanged == [True] * 4 + [False] * 3
