"""Each export format is valid, and users' text stays text in it."""

import csv
import io
import re
import shutil
import subprocess
import sys
from base64 import b64decode, b64encode
from xml.etree import ElementTree
from zipfile import ZipFile

import docx
import numpy as np
import pytest
from bs4 import BeautifulSoup
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager
from PIL import Image

from rocauc.report import report
from rocauc.report.export import build_manuscript
from rocauc.report.export.csv_table import escape_formula
from rocauc.report.export.latex import escape_latex
from rocauc.report.export.png import record_dpi
from tests.rocauc.report.helpers import expect_input_error
from tools.web.in_page.export import finish_export, prepare_export

NAMES = [
    "=1+1",
    r"\input{x} & 5$ #1_^~",
    "<img src=x>]]>",
    "a\x00b\x1b\ufffe",
    "[1] IL-1β--'x'",
    "*@x",
    "gradient_boosting_with_all_laboratory_features_and_interactions_v2",
    "W" * 200,
]
PRINTED_NAMES = [*NAMES[:3], r"a\x00b\x1b\ufffe", *NAMES[4:]]
Y = [0, 0, 0, 1]  # one positive, so that nothing is resampled


def build_report(*names):
    table = {"y": Y} | {name: [0.1, 0.2, 0.3, 0.4] for name in names}
    return report(table, label="y", scores=names)


@pytest.fixture(scope="module")
def files():
    return build_report(*NAMES).to_files()


def list_svg_lines(data):
    return [text.text for text in ElementTree.fromstring(data).findall(".//{*}text")]


def test_svg_is_one_column_wide_and_has_names_as_text(files):
    root = ElementTree.fromstring(files["report-roc.svg"])
    assert root.get("width") == "85mm"
    assert not root.findall(".//{*}img")
    text = "".join(list_svg_lines(files["report-roc.svg"]))
    assert all(name in text for name in PRINTED_NAMES[:-1])
    assert f"{'W' * 60}…{'W' * 60}" in text


def test_png_has_300_dpi_at_column_width_and_no_clipped_text(files):
    image = Image.open(io.BytesIO(files["report-roc.png"]))
    assert min(image.info["dpi"]) >= 300
    assert image.width / image.info["dpi"][0] * 25.4 == pytest.approx(85, abs=0.1)
    pixels = np.asarray(image.convert("L"))
    assert pixels[:, [0, -1]].min() == pixels[[0, -2]].min() == 255
    assert pixels[image.width :].min() < 60  # the legend


def test_eight_curves_differ_in_dash_and_in_marker():
    figure = build_manuscript(build_report(*NAMES)._analysis, None).figures[0]
    assert len({series.dash for series in figure.legend}) == 8
    assert len({(m.shape, m.hollow[0]) for m in figure.panel.find("markers")}) == 8


def test_forest_plot_has_each_subgroup_auc_unless_it_exceeds_a_page():
    def list_figures(subgroup_count):
        table = {
            "y": [0, 0, 1] * subgroup_count,
            "s": [1, 3, 2] + [1, 2, 3] * (subgroup_count - 1),
            "g": np.arange(subgroup_count).repeat(3),
        }
        result = report(table, label="y", scores="s", by="g")
        return {f.name: f for f in build_manuscript(result._analysis, None).figures}

    assert list_figures(2)["subgroups"].panel.points("markers")[:, 0].tolist() == [
        0.5,
        1,
    ]
    assert "subgroups" not in list_figures(30)


def test_csv_has_byte_order_mark_and_no_formula(files):
    text = files["report-auc.csv"].decode()
    assert text.startswith("\ufeffScore,")
    names = [row[0] for row in csv.reader(io.StringIO(text))][1:]
    assert names == ["'=1+1", *PRINTED_NAMES[1:]]


@pytest.mark.parametrize("field", ["+a", "-a", "-1+1", "@a", " =a", "＝a", "a;=b"])
def test_escape_formula_prefixes_apostrophe(field):
    assert escape_formula(field) in (f"'{field}", field.replace(";", ";'", 1))
    assert escape_formula(field) != field


@pytest.mark.parametrize("field", ["-1", "-0.25", "-1e-09", "a=b", "血糖"])
def test_escape_formula_keeps_numbers_and_plain_text(field):
    assert escape_formula(field) == field


def test_docx_has_text_tables_figures_and_references(files):
    document = docx.Document(io.BytesIO(files["report-manuscript.docx"]))
    assert [row.cells[0].text for row in document.tables[0].rows[1:]] == PRINTED_NAMES
    assert len(document.tables) == sum(name.endswith(".csv") for name in files)
    assert [round(shape.width.mm) for shape in document.inline_shapes] == [85, 85]
    text = "\n".join(paragraph.text for paragraph in document.paragraphs)
    for expected in (
        "We evaluated =1+1",
        "Hanley, J. A.",
        "Table 1. Area",
        "Figure 1. ROC",
    ):
        assert expected in text


