import numpy as np
from pytest import approx
from scipy.stats import norm

from rocauc import ROC, datasets
from rocauc.figures import rare as figures


def test_roc_and_precision_recall_mark_same_operating_point(
    assert_close, compute_areas
):
    left, right = figures.draw_roc_and_precision_recall(
        ROC(*datasets.rare_positives()), max_fpr=0.1
    ).panels
    assert_close(compute_areas(left), [0.924])
    assert_close(left.points("mark"), [(0.1, 0.76)])
    assert_close(right.points("mark"), [(0.76, 76 / 1076)])
    assert_close(right.points("chance")[:, 1], 100 / 10_100)
    assert_close(compute_areas(right), [0.2665])


def test_prevalence_effect_matches_binormal_auc_and_ap(assert_close, compute_areas):
    slider = figures.draw_prevalence_effect(separation=2)
    recall = (np.arange(10_000) + 0.5) / 10_000
    for (prevalence, separation), frame in zip(slider.settings, slider.frames):
        tp, fp = (
            prevalence * recall,
            (1 - prevalence) * norm.cdf(norm.ppf(recall) - separation),
        )
        left, right = frame.panels
        auc, ap = norm.cdf(separation / np.sqrt(2)), np.mean(tp / (tp + fp))
        assert f"AUC {auc:.3f}," in frame.readout
        assert float(frame.readout.split()[-1].rstrip(".")) == approx(ap, abs=6e-4)
        assert compute_areas(left) + compute_areas(right) == approx([auc, ap], abs=2e-3)
        assert right.points("handle")[0, 1] == prevalence


def test_proportions_and_counts_sum_to_class_totals(assert_close):
    roc = ROC(*datasets.rare_positives())
    proportions, counts = figures.draw_proportions_and_counts(roc, max_fpr=0.1).panels
    for panel, totals in ((proportions, [1, 1]), (counts, [100, 10_000])):
        bins = [panel.points(name)[::2, 1] for name in ("positives", "negatives")]
        assert_close(np.sum(bins, axis=1), totals)
        assert roc.at(panel.points("threshold")[0, 0]).fp == 1000
