"""Make reports in the page, and compare them with the command's."""

import io
import zipfile
from dataclasses import fields

import pytest
from openpyxl import Workbook
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from rocauc import datasets
from rocauc._cli import main
from rocauc.report import report
from rocauc.report._options import Options
from tests.book.accessibility import (
    HAS_VISIBLE_FOCUS,
    assert_no_violations,
    tab_to_element,
)
from tools.site.report_form import CONTROL_LABELS, MAX_FILE_SIZE_MB, OPTION_LABELS

TIMEOUT_MS = 60_000  # for Python to load on a busy machine
VIEWPORT_WIDTH = 320
HEADER = ["patient", "site", "Diagnosis", "radius", "<i>low</i>", "weight"]
DISPATCH_DROP = """([name, text, size]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text, new Uint8Array(size)], name));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector(".drop-zone").dispatchEvent(drop);
}"""
DISPATCH_PASTE = """(textarea, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  textarea.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""
GET_FORM_STATE = """(form) => [...new FormData(form)].map((entry) => entry.join("="))"""
DELAY_NEXT_FILE_READ = """() => {
  File.prototype.arrayBuffer = function () {
    delete File.prototype.arrayBuffer; // Blob's method applies again
    return new Promise((resolve) => {
      window.finishFileRead = async () => resolve(await this.arrayBuffer());
    });
  };
}"""
READ_CLIPBOARD_HTML = """async () => {
  const [item] = await navigator.clipboard.read();
  return (await item.getType("text/html")).text();
}"""
STUDY_CHOICES = {
    "label": "Diagnosis",
    "positive": "bösartig",
    "negative": "benign",
    "scores": ["radius"],
    "low_scores": ["<i>low</i>"],
    "group": "patient",
    "weight": "weight",
    "by": "site",
    "group_case": "keep",
    "by_case": "merge",
    "decimal": "point",
    "threshold": "radius=15; <i>low</i>=-20",
    "fn_cost": "5",
    "fp_cost": "2",
    "prevalence": "0,1",
    "max_fpr": "10%",
    "min_tpr": "0.9",
}
STUDY_ARGUMENTS = """--label Diagnosis --positive bösartig --negative benign
    --score radius --low-score <i>low</i> --group patient --weight weight --by site
    --decimal point --threshold radius=15 --threshold <i>low</i>=-20 --fn-cost 5
    --fp-cost 2 --prevalence 0.1 --max-fpr 0.1 --min-tpr 0.9
    --group-case keep --by-case merge"""
MINIMAL_CHOICES = {"label": "Diagnosis", "positive": "bösartig", "scores": ["radius"]}
MINIMAL_ARGUMENTS = "--label Diagnosis --positive bösartig --score radius"


def build_rows():
    data = datasets.biopsies()
    columns = (
        data[name].tolist() for name in ("malignant", "mean_radius", "mean_texture")
    )
    return [
        [
            i // 2,
            "AB"[i % 2],
            "bösartig" if is_malignant else "benign",
            radius,
            -texture,
            1 + i % 3,
        ]
        for i, (is_malignant, radius, texture) in enumerate(zip(*columns))
    ]


def format_table(separator=",", row_count=None):
    table = [HEADER, *build_rows()[:row_count]]
    return "\n".join(separator.join(map(str, row)) for row in table)


def write_workbook(path, **row_counts):
    """Write one sheet for each keyword. A count of 0 leaves the sheet empty."""
    workbook = Workbook()
    workbook.remove(workbook.active)
    for name, row_count in row_counts.items():
        sheet = workbook.create_sheet(name)
        for row in [HEADER, *build_rows()[:row_count]] if row_count else []:
            sheet.append(row)
    workbook.save(path)
    return path


@pytest.fixture(scope="module")
def offline_page(browser, url):
    """The page with Python loaded. From then on, any use of the network is recorded."""
    viewport = {"width": VIEWPORT_WIDTH, "height": 740}
    with browser.new_context(viewport=viewport) as context:
        page, load_requests, later_events = context.new_page(), [], []
        page.set_default_timeout(TIMEOUT_MS)
        page.goto(f"{url}book/analyse.html")
        context.on("request", lambda request: load_requests.append(request.url))
        tab_to_element(page, "#load-example").press("Enter")
        page.locator("#result").wait_for(timeout=TIMEOUT_MS)
        assert any("numpy.zip" in request_url for request_url in load_requests), (
            "The worker's requests must be recorded"
        )
        assert all(
            request_url.startswith((url, "blob:")) for request_url in load_requests
        )
        context.on("request", lambda request: later_events.append(request.url))
        page.on("websocket", lambda socket: later_events.append(socket.url))
        page.on("pageerror", lambda error: later_events.append(error.message))
        context.set_offline(True)
        yield page, later_events


@pytest.fixture
def page(offline_page):
    """After each test, assert that there was no request and nothing was stored."""
    page, later_events = offline_page
    yield page
    # The next test shares the page, which would retain this test's choices.
    page.locator("#clear-choices").dispatch_event("click")
    wait_for_status(page, "table")
    unexpected_events = [e for e in later_events if not e.startswith("blob:")]
    later_events.clear()  # so that one request does not fail every later test
    assert unexpected_events == []
    stored = page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert "radius" not in stored
    assert page.evaluate("indexedDB.databases()") == page.context.cookies() == []


def wait_for_status(page, section):
    page.locator(f"#{section}-status:not([data-state=busy])").wait_for(
        state="attached", timeout=TIMEOUT_MS
    )
    return page.locator(f"#{section}-status").text_content()


def expect_table_status(page, expected_text):
    expect(page.locator("#table-status")).to_contain_text(
        expected_text, timeout=TIMEOUT_MS
    )


def set_options(page, **options):
    page.locator("#analyse details:not(#exports)").evaluate_all(
        "a => a.forEach(d => d.open = true)"
    )
    for name, value in options.items():
        label = (OPTION_LABELS | CONTROL_LABELS)[name]
        if isinstance(value, bool):
            page.get_by_label(label, exact=True).set_checked(value)
        elif isinstance(value, list):
            for checkbox in page.locator(f"[name={name}]").all():
                checkbox.set_checked(checkbox.get_attribute("value") in value)
        elif page.locator(f"select#{name}").count():
            page.get_by_label(label, exact=True).select_option(value)
        else:
            page.get_by_label(label, exact=True).fill(value)


def drop_table(page, text, name="study.csv"):
    page.evaluate(DISPATCH_DROP, [name, text, 0])
    expect_table_status(page, f"{name}: {len(text.splitlines()) - 1} rows")


def get_form_state(page):
    return page.locator("#analyse").evaluate(GET_FORM_STATE)


def assert_inapplicable(page, **values):
    """Assert that the page lists exactly these choices as not applying."""
    expected = [f"“{OPTION_LABELS[name]}”: {value}" for name, value in values.items()]
    assert page.locator("#inapplicable li:visible").all_text_contents() == expected
    assert ("do not apply" in wait_for_status(page, "table")) == bool(expected)


def assert_no_report(page):
    expect(page.locator("#result")).to_be_hidden()
    assert page.locator("#download").get_attribute("href") is None


def make_report(page):
    page.get_by_role("button", name="Make the report").click()
    return wait_for_status(page, "report")


def assert_same_as_command(page, path, arguments, tmp_path):
    output = tmp_path / "command.html"
    assert main(["report", str(path), *arguments.split(), "-o", str(output)]) == 0
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the report").click()
    downloaded = download.value.path().read_text(encoding="utf-8")
    # The note on sampling weights names a control in place of the flag.
    downloaded = downloaded.replace("“Counts” (in another “Layout”)", "--count")
    assert downloaded.splitlines() == output.read_text(encoding="utf-8").splitlines()
    expect(page.frame_locator("iframe").locator("h1")).to_contain_text(path.name)


def test_example_matches_command_and_fits_phone_viewport(page, tmp_path):
    arguments = "--label outcome --positive yes --score model_a --score model_b"
    assert_same_as_command(page, datasets.example_file(), arguments, tmp_path)
    assert page.evaluate("document.documentElement.scrollWidth") <= VIEWPORT_WIDTH
    page.wait_for_function(
        "() => frames[0].document.documentElement.scrollHeight <= frames[0].innerHeight"
    )


def test_displayed_slider_has_every_score_and_downloaded_slider_does_not(page):
    load_example(page)
    slider = page.frame_locator("iframe").get_by_role("slider").first
    result = report(
        datasets.example_file(), label="outcome", positive="yes", scores="model_a"
    )
    step_count = len(result.rocs["model_a"].thresholds) - 1
    expect(slider).to_have_attribute("max", str(step_count), timeout=TIMEOUT_MS)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the report").click()
    assert "does not list the cases" in download.value.path().read_text("utf-8")


def test_dropped_file_with_every_option_matches_command(page, tmp_path):
    path = tmp_path / "study.csv"
    path.write_text(format_table(";"), encoding="utf-8")
    page.evaluate(DISPATCH_DROP, [path.name, format_table(";"), 0])
    expect_table_status(page, "study.csv: 569 rows, 6 columns.")
    set_options(page, **STUDY_CHOICES)
    assert make_report(page) == ""
    assert_same_as_command(page, path, STUDY_ARGUMENTS, tmp_path)
    set_options(page, by="")
    assert_no_report(page)


def test_pasted_table_matches_command(page, tmp_path):
    path = tmp_path / "pasted table"
    path.write_text(format_table("\t"), encoding="utf-8")
    page.get_by_label("Or paste").evaluate(DISPATCH_PASTE, format_table("\t"))
    expect_table_status(page, "pasted table: 569 rows")
    page.get_by_label("Or paste").evaluate(DISPATCH_PASTE, "one cell")
    expect(page.get_by_label("Or paste")).to_have_value(format_table("\t"))
    set_options(
        page, label="Diagnosis", positive="bösartig", scores=["radius"], low_scores=[]
    )
    set_options(page, method="delong")
    assert make_report(page) == ""
    arguments = "--label Diagnosis --positive bösartig --score radius --method delong"
    assert_same_as_command(page, path, arguments, tmp_path)


def test_selected_sheet_matches_command(page, tmp_path):
    path = write_workbook(tmp_path / "study.xlsx", first=569, later=269)
    page.locator("#file").set_input_files(path)
    expect_table_status(page, "569 rows")
    set_options(page, sheet="later")
    expect_table_status(page, "“later”: 269 rows")
    set_options(
        page, label="Diagnosis", positive="bösartig", scores=["radius"], low_scores=[]
    )
    assert make_report(page) == ""
    arguments = "--label Diagnosis --positive bösartig --score radius --sheet later"
    assert_same_as_command(page, path, arguments, tmp_path)


def test_error_messages_name_controls(page, tmp_path):
    path = tmp_path / "old.csv"
    path.write_text(format_table(",") + "\n9,A,benign,,-9,1", encoding="cp1252")
    page.locator("#file").set_input_files(path)
    expect_table_status(page, "“Encoding”")
    expect(page.get_by_label("Encoding")).to_be_visible()
    set_options(page, encoding="cp1252")
    expect_table_status(page, "570 rows")
    set_options(page, label="", scores=[], low_scores=[])
    for option, correction in [
        ("label", {"label": "Diagnosis"}),
        ("scores", {"scores": ["radius"], "prevalence": "lots"}),
        ("prevalence", {"prevalence": ""}),
    ]:
        assert f"“{OPTION_LABELS[option]}”" in make_report(page)
        set_options(page, **correction)
    set_options(page, positive="benign")
    assert "“Exclude incomplete rows”" in make_report(page)
    page.get_by_label("Exclude incomplete rows").check()
    assert make_report(page) == ""
    notes = page.frame_locator("iframe").locator(".notes")
    expect(notes).to_contain_text("“Low scores”")
    expect(notes).not_to_contain_text("--")


@pytest.mark.parametrize(
    ("name", "size", "expected_text"),
    [
        (
            "huge.csv",
            MAX_FILE_SIZE_MB * 10**6,
            f"over this page's limit of {MAX_FILE_SIZE_MB} MB",
        ),
        ("data.parquet", 0, "This page cannot read that kind of file"),
        ("data.sav", 0, "is an SPSS file"),
        ("data.xlsx", 0, "cannot be read as a workbook"),
    ],
)
def test_unsupported_file_is_rejected_with_cause(page, name, size, expected_text):
    page.evaluate(DISPATCH_DROP, [name, "a,b", size])
    expect_table_status(page, expected_text)
    expect(page.locator("#columns")).to_be_hidden()
    expect(page.locator("#result")).to_be_hidden()


@pytest.mark.parametrize("source", ["drop", "file input", "paste"])
def test_corrected_table_keeps_every_choice(page, tmp_path, source):
    drop_table(page, format_table())
    set_options(page, **STUDY_CHOICES)
    for checkbox in page.locator("[data-option] [type=checkbox]:visible").all():
        checkbox.check()
    set_options(page, method="delong")
    expected = get_form_state(page)
    page.locator("#analyse details").evaluate_all("a => a.forEach(d => d.open = false)")

    text = format_table(row_count=500)
    path = tmp_path / ("pasted table" if source == "paste" else "study.csv")
    path.write_text(text, encoding="utf-8")
    if source == "drop":
        page.evaluate(DISPATCH_DROP, [path.name, text, 0])
    elif source == "file input":
        page.locator("#file").set_input_files(path)
    else:
        page.get_by_label("Or paste").evaluate(DISPATCH_PASTE, text)
        expected.remove("encoding=")
    expect_table_status(page, "500 rows")
    assert get_form_state(page) == expected
    assert_inapplicable(page)
    expect(page.locator("#analyse details:not([open]):visible")).to_have_count(0)

    set_options(page, method="")
    for checkbox in page.locator("[data-option] [type=checkbox]:visible").all():
        checkbox.uncheck()
    assert make_report(page) == ""
    assert_same_as_command(page, path, STUDY_ARGUMENTS, tmp_path)


def test_choices_persist_across_unreadable_files(page):
    drop_table(page, format_table())
    set_options(page, **STUDY_CHOICES)
    expected = get_form_state(page)
    page.evaluate(DISPATCH_DROP, ["data.sav", "a,b", 0])
    expect_table_status(page, "is an SPSS file")
    drop_table(page, "a,b\n1,2\n3,4", "unrelated.csv")
    drop_table(page, format_table(row_count=500))
    assert get_form_state(page) == expected


def test_choices_persist_across_wrong_encodings(page):
    text = (
        format_table()
        .replace("patient", "Behandlungsfäll")
        .replace("<i>low</i>", "Größe")
    )
    drop_table(page, text)
    set_options(
        page, **MINIMAL_CHOICES, group="Behandlungsfäll", by="site", fn_cost="5"
    )
    set_options(page, scores=["radius", "Größe"])
    expected = get_form_state(page)
    set_options(page, encoding="utf-16")
    expect_table_status(page, "“Encoding”")
    set_options(page, encoding="cp1252")  # decodes, but garbles the names
    expect_table_status(page, "569 rows")
    expect(page.locator("#by")).to_have_value("site")
    inapplicable = {"positive": "bösartig", "scores": "Größe"}
    assert_inapplicable(page, **inapplicable, group="Behandlungsfäll")
    set_options(page, scores=["radius", "weight"], fn_cost="5")
    set_options(page, encoding="")
    expect_table_status(page, "569 rows")
    assert sorted(get_form_state(page)) == sorted([*expected, "scores=weight"])
    assert_inapplicable(page)


def test_encoding_is_kept_for_text_files_only(page, tmp_path):
    path = tmp_path / "study.csv"
    path.write_text(format_table(), encoding="cp1252")
    page.locator("#file").set_input_files(path)
    expect_table_status(page, "“Encoding”")
    set_options(page, encoding="cp1252")
    expect_table_status(page, "569 rows")
    set_options(page, **MINIMAL_CHOICES)
    page.get_by_label("Or paste").evaluate(DISPATCH_PASTE, format_table(row_count=400))
    expect_table_status(page, "400 rows")
    assert_inapplicable(page, encoding="cp1252")
    page.locator("#file").set_input_files(write_workbook(tmp_path / "a.xlsx", a=300))
    expect_table_status(page, "300 rows")
    assert_inapplicable(page, encoding="cp1252")
    for row_count in (500, 450):  # the same path twice
        path.write_text(format_table(row_count=row_count), encoding="cp1252")
        page.locator("#file").set_input_files(path)
        expect_table_status(page, f"{row_count} rows")
    assert make_report(page) == ""
    arguments = f"{MINIMAL_ARGUMENTS} --encoding cp1252"
    assert_same_as_command(page, path, arguments, tmp_path)


def test_inapplicable_choices_are_listed_until_replaced_or_forgotten(page):
    drop_table(page, format_table())
    set_options(page, **STUDY_CHOICES)
    renamed = format_table(row_count=500).replace(
        "patient,site,Diagnosis", "id,ward,truth"
    )
    drop_table(page, renamed.replace("<i>low</i>", "texture"))
    inapplicable = {"low_scores": "<i>low</i>", "group": "patient", "by": "site"}
    labels = {"label": "Diagnosis", "positive": "bösartig"}
    items = page.locator("#inapplicable li")
    expect(items).to_have_count(len(inapplicable) + len(labels) + 1)  # and negative
    set_options(page, label="truth")
    expect(page.locator("#positive")).to_have_value("bösartig")
    assert_inapplicable(page, **inapplicable)
    assert "<i>low</i>" in make_report(page)  # its threshold is refused, not ignored
    set_options(page, low_scores=["texture"], group="id", threshold="")
    assert make_report(page) == ""
    assert_inapplicable(page, by="site")
    assert page.evaluate("document.documentElement.scrollWidth") <= VIEWPORT_WIDTH
    page.get_by_role("button", name="Forget them").click()
    assert_inapplicable(page)
    drop_table(page, format_table())
    expect(page.locator("#by")).to_have_value("")


def test_choices_match_respelled_names_unless_ambiguous(page):
    body = "\n1,0,1,2,3\n2,1,2,3,4"
    drop_table(page, "patient id,y,s,1.1,site" + body, "first.csv")
    set_options(page, label="y", positive="0", scores=["s", "1.1"], group="patient id")
    set_options(page, by="site")
    respelled = "Patient  ID,Y,S,1.10,site\n1,0.0,1,2,3\n2,1.0,2,3,4"
    drop_table(page, respelled, "second.csv")
    expect(page.locator("#positive")).to_have_value("0.0")
    assert page.locator("#group").input_value().split() == ["Patient", "ID"]
    assert_inapplicable(page, scores="1.1")
    drop_table(page, "Site,y,s,1.1,SITE" + body, "third.csv")
    assert_inapplicable(page, group="patient id", by="site")


def test_sheet_is_kept_or_listed(page, tmp_path):
    path = tmp_path / "study.xlsx"

    def load_workbook(expected_status, **row_counts):
        page.locator("#file").set_input_files(write_workbook(path, **row_counts))
        expect_table_status(page, expected_status)

    load_workbook("“a”: 100 rows", a=100, b=200)
    set_options(page, **MINIMAL_CHOICES, group="patient")
    load_workbook("“a”: 110 rows", b=200, a=110)
    set_options(page, sheet="b")
    expect_table_status(page, "“b”: 200 rows")
    load_workbook("“b”: 210 rows", a=100, b=210)
    assert make_report(page) == ""
    arguments = f"{MINIMAL_ARGUMENTS} --group patient --sheet b"
    assert_same_as_command(page, path, arguments, tmp_path)
    load_workbook("“a”: 120 rows", a=120, c=200)
    assert_inapplicable(page, sheet="b")
    drop_table(page, format_table())
    assert_inapplicable(page, sheet="b")
    load_workbook("empty", a=130, b=0)
    expect(page.locator("#sheet")).to_have_value("b")
    set_options(page, sheet="a")
    expect_table_status(page, "“a”: 130 rows")
    expect(page.locator("#group")).to_have_value("patient")


def test_clear_button_resets_every_choice(page):
    drop_table(page, format_table())
    expected = get_form_state(page)
    set_options(page, **STUDY_CHOICES)
    assert make_report(page) == ""
    page.get_by_role("button", name="Clear all choices").click()
    expect_table_status(page, "569 rows")
    assert get_form_state(page) == expected
    assert_no_report(page)


def test_file_dropped_on_report_is_loaded(page, tmp_path):
    drop_table(page, format_table())
    set_options(page, **MINIMAL_CHOICES)
    assert make_report(page) == ""
    expect(page.get_by_role("heading", name="3. The report")).to_be_focused()
    heading = page.frame_locator("iframe").locator("h1")
    heading.hover()  # waits for scrolling to end
    bounds = heading.bounding_box()
    path = tmp_path / "corrected.csv"
    path.write_text(format_table(row_count=500), encoding="utf-8")
    # The browser's own drag, which it sends to the document under the pointer.
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    position = {"x": bounds["x"] + 10, "y": bounds["y"] + 10}
    for event_type in ("dragEnter", "dragOver", "drop"):
        event = {"type": event_type, "data": data, **position}
        session.send("Input.dispatchDragEvent", event)
    expect_table_status(page, "corrected.csv: 500 rows")
    expect(page.locator("#table-status")).to_be_in_viewport()
    assert_no_report(page)
    assert make_report(page) == ""
    assert_same_as_command(page, path, MINIMAL_ARGUMENTS, tmp_path)


def test_editing_pasted_text_removes_report(page):
    page.get_by_label("Or paste").evaluate(DISPATCH_PASTE, format_table())
    expect_table_status(page, "569 rows")
    set_options(page, **MINIMAL_CHOICES)
    assert make_report(page) == ""
    expect(page.get_by_role("heading", name="3. The report")).to_be_focused()
    page.get_by_label("Or paste").press("ControlOrMeta+End")
    page.keyboard.type("\n9,A,benign,9,-9,1")
    assert_no_report(page)
    page.keyboard.press("Tab")
    expect_table_status(page, "570 rows")


def test_slow_file_removes_report_and_cannot_replace_later_file(page):
    drop_table(page, format_table())
    set_options(page, **MINIMAL_CHOICES)
    assert make_report(page) == ""
    page.evaluate(DELAY_NEXT_FILE_READ)
    page.evaluate(DISPATCH_DROP, ["slow.csv", format_table(row_count=400), 0])
    assert_no_report(page)
    drop_table(page, format_table(row_count=500), "later.csv")
    page.evaluate("finishFileRead()")
    assert wait_for_status(page, "table").startswith("later.csv: 500 rows")


def test_every_option_has_a_control(page):
    options = {option.name for option in fields(Options)} | CONTROL_LABELS.keys()
    labels = page.locator("[data-option]").all()
    assert {label.get_attribute("data-option") for label in labels} == options


@pytest.mark.parametrize(
    ("text", "choices", "arguments"),
    [
        pytest.param(
            "y,s,count\n0,1,120\n0,2,80\n0,3,50\n1,1,10\n1,2,20\n1,3,30",
            {"layout": "counts", "label": "y", "scores": ["s"], "count": "count"},
            "--label y --score s --count count",
            id="counts",
        ),
        pytest.param(
            "s,normal,abnormal\n1,120,10\n2,80,20\n3,50,30",
            {
                "layout": "class_counts",
                "scores": ["s"],
                "positive_counts": "abnormal",
                "negative_counts": "normal",
            },
            "--score s --positive-counts abnormal --negative-counts normal",
            id="class_counts",
        ),
        pytest.param(
            "Controls,Patients\n1.2,3.4\n2.0,2.2\n2.5,4.1\n1.7,1.9\n3.0,\n0.8,",
            {
                "layout": "class_scores",
                "positive_scores": "Controls",
                "negative_scores": "Patients",
                "score_name": "CRP",
                "lower_is_positive": True,
            },
            "--positive-scores Controls --negative-scores Patients --low-score CRP",
            id="class_scores",
        ),
        pytest.param(
            "y,s\na,0.1\nb,0.8\nc,0.5\nb,0.4\na,0.3\nc,0.2",
            {"label": "y", "positive": "b", "scores": ["s"], "one_vs_rest": True},
            "--label y --positive b --score s --one-vs-rest",
            id="one_vs_rest",
        ),
    ],
)
def test_layout_matches_command(page, tmp_path, text, choices, arguments):
    path = tmp_path / "layout.csv"
    path.write_text(text, encoding="utf-8")
    drop_table(page, text, path.name)
    assert ("“Layout”" in wait_for_status(page, "table")) == ("layout" in choices)
    set_options(page, **choices)
    assert make_report(page) == ""
    assert_same_as_command(page, path, arguments, tmp_path)


def test_repeated_headings_are_offered_separately(page):
    text = "Train,,Test,\ns,y,s,y\n0.9,1,0.6,1\n0.2,0,0.7,0\n0.7,1,0.8,1\n0.4,0,0.1,0"
    page.evaluate(DISPATCH_DROP, ["cohorts.csv", text, 0])
    expect_table_status(page, "cohorts.csv: 4 rows")
    set_options(page, label="y (Test)", scores=["s (Test)"])
    assert make_report(page) == ""
    expect(page.frame_locator("iframe").locator(".verdict")).to_contain_text("0.75")


def test_controls_of_other_layouts_are_hidden_unused_and_retained(page, tmp_path):
    path = tmp_path / "study.csv"
    path.write_text(format_table(), encoding="utf-8")
    drop_table(page, format_table())
    set_options(page, **MINIMAL_CHOICES)
    set_options(page, layout="counts", count="weight")
    set_options(page, layout="")
    visible_names = page.locator("#columns [name]:visible:not(details *)").evaluate_all(
        "controls => controls.map(({ name }) => name)"
    )
    assert set(visible_names) == {
        "layout",
        "low_scores",
        "drop_missing",
        *MINIMAL_CHOICES,
    }
    assert make_report(page) == ""
    assert_same_as_command(page, path, MINIMAL_ARGUMENTS, tmp_path)
    expect(page.locator("#count")).to_have_value("weight")


def load_example(page):
    """Make the example's report from its file, because the page is offline."""
    page.locator("#file").set_input_files(datasets.example_file())
    expect_table_status(page, "scores.csv: 400 rows")
    set_options(page, label="outcome", positive="yes", scores=["model_a", "model_b"])
    assert make_report(page) == ""
    expect(page.get_by_role("heading", name="3. The report")).to_be_focused()


