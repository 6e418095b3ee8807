import numpy as np
from sklearn.datasets import load_breast_cancer

from rocauc import datasets


def test_biopsies_matches_sklearn_with_malignant_as_positive():
    expected, columns = load_breast_cancer(), datasets.biopsies()
    malignant = columns.pop("malignant")
    assert (len(malignant), malignant.sum()) == (569, 212)
    assert np.array_equal(
        malignant, expected.target_names[expected.target] == "malignant"
    )
    assert list(columns) == [name.replace(" ", "_") for name in expected.feature_names]
    assert np.array_equal(np.column_stack(list(columns.values())), expected.data)
