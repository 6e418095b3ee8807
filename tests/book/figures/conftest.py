"""nbval does not compare figures, so these tests assert on the figures' marks."""

from functools import partial

import numpy as np
import pytest


@pytest.fixture
def assert_close():
    """Assert that numbers agree to the three decimals that the book prints."""
    return partial(np.testing.assert_allclose, atol=5e-4)


@pytest.fixture
def compute_areas():
    """Return a function that integrates each of a panel's marks with a given name."""

    def integrate_marks(panel, name="curve"):
        return [np.trapezoid(mark.xy[:, 1], mark.xy[:, 0]) for mark in panel.find(name)]

    return integrate_marks


@pytest.fixture
def get_texts():
    """Return a function that lists a panel's texts, in drawing order."""
    return lambda panel: [text for text, _ in panel.texts]