def test_several_thresholds_and_further_analyses_match_command(page, tmp_path):
    load_example(page)
    set_options(page, threshold="0,2; 0.3, 0.4；model_b=0.5", prespecified=True)
    set_options(page, probabilities=["model_a"], gains=True)
    assert make_report(page) == ""
    arguments = """--label outcome --positive yes --score model_a --score model_b
        --threshold 0.2 --threshold 0.3 --threshold 0.4 --threshold model_b=0.5
        --prespecified --probability model_a --gains"""
    assert_same_as_command(page, datasets.example_file(), arguments, tmp_path)
    assert page.locator("#threshold").get_attribute("inputmode") is None
    assert page.frames[1].evaluate("document.documentElement.scrollWidth <= innerWidth")


def print_to_text(page):
    return [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf())).pages]


def test_printing_gives_the_report_while_there_is_one(page, browser):
    load_example(page)
    with browser.new_page() as report_page:
        report_page.set_content(page.locator("iframe").get_attribute("srcdoc"))
        expected = print_to_text(report_page)
    assert print_to_text(page) == expected
    set_options(page, scores=["model_a"])
    assert "model_b" not in "".join(print_to_text(page))


def open_exports(page):
    page.get_by_text("Figures, tables and text for a manuscript").click()
    page.locator("#export-list button").first.wait_for(timeout=TIMEOUT_MS)


