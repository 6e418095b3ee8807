"""What a report discloses about the rows of its table."""

import json
import re
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from rocauc._cli import main
from rocauc.report import report
from tests.rocauc.report.helpers import read_slider_data

ROW_COUNT = 24
OPTIONS = {"label": "y", "scores": "s", "group": "patient", "by": "ward"}


def build_frame(seed):
    """The seed changes only the ids and the unused columns."""
    numbers = np.random.default_rng(seed).choice(10**9, (3, ROW_COUNT), replace=False)
    return pd.DataFrame(
        {
            "patient": [f"MRN{number}" for number in numbers[0, : ROW_COUNT // 2]] * 2,
            f"surname{seed}": [f"Name{number}" for number in numbers[1]],
            "y": np.arange(ROW_COUNT) % 5 % 2,
            "s": np.random.default_rng(0).permutation(ROW_COUNT) + 0.5,
            "ward": ["east", "west"] * (ROW_COUNT // 2),
            f"salary{seed}": numbers[2],
        }
    )


def render_outputs(result):
    return [result.to_html(), json.dumps(result.to_dict()), str(result)]


@pytest.mark.parametrize(
    ("suffix", "method"),
    [("csv", "to_csv"), ("xlsx", "to_excel"), ("pq", "to_parquet")],
)
def test_outputs_are_independent_of_ids_and_unused_columns(tmp_path, suffix, method):
    """Equal outputs rule out a leak in any encoding, such as inside a figure."""
    path, outputs = tmp_path / f"table.{suffix}", []
    for seed in 1, 2:
        getattr(build_frame(seed), method)(path, index=False)
        outputs.append(render_outputs(report(path, **OPTIONS)))
    assert outputs[0] == outputs[1]
    for text in outputs[0]:
        assert "east" in text and not re.search(r"MRN|Name\d|surname|salary", text)


def test_all_thresholds_page_warns_that_table_is_recoverable():
    frame = build_frame(1)
    result = report(frame, **OPTIONS)
    (data,) = read_slider_data(result, all_thresholds=True)
    assert np.diff(data["tp"])[::-1].tolist() == frame.sort_values("s").y.tolist()
    warning = "reveals every score with its outcome"
    assert warning in result.to_html(all_thresholds=True)
    assert warning not in result.to_html()
    assert "each value of ward with its counts" in result.to_html()


@pytest.mark.parametrize("row_count", [8, 60, 3000, 25_000])
@pytest.mark.parametrize("weight", [None, "w"])
@pytest.mark.parametrize("lower_is_positive", [False, True])
def test_default_slider_steps_cover_five_cases(row_count, weight, lower_is_positive):
    rng, sign = np.random.default_rng(row_count), -1 if lower_is_positive else 1
    y = np.arange(row_count) % 2
    scores = np.exp(rng.normal(sign * y))
    weights = np.where(np.arange(row_count) % 3, rng.uniform(5, 50, row_count), 0)
    result = report(
        {"y": y, "s": scores, "w": weights},
        label="y",
        scores="s",
        weight=weight,
        lower_is_positive=lower_is_positive,
        threshold=1,
    )
    (data,) = read_slider_data(result)
    scores = scores[weights > 0] if weight else scores
    counts = [np.sum(sign * scores >= sign * float(t)) for t in data["thresholds"]]
    reported_counts = {counts[step["step"]] for step in data["reportedSteps"]}
    public_counts = {0, len(scores), *reported_counts}
    assert public_counts <= set(counts) and len(counts) > min(len(scores) / 10, 200)
    for previous, current in pairwise(sorted(set(counts))):
        assert current - previous >= 5 or {previous, current} <= public_counts
    assert not set(map(float, data["thresholds"])) & set(scores)


@pytest.mark.parametrize(("count", "expected"), [(5, True), (4, False)])
def test_default_slider_has_every_rating_if_none_is_rare(count, expected):
    table = {"y": [0, 0, 0, 1, 1], "s": [1, 2, 3, 3, 4], "n": [30, count, 9, 8, 20]}
    (data,) = read_slider_data(report(table, label="y", scores="s", count="n"))
    assert (len(set(zip(data["tp"], data["fp"]))) == 5) is expected


@pytest.mark.parametrize("flags", [[], ["--all-thresholds"]])
def test_command_writes_all_thresholds_only_on_request(tmp_path, flags):
    path, output = tmp_path / "table.csv", tmp_path / "page.html"
    build_frame(1).to_csv(path, index=False)
    main(["report", str(path), "--label=y", "--score=s", "-o", str(output), *flags])
    assert ("reveals every score" in output.read_text("utf-8")) == bool(flags)


def test_all_thresholds_rejects_truthy_text():
    with pytest.raises(ValueError, match="True or False; got 'no'"):
        report(build_frame(1), **OPTIONS).to_html(all_thresholds="no")
