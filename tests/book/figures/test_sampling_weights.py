import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score

from rocauc import datasets
from rocauc.figures import sampling_weights as figures


def test_negative_downsampling_biases_ap_unless_weighted(compute_areas):
    y, score = datasets.rare_positives()
    slider = figures.draw_negative_downsampling(y, score)
    for (stride, weighted), frame in zip(slider.settings, slider.frames):
        rows = np.r_[:100, 100 : len(y) : stride]
        cases, weight = (y[rows], score[rows]), np.where(y[rows], 1, stride**weighted)
        ap = average_precision_score(*cases, sample_weight=weight)
        actual = [compute_areas(panel, "kept")[0] for panel in frame.panels]
        np.testing.assert_allclose(actual, [roc_auc_score(*cases), ap], atol=3e-3)
        assert f"AP {ap:.2f}." in frame.readout
        if stride > 1:
            assert (abs(ap - average_precision_score(y, score)) < 0.1) == weighted
