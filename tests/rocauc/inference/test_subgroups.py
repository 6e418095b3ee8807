"""AUC by subgroup, and by fold."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from rocauc import ROC, auc_by, cross_validated, datasets, naive


def make_sample(seed, size=300, n_groups=40):
    rng = np.random.default_rng(seed)
    y = rng.random(size) < rng.choice([0.2, 0.8])
    s = (y + rng.normal(size=size)).round(rng.choice([0, 15]))
    return y, s, rng.integers(n_groups, size=size), rng.integers(3, size=size)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("is_weighted", [False, True])
def test_auc_by_matches_naive_in_each_subgroup(seed, is_weighted):
    y, s, by, weights = make_sample(seed)
    result = auc_by(y, s, by, sample_weight=weights if is_weighted else None)
    assert result.keys.tolist() == sorted(set(by))
    concordant_count, pair_count, aucs = 0, 0, []
    for key, auc, n_positive, n_negative in zip(*result.to_dict().values()):
        repeat_counts = (by == key) * (weights if is_weighted else 1)
        labels, scores = y.repeat(repeat_counts), s.repeat(repeat_counts)
        assert (n_positive, n_negative) == (labels.sum(), (~labels).sum())
        if n_positive and n_negative:
            assert auc == approx(naive.auc_by_pairs(labels, scores), abs=1e-12)
            concordant_count, pair_count = (
                concordant_count + auc * n_positive * n_negative,
                pair_count + n_positive * n_negative,
            )
            aucs.append(auc)
    assert 0 < result.one_class.sum() == len(result.keys) - len(aucs)
    assert (result.mean_auc, result.within_auc) == approx(
        (np.mean(aucs), concordant_count / pair_count)
    )


@pytest.mark.slow
@pytest.mark.parametrize("n_groups", [1, 3, 500])
@pytest.mark.parametrize("decimals", [1, 15])
def test_auc_by_with_large_input_matches_rank_sums(n_groups, decimals):
    rng = np.random.default_rng(0)
    y, by = rng.random(400_000) < 0.45, rng.integers(n_groups, size=400_000)
    frame = pd.DataFrame({"y": y, "s": (y + rng.normal(size=len(y))).round(decimals)})
    ranks = frame.groupby(by).s.rank()
    n, size = frame.groupby(by).y.agg(["sum", "size"]).to_numpy().T
    expected = (np.bincount(by, ranks * y) - n * (n + 1) / 2) / (n * (size - n))
    assert auc_by(frame.y, frame.s, by).auc == approx(expected, abs=1e-12)


def test_auc_by_keeps_precision_when_subgroup_weights_differ_greatly():
    y, s, by, _ = make_sample(0, n_groups=2)
    weighted = auc_by(y, s, by, sample_weight=np.where(by, 1e30, 1))
    assert weighted.auc == approx(auc_by(y, s, by).auc)


def test_subgroup_intervals_match_roc_and_are_isolated_from_input_arrays():
    y, s, by, _ = make_sample(1, n_groups=3)
    by[:2], y[:2], patient_ids = 9, [True, False], np.arange(300) // 2
    result = auc_by(y, -s, by, groups=patient_ids, lower_is_positive=True)
    expected = [
        tuple(ROC(y[by == k], s[by == k], groups=patient_ids[by == k]).auc_interval())
        for k in range(3)
    ]
    y[:], by[:], patient_ids[:] = True, 0, 0
    bounds = np.transpose(tuple(result.intervals()))
    assert bounds[:3] == approx(np.array(expected)) and np.isnan(bounds[3]).all()


def test_memory_is_linear_in_rows_and_groups():
    rng = np.random.default_rng(0)
    y, s, by = rng.random(200_000) < 0.5, rng.random(200_000), np.arange(200_000) // 4
    tracemalloc.start()
    auc_by(y, s, by), ROC(y, s, groups=by).auc_interval()
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak_bytes < 25 * s.nbytes


def test_cross_validated_ranks_within_folds_and_weights_folds_equally():
    y, s = datasets.two_normals(60, 90, separation=1, rng=0)
    fold = np.random.default_rng(0).choice(list("abc"), 150, p=[0.6, 0.2, 0.2])
    result = cross_validated(y, s, fold)
    fold_rocs = [ROC(y[fold == name], s[fold == name]) for name in "abc"]
    assert [roc.auc for roc in result.rocs] == [roc.auc for roc in fold_rocs]
    assert result.auc == approx(np.mean([roc.auc for roc in fold_rocs]))
    assert np.trapezoid(result.tpr, result.fpr) == approx(result.auc, abs=0.002)
    rescaled = cross_validated(y, s + 100 * (fold == "b"), fold)
    assert tuple(rescaled.interval) == approx(tuple(result.interval))
    variance = sum(roc.auc_variance for roc in fold_rocs) / 9 * 2
    assert result.standard_error == approx(variance**0.5, rel=0.07)
    assert np.ptp(tuple(result.interval)) == approx(2 * 1.96 * variance**0.5, rel=0.07)


def test_cross_validated_accepts_one_positive_per_fold():
    y, s = datasets.two_normals(10, 90, separation=1, rng=0)
    result = cross_validated(y, s, np.arange(100) % 10)
    assert result.interval.low < result.auc < result.interval.high


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda y, s: auc_by(y, s, y), "No subgroup has cases of both"),
        (lambda y, s: auc_by(y, s, None), "by must be a list"),
        (lambda y, s: auc_by(y, s, [1, 2]), "10 rows and by has 2"),
        (lambda y, s: cross_validated(y, s, [0] * 10), "one fold"),
        (
            lambda y, s: cross_validated(y, s, [0] * 9 + [7]),
            "Fold 7 has no positive.*stratified",
        ),
    ],
)
def test_invalid_subgroups_or_folds_raise(call, message):
    with pytest.raises(ValueError, match=message):
        call(*datasets.ten_cases())


def test_subgroup_intervals_use_sample_weight():
    y, s, by, weights = make_sample(1, n_groups=2)
    expected = ROC(
        y[by == 0], s[by == 0], sample_weight=weights[by == 0]
    ).auc_interval()
    assert auc_by(y, s, by, sample_weight=weights).intervals().low[0] == expected.low
