"""Column names, ids and subgroups: how they are compared and printed."""

import json
import re

import pandas as pd
import pytest

from rocauc._cli import main
from rocauc.report import InputError, preview, report
from tests.rocauc.report.helpers import COLUMN_OPTIONS, GENOTYPES, run_report


def get_subgroup_aucs(result):
    subgroups = result.to_dict()["scores"]["s"]["subgroups"]
    return {name: subgroup["auc"] for name, subgroup in subgroups.items()}


def test_output_uses_table_spelling_of_column_names():
    output, text = run_report(scores=["a", "b"])
    assert (output["label"], list(output["scores"])) == ("Outcome", ["A", "B"])
    assert "AUC of A minus B" in text


@pytest.mark.parametrize("role", ["group", "by"])
def test_ids_differing_only_in_case_raise(write_csv, role):
    path = write_csv(GENOTYPES)
    expected = f"'AA', 'Aa', 'aa'. Set {role}_case= to merge .* or to keep"
    for source in path, pd.read_csv(path):
        with pytest.raises(InputError, match=expected):
            report(source, **COLUMN_OPTIONS, **{role: "g"})


@pytest.mark.parametrize(
    ("mode", "expected"),
    [("keep", {"AA": 1, "Aa": 0, "aa": 1}), ("merge", {"AA": pytest.approx(5 / 9)})],
)
def test_case_mode_merges_or_keeps_ids(write_csv, capsys, mode, expected):
    path = write_csv(GENOTYPES)
    assert (
        get_subgroup_aucs(report(path, **COLUMN_OPTIONS, by="g", by_case=mode))
        == expected
    )
    arguments = ["report", str(path), "--label=y", "--score=s", "--group=g", "--json"]
    assert main([*arguments, "--group-case", mode]) == 0
    assert json.loads(capsys.readouterr().out)["n_groups"] == len(expected)


def test_group_case_does_not_apply_to_subgroups(write_csv):
    with pytest.raises(InputError, match="by_case="):
        report(
            write_csv(GENOTYPES),
            **COLUMN_OPTIONS,
            group="g",
            by="g",
            group_case="merge",
        )


@pytest.mark.parametrize("mode", [None, "keep", "merge"])
def test_na_ids_are_missing_in_any_letter_case(write_csv, mode):
    path = write_csv("id,y,s\na,0,1\nb,1,2\nNA,0,3\nna,1,4\n")
    result = report(
        path, **COLUMN_OPTIONS, group="id", group_case=mode, drop_missing=True
    )
    assert (result.to_dict()["n_groups"], result.to_dict()["n_dropped"]) == (2, 2)


@pytest.mark.parametrize(
    "spelling",
    [
        "Zoe\u0301 Lee",
        " Zoé  Lee ",
        "Zoé\xa0Lee",
        "Zoé\nLee",
        "Zoé\tLee",
        "Ｚｏé\u3000Lee",
        "\ufeffZoé Lee\u200b",
    ],
)
def test_normalization_applies_to_columns_labels_and_ids(write_csv, spelling):
    names = ["Zoé Lee", spelling, "Ann", "Ann"]
    frame = pd.DataFrame({"id": names, "y": [0, 1, 0, 1], "s": [1, 2, 4, 3]})
    frame[spelling] = frame["s"]
    path = write_csv(frame.to_csv(index=False))
    for source in frame, path:
        result = report(source, **COLUMN_OPTIONS, group="id", by="id")
        assert result.to_dict()["n_groups"] == 2
        assert get_subgroup_aucs(result) == {"Ann": 0, "Zoé Lee": 1}
        result = report(source, label="id", positive=spelling, scores="Zoé Lee")
        assert result.to_dict()["n_positive"] == 2
    assert preview(path)["columns"][0]["values"] == ["Zoé Lee", "Ann"]


@pytest.mark.parametrize("line_break", ["\n", "\r\n", " \n"])
def test_line_break_in_heading_becomes_space(write_csv, write_workbook, line_break):
    heading, expected = f"CEA{line_break}(ng/mL)", "CEA (ng/mL)"
    paths = [
        write_csv(f'y,"{heading}"\n0,1\n1,2\n'),
        write_workbook([["y", heading], [0, 1], [1, 2]]),
    ]
    for path in paths:
        assert preview(path)["columns"][1]["name"] == expected
    for source in [*paths, {"y": [0, 1], heading: [1, 2]}]:
        for name in heading, expected:
            result = report(source, label="y", scores=name, threshold={name: 2})
            assert list(result.rocs) == [expected]
            assert f"\n{expected}\n" in str(result)


@pytest.mark.parametrize(
    "arguments", [[], ["--json"], ["-o", "page.html"], ["--weight=absent"]]
)
def test_control_characters_are_escaped_in_every_output(
    tmp_path, monkeypatch, capsys, arguments
):
    suffix = "\x1b[2J\x07\x7f\x9b\u202e"
    columns = {
        "y": [text + suffix for text in ("p", "P", "n", "n", "other")],
        "s": [1, 2, 3, 4, 5],
        "t": [1, 1, 1, 2, 2],
        "g": ["a" + suffix] * 5,
    }
    monkeypatch.chdir(tmp_path)
    pd.DataFrame(columns).add_suffix(suffix).to_csv(f"a{suffix}.csv", index=False)
    flags = [
        "label=y",
        "positive=p",
        "negative=n",
        "score=s",
        "score=t",
        "group=g",
        "by=g",
    ]
    main(["report", f"a{suffix}.csv", *(f"--{f}{suffix}" for f in flags), *arguments])
    output = "".join(capsys.readouterr())
    assert re.search(r"\\(x|u00)1b\[2J", output)
    assert output.replace("\n", "").isprintable()