def download_export(page, button):
    with page.expect_download(timeout=TIMEOUT_MS) as download:
        button.click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_each_download_is_named_after_the_file_and_is_in_the_archive(page, tmp_path):
    path = tmp_path / "Studie_Köln.csv"
    path.write_text(format_table(), encoding="utf-8")
    drop_table(page, format_table(), path.name)
    set_options(page, **MINIMAL_CHOICES)
    assert make_report(page) == ""
    open_exports(page)
    buttons = page.locator("#export-list button").all()
    assert {"SVG", "PNG", "CSV", "LaTeX"} < {b.text_content() for b in buttons}
    files = dict(download_export(page, button) for button in buttons)
    archive_name, content = download_export(page, page.locator("#download-archive"))
    archive = zipfile.ZipFile(io.BytesIO(content))
    assert files.items() <= {n: archive.read(n) for n in archive.namelist()}.items()
    report_name = page.locator("#download").get_attribute("download")
    assert all(n.startswith(path.stem) for n in [*files, archive_name, report_name])
    assert page.evaluate("document.documentElement.scrollWidth") <= VIEWPORT_WIDTH

    expected = report(path, **MINIMAL_CHOICES).to_files()
    for name, content in files.items():
        if name.endswith(".png"):
            image = Image.open(io.BytesIO(content))
            assert round(image.info["dpi"][0]) >= 300
            assert image.size == Image.open(io.BytesIO(expected[name])).size
            assert image.convert("L").getextrema()[0] < 64, "The figure is blank"
        elif name.endswith((".svg", ".tex")):
            assert content == expected[name]


