import numpy as np
from sklearn import metrics

from rocauc.figures import welcome as figures


def test_reorderable_cases_panels_match_sklearn_auc(
    assert_close, compute_areas, get_texts
):
    slider = figures.draw_reorderable_cases()
    assert len(set(slider.settings)) == 252
    assert "18 of 25" in repr(slider)
    for frame in slider.frames:
        row, roc_panel, pairs, auc_bar = frame.panels
        labels = np.isin(range(10), row.points("+")[:, 0])
        auc = metrics.roc_auc_score(labels, -np.arange(10))
        assert_close(sum(compute_areas(roc_panel, "step")), auc)
        assert get_texts(auc_bar)[0] == f"AUC = {round(25 * auc)}/25 = {auc:.2f}"
        if auc:
            centers = [cell.xy.mean(axis=0) for cell in roc_panel.find("square")]
            assert_close(centers, (pairs.points("wins") + 0.5) / 5)