def test_docx_styles_exist_and_group_rows_span_table(files):
    document = docx.Document(io.BytesIO(files["report-manuscript.docx"]))
    style_ids = set(document.element.xpath("//w:pStyle/@w:val"))
    assert style_ids <= {style.style_id for style in document.styles}
    _, group, row, *_ = document.tables[2].rows
    assert [cell.text for cell in group.cells] == ["Youden's J"] * len(row.cells)


def test_latex_escapes_commands_and_ligatures():
    assert escape_latex(r"\a{b}%#$&_") == r"\textbackslash{}a\{b\}\%\#\$\&\_"
    assert escape_latex("[*] a--b") == r"{[}{*}{]} a-\kern0pt{}-b"
    assert escape_latex("^^5c") == r"\textasciicircum{}\textasciicircum{}5c"


def test_latex_document_needs_xelatex_only_for_non_latin_text(files):
    assert b"fontspec" not in files["report-manuscript.tex"]
    text = build_report("血糖").to_files("tex")["report-manuscript.tex"].decode()
    assert "Compile it with xelatex" in text and r"\nonlatin{血糖}" in text


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_document_compiles(files, tmp_path):
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    command = [
        "pdflatex",
        "-interaction=nonstopmode",
        "-draftmode",
        "report-manuscript",
    ]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert result.returncode == 0, result.stdout[-2000:]


def test_png_without_japanese_font_raises(monkeypatch):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    with expect_input_error("No installed font has the characters '糖血'"):
        build_report("血糖").to_files("png")


def test_png_uses_installed_font_for_japanese(monkeypatch, tmp_path):
    """The test font draws its character as a solid square, which no missing glyph is."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for point in (0, 1000), (1000, 1000), (1000, 0):
        pen.lineTo(point)
    pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "square"])
    builder.setupCharacterMap({ord("血"): "square"})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "square": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (1000, 0), "square": (1000, 0)})
    builder.setupHorizontalHeader(ascent=1000, descent=0)
    builder.setupNameTable(
        {"familyName": "Test", "styleName": "Regular", "psName": "Test"}
    )
    builder.setupOS2()
    builder.setupPost()
    builder.save(path := str(tmp_path / "test.ttf"))
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [path])
    png = build_report("血 office").to_files("png")["report-roc.png"]
    is_dark = np.asarray(Image.open(io.BytesIO(png)).convert("L"))[-80:] < 60
    windows = np.lib.stride_tricks.sliding_window_view(is_dark, (25, 25))
    assert windows.all(axis=(2, 3)).any()


def test_record_dpi_replaces_existing_resolution():
    Image.new("RGB", (2, 2)).save(buffer := io.BytesIO(), "png", dpi=(96, 96))
    png = record_dpi(buffer.getvalue())
    assert png.count(b"pHYs") == 1
    assert round(Image.open(io.BytesIO(png)).info["dpi"][0]) == 300


def test_to_files_rejects_unknown_format():
    with pytest.raises(ValueError, match="got 'pdf'"):
        build_report("s").to_files("pdf")


def test_to_files_without_extra_renders_only_text_formats(monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(ModuleNotFoundError, match=re.escape('".[report]"')):
        build_report("s").to_files()
    assert "report-roc.svg" in build_report("s").to_files("svg")


def test_page_export_gives_listed_files_and_self_contained_html(tmp_path):
    name = "<b>血糖</b>"
    (path := tmp_path / "my study.csv").write_text(f"y,{name}\n0,1\n1,2\n", "utf-8")
    options = {"path": str(path), "label": "y", "scores": [name]}
    draft = prepare_export(**options)
    assert set(draft["characters"]) >= set("血糖")
    Image.new("RGB", (2, 2)).save(buffer := io.BytesIO(), "png")
    images = {
        f["name"]: b64encode(buffer.getvalue()).decode() for f in draft["figures"]
    }
    result = finish_export(draft, images)

    listed = [file["name"] for file in result["files"]]
    with ZipFile(io.BytesIO(b64decode(result["archive"]["base64"]))) as archive:
        assert sorted(archive.namelist()) == sorted(listed)
        assert Image.open(archive.open("my-study-roc.png")).info["dpi"][0] >= 300
    soup = BeautifulSoup(result["html"], "html.parser")
    assert soup.td.text == name and name in result["text"]
    assert [image["src"][:15] for image in soup("img")] == ["data:image/png;"] * 2