def test_copy_for_word_holds_the_current_report(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    load_example(page)
    for score, other_score in ("model_a", "model_b"), ("model_b", "model_a"):
        set_options(page, scores=[score])
        assert make_report(page) == ""
        open_exports(page)
        page.get_by_role("button", name="Copy for Word").click()
        expect(page.locator("#export-status")).to_contain_text(
            "Copied", timeout=TIMEOUT_MS
        )
        html = page.evaluate(READ_CLIPBOARD_HTML)
        assert all(text in html for text in ("<table", "data:image/png", score))
        assert other_score not in html


# This is the last test to use `page`, since it changes the viewport and the styles.
def test_form_by_keyboard_has_no_violations(page):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.emulate_media(reduced_motion="reduce")
    load_example(page)
    tab_to_element(page, "[name=scores]:checked").press("Space")
    expect(page.locator("#result")).to_be_hidden()
    tab_to_element(page, "#make-report").press("Enter")
    page.locator("#result").wait_for()
    with page.expect_download():
        tab_to_element(page, "#download").press("Enter")
    assert page.evaluate(HAS_VISIBLE_FOCUS)
    assert_no_violations(page)


def test_link_to_chapter_leaves_the_work_open(browser, url):
    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(TIMEOUT_MS)
        page.goto(f"{url}book/analyse.html")
        link = page.locator("article").get_by_role("link", name="Chapter 24")
        link.click()  # without work, a link opens in the same tab
        page.wait_for_url("**/24-*", wait_until="commit")
        page.go_back()
        page.get_by_label("Or paste").evaluate(DISPATCH_PASTE, format_table())
        with context.expect_page() as chapter:
            link.click()
        chapter.value.wait_for_url("**/24-*", wait_until="commit")
        assert page.url == f"{url}book/analyse.html"
        expect(page.get_by_label("Or paste")).to_have_value(format_table())
        assert "radius" not in page.evaluate(
            "JSON.stringify([localStorage, sessionStorage, history.state])"
        )
