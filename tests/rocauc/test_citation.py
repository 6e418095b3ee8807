"""The citation file describes this release."""

from pathlib import Path

import yaml

import rocauc


def test_citation_version_equals_package_version():
    path = Path(__file__).parents[2] / "CITATION.cff"
    assert yaml.safe_load(path.read_text("utf-8"))["version"] == rocauc.__version__
