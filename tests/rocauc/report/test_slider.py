"""The page's threshold slider: which thresholds it reaches, and their counts."""

import re

import numpy as np
import pytest

from rocauc.report import report
from rocauc.report.write import slider
from tests.rocauc.report.helpers import TABLE, A, Y, read_slider_data

READOUT_PATTERN = r"TP (\d+), FN (\d+), FP (\d+), TN (\d+) at [≥≤] (\S+)\. "
SCORES = {
    "float64": A,
    "float32": A.round(2).astype(np.float32),
    "integer": (A * 100).astype(int),
    "large integer": 2**60 + (A * 100).astype(np.int64),
    "narrow": 1 + A / 1e9,
    "skewed": np.exp(20 * A),
}


def count_predictions(scores, threshold, lower_is_positive):
    """Return TP and FP at the text `threshold`."""
    value = int(threshold) if threshold.lstrip("-").isdigit() else float(threshold)
    is_predicted = scores <= value if lower_is_positive else scores >= value
    return is_predicted[Y].sum(), is_predicted[~Y].sum()


@pytest.fixture(autouse=True)
def skip_resampling(monkeypatch):
    monkeypatch.setattr("rocauc.report.analysis.thresholds.LARGE_SAMPLE_SIZE", 1)


@pytest.mark.parametrize("name", SCORES)
@pytest.mark.parametrize("lower_is_positive", [False, True])
@pytest.mark.parametrize(
    ("limit", "all_thresholds"), [(300, True), (10, True), (300, False)]
)
def test_slider_counts_are_exact_at_every_step(
    monkeypatch, name, lower_is_positive, limit, all_thresholds
):
    monkeypatch.setattr(slider, "MAX_DISTINCT_SCORES", limit)
    scores = SCORES[name]
    options = {"lower_is_positive": lower_is_positive, "threshold": 0.7, "max_fpr": 0}
    result = report({"y": Y, "s": scores}, label="y", scores="s", **options)
    (data,) = read_slider_data(result, all_thresholds=all_thresholds)
    counts = list(zip(data["tp"], data["fp"], strict=True))
    assert counts == [
        count_predictions(scores, text, lower_is_positive)
        for text in data["thresholds"]
    ]
    assert counts == sorted(counts) and len(set(counts)) > (
        40 if all_thresholds else 20
    )
    if limit == 300 and all_thresholds:
        assert len(counts) == len(np.unique(scores)) + 1
    for reported in data["reportedSteps"]:
        expected = count_predictions(scores, reported["threshold"], lower_is_positive)
        assert counts[reported["step"]] == expected


def test_large_table_page_is_bounded_and_states_its_limit():
    scores = np.random.default_rng(0).random(slider.MAX_DISTINCT_SCORES + 1)
    result = report(
        {"y": np.arange(len(scores)) % 2, "s": scores}, label="y", scores="s"
    )
    page, (data,) = result.to_html(), read_slider_data(result)
    assert {"0.5", "0.123"} <= set(data["thresholds"]) and not data["isComplete"]
    assert len(page) < 300_000 and "the slider stops at" in page
    assert "can reveal single cases" in page and "reveals every score" not in page


@pytest.mark.browser
@pytest.mark.parametrize("lower_is_positive", [False, True])
def test_slider_readouts_reproduce_counts_in_browser(browser, lower_is_positive):
    options = {
        "label": "outcome",
        "scores": "a",
        "lower_is_positive": lower_is_positive,
    }
    with browser.new_page() as page:
        page.set_content(report(TABLE, **options).to_html(all_thresholds=True))
        readouts = page.get_by_role("slider").evaluate(
            """(input) => Array.from({ length: +input.max + 1 }, (_, index) => {
                input.value = index;
                input.dispatchEvent(new Event("input"));
                return document.querySelector(".readout").textContent;
            })"""
        )
        assert len(set(readouts)) == len(A) + 1
        page.get_by_role("spinbutton").fill("0.123456")
        page.keyboard.press("Enter")
        readouts.append(page.locator(".readout").inner_text())
        assert " 0.123456. " in readouts[-1]
        page.get_by_role("button", name="Next higher").click()
        assert float(page.get_by_role("spinbutton").input_value()) > 0.123456
        for selector in ".scores", ".roc":
            page.locator(selector).click(position={"x": 60, "y": 60})
            readouts.append(page.locator(".readout").inner_text())
        assert len(set(readouts[-3:])) == 3
    matches = re.findall(READOUT_PATTERN, " ".join(readouts))
    assert len(matches) == len(readouts) - 1  # one step predicts no positive
    for *counts, threshold in matches:
        tp, fp = count_predictions(A, threshold, lower_is_positive)
        assert list(map(int, counts)) == [tp, Y.sum() - tp, fp, (~Y).sum() - fp]


@pytest.mark.browser
@pytest.mark.parametrize(
    "table",
    [
        {"y": Y, "s": A, "w": 20 * TABLE["W"]},
        {"y": [1] * 16 + [0] * 16, "s": [1] * 13 + [0] * 19, "w": [1] * 32},  # 0.8125
        {"y": [0, 0, 1, 1], "s": ["<1", "2", ">5", ">5"], "w": [1, 1e-5, 1, 1]},
    ],
)
def test_script_formats_initial_readout_as_python_does(browser, table):
    text = report(table, label="y", scores="s", weight="w").to_html()
    with browser.new_page() as page:
        page.set_content(re.sub('(class="readout"[^>]*>)[^<]+', r"\1", text))
        readout = page.locator(".readout").inner_text()
    assert readout.startswith("TP") and readout.replace(">", "&gt;") + "</p>" in text
