import numpy as np
from pytest import approx
from scipy.stats import norm
from sklearn import metrics

from rocauc import ROC, datasets
from rocauc.figures import separation as figures


def test_separations_match_sklearn_auc_and_mean_difference(assert_close, compute_areas):
    cases = {
        d: datasets.two_normals(500, 500, separation=d, rng=0) for d in (4, 2, 1, 0)
    }
    rows, curves = figures.draw_separations(
        {d: ROC(*c) for d, c in cases.items()}
    ).panels
    assert_close(
        compute_areas(curves), [metrics.roc_auc_score(*c) for c in cases.values()]
    )
    negative_means, positive_means = (
        np.array(
            [np.average(m.xy[:, 0], weights=m.xy[:, 1] % 1) for m in rows.find(name)]
        )
        for name in ("negatives", "positives")
    )
    assert positive_means - negative_means == approx(list(cases), abs=0.1)


def test_binormal_model_matches_closed_form_auc(assert_close, compute_areas):
    slider = figures.draw_binormal_model()
    for (separation,), frame in zip(slider.settings, slider.frames):
        auc = norm.cdf(separation / np.sqrt(2))
        densities, curve = frame.panels
        assert frame.readout == f"Separation {separation:.1f}: AUC {auc:.3f}."
        assert densities.points("handle")[0, 0] == separation
        assert_close(compute_areas(curve), [auc])
        assert "AUC 1.00" not in frame.readout


def test_rankings_by_auc_have_requested_auc(get_texts):
    (panel,) = figures.draw_rankings_by_auc([0.6, 0.8, 0.95]).panels
    rows = zip(panel.find("positives"), panel.find("negatives"))
    aucs = [
        np.mean(positives.xy[:, :1] > negatives.xy[:, 0])
        for positives, negatives in rows
    ]
    assert aucs == approx([0.6, 0.8, 0.95], abs=0.003)
    assert get_texts(panel) == ["AUC 0.60", "AUC 0.80", "AUC 0.95"]


def test_tpr_at_fixed_fpr_matches_sklearn(assert_close):
    data = datasets.biopsies()
    y, names = data["malignant"], ("mean_radius", "mean_texture")
    slider = figures.draw_tpr_at_fixed_fpr(
        {name: ROC(y, data[name]) for name in names}, start=0.05
    )
    curves = [metrics.roc_curve(y, data[name])[:2] for name in names]
    for (fpr,), frame in zip(slider.settings, slider.frames):
        lengths = [bar.xy[:, 0].max() for bar in frame.panels[1].find("bar")]
        assert_close(lengths, [*(np.interp(fpr, *curve) for curve in curves), fpr])
