"""Which label is positive, which negative, and which are missing values."""

import pytest

from rocauc.report import InputError, report
from tests.rocauc.report.helpers import (
    CLEAN_CSV,
    COLUMN_OPTIONS,
    GENOTYPES,
    assert_matches_clean_csv,
    expect_input_error,
)


def test_label_matches_in_any_unicode_normal_form(report_on_text):
    assert_matches_clean_csv(
        report_on_text(CLEAN_CSV.replace("yes", "de\u0301ce\u0300s"), positive="Décès")
    )


@pytest.mark.parametrize(
    ("yes", "no"), [("1", "0"), ("1.0", "0.0"), ("+1", "-1"), ("TRUE", "False")]
)
def test_boolean_labels_need_no_positive_option(report_on_text, yes, no):
    assert_matches_clean_csv(
        report_on_text(CLEAN_CSV.replace("yes", yes).replace("no", no), positive=None)
    )


def test_non_boolean_labels_require_positive_option(report_on_text):
    with expect_input_error("'2', '1'. Say which is positive"):
        report_on_text(CLEAN_CSV.replace("yes", "2").replace("no", "1"), positive=None)


def test_na_is_class_beside_code_and_missing_beside_boolean(report_on_text):
    text_with_na = CLEAN_CSV.replace("no", "NA")
    regions = report_on_text(text_with_na.replace("yes", "EU"), positive="EU").to_dict()
    assert regions["scores"] == report_on_text(CLEAN_CSV).to_dict()["scores"]
    with pytest.raises(InputError, match="only one class"):
        report_on_text(text_with_na)


@pytest.mark.parametrize("na_text", ["#N/A", "NaN", "NULL", "NA", "?", ""])
def test_na_value_is_class_only_if_named_as_negative(report_on_text, na_text):
    text = CLEAN_CSV.replace("yes", "ill").replace("no", na_text)
    with expect_input_error("only one class, 'ill'"):
        report_on_text(text, positive="ill")
    assert_matches_clean_csv(report_on_text(text, positive="ill", negative=na_text))


def test_dash_is_class_beside_plus(report_on_text):
    assert_matches_clean_csv(
        report_on_text(CLEAN_CSV.replace("yes", "+").replace("no", "-"), positive="+")
    )


def test_third_label_is_excluded_only_if_both_classes_are_named(report_on_text):
    text = CLEAN_CSV + "7,unsure,0.3\n8,unsure,\n"
    with expect_input_error("with positive= and negative="):
        report_on_text(text)
    result = report_on_text(text, negative="NO")
    assert_matches_clean_csv(result)
    assert result.to_dict()["n_other"] == 2 and "(unsure): 2 rows" in str(result)
    assert_matches_clean_csv(report_on_text(CLEAN_CSV, positive=None, negative="no"))


def test_labels_differing_in_case_merge_with_note(write_csv):
    path = write_csv("g,y,s\na,Yes,3\na,yes,4\nb,no,1\nb, no,2\n")
    result = report(
        path, **COLUMN_OPTIONS, positive="YES", by="g", by_case="keep"
    ).to_dict()
    assert result["n_positive"] == 2
    assert [note for note in result["notes"] if "spellings" in note] == [
        "These spellings were read as one label: 'Yes', 'yes'."
    ]


def test_labels_keep_case_if_named_classes_differ_only_in_case(write_csv):
    path = write_csv(GENOTYPES)
    with pytest.raises(
        InputError, match="'AA', 'Aa', 'aa', unless letter case matters"
    ):
        report(path, label="g", scores="s", positive="aa")
    result = report(path, label="g", scores="s", positive="aa", negative="AA").to_dict()
    assert (result["n"], result["n_other"], result["scores"]["s"]["auc"]) == (4, 2, 1)
