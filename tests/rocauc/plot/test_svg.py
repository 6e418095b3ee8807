"""The drawing API, tested by parsing the SVG that it writes."""

import re
import subprocess
import sys
from itertools import combinations
from urllib.parse import unquote
from xml.etree import ElementTree

import numpy as np
import pytest
from pytest import approx

from rocauc import ROC, datasets
from rocauc.plot import svg
from rocauc.plot.svg import GREEN, Axis, Control, Figure, Panel, Slider


def find_elements(panel, tag):
    return list(
        ElementTree.fromstring(Figure(panel).to_svg()).iterfind(f".//{{*}}{tag}")
    )


def get_green_pixels(panel):
    """Return the pixel coordinates of the green path's points."""
    (path,) = (p for p in find_elements(panel, "path") if p.get("stroke") == GREEN)
    numbers = re.findall(r"-?[\d.]+", path.get("d").replace("h0", ""))
    return np.array(numbers, float).reshape(-1, 2)


def get_tick_labels(axis, width=320):
    return [
        text.text for text in find_elements(Panel("A", axis, size=(width, 99)), "text")
    ]


@pytest.mark.slow
def test_svg_figures_do_not_import_matplotlib():
    code = (
        "import sys; sys.modules['matplotlib'] = None\n"
        "from rocauc import ROC, plot\nfrom rocauc.figures import welcome as figures\n"
        "plot.threshold_explorer(ROC([0, 1], [0, 1])).to_html()"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("axis", "width", "expected"),
    [
        (Axis(0, 1), 320, "0 0.2 0.4 0.6 0.8 1"),
        (Axis(0, 1), 160, "0 0.5 1"),
        (Axis(0.33, -0.12), 320, "−0.1 0 0.1 0.2 0.3"),
        (Axis(0, 12_000), 320, "0 5,000 10,000"),
        (Axis(0, 3e-9), 320, "0 1e−9 2e−9 3e−9"),
        (Axis(0.001, 1, log=True, percent=True), 320, "0.1% 1% 10% 100%"),
        (Axis(1, 20, log=True), 320, "1 2 5 10 20"),
        (Axis(0, 2, ticks={0: "low", 2: "high", 3: "beyond"}), 320, "low high"),
    ],
)
def test_axis_ticks_are_round_and_fit_width(axis, width, expected):
    assert get_tick_labels(axis, width) == expected.split()


def test_dots_align_with_tick_labels():
    panel = Panel("A", Axis(1, 1000, log=True), Axis(-8, 0))
    panel.dots(100, -2, GREEN)
    ticks = {text.text: text for text in find_elements(panel, "text")}
    expected = float(ticks["100"].get("x")), float(ticks["−2"].get("y")) - 4.5
    assert get_green_pixels(panel)[0] == approx(expected, abs=0.2)
    assert float(ticks["0"].get("y")) < expected[1], "y must increase upwards"


def test_line_breaks_at_nan_and_is_clipped_to_axes():
    panel = Panel("A")
    panel.line([0, 0.2, np.nan, 0.6, np.inf], 0.5, GREEN)
    (clipped,) = find_elements(panel, "svg")[1:]
    assert re.fullmatch(r"(M[\d. ]+){2}", clipped[0].get("d"))


def test_line_simplification_preserves_shape():
    x = np.linspace(0, 1, 5000)
    panel = Panel("A", size=(224, 224))  # 200 pixels, inside margins of 12
    panel.line(x, np.abs(np.sin(9 * x)), GREEN)
    pixel_x, pixel_y = get_green_pixels(panel).T
    assert len(pixel_x) < 150
    actual = (212 - np.interp(12 + 200 * x, pixel_x, pixel_y)) / 200
    assert actual == approx(np.abs(np.sin(9 * x)), abs=0.015)


def test_dots_beeswarm_separates_markers_and_preserves_x():
    scores = np.random.default_rng(0).normal(0.5, 0.1, 40)
    panel = Panel("A", size=(224, 224))
    panel.dots(scores, 0.5, GREEN, radius=4, swarm_height=1)
    centers = get_green_pixels(panel)
    assert centers[:, 0] == approx(12 + 200 * scores, abs=0.06)
    assert min(np.hypot(*(a - b)) for a, b in combinations(centers, 2)) > 8


def test_bars_steps_arrow_and_label_store_data_coordinates():
    panel = Panel("A")
    panel.bars([1, 2], [3, 4], width=0.5, name="bars")
    panel.label(panel.steps([0, 1, 3], [5, 6], name="steps"), "here", at=2)
    panel.arrow((0, 1), (2, 3), name="arrow")
    assert panel.points("bars")[4:].tolist() == [
        [1.75, 0],
        [1.75, 4],
        [2.25, 4],
        [2.25, 0],
    ]
    assert panel.points("steps").tolist() == [[0, 5], [1, 5], [1, 6], [3, 6]]
    assert panel.points("arrow").tolist() == [[0, 1], [2, 3]]
    assert panel.texts == [("here", (2, 6))]


def test_draw_precision_recall_area_equals_ap():
    roc = ROC(*datasets.ct_ratings())
    x, y = svg.draw_precision_recall(Panel("A"), roc).xy.T
    assert np.trapezoid(y, x) == approx(roc.average_precision)


def test_combine_svgs_of_html_images_equals_to_svg():
    figure = Figure(*(svg.roc_square(alt) for alt in ("100% & more", "B", "C")))
    urls = re.findall(r'src="data:image/svg\+xml,([^"]+)"', figure.to_html())
    assert svg.combine_svgs([*map(unquote, urls)], figure.alt) == figure.to_svg()
    assert ElementTree.fromstring(figure.to_svg()).get("viewBox") == "0 0 640 600"


def draw_numbered_frame(a, b=0, *, handle=None):
    panel = Panel("A")
    panel.dots(np.linspace(0, 1, 999), 0.5)
    if handle is not None:
        panel.handle(0, 0, control=handle)
    return Figure(panel, readout=f"{a:g} and {b}")


def test_slider_indexes_frames_by_value_and_deduplicates_marks():
    tenths = Control("a", np.linspace(0, 1, 11), start=0.3)
    slider = Slider(draw_numbered_frame, tenths, Control("b", "xyz", start="z"))
    assert repr(slider) == "<Slider: 0.3 and z>"
    assert slider.at(0.7, "y").readout == "0.7 and y"
    assert len(slider.to_html()) < 1.2 * len(slider.frames[0].to_html())


@pytest.mark.parametrize(
    ("invalid_call", "message"),
    [
        (lambda: Panel(" "), "`alt` must describe"),
        (lambda: Axis(1, 1), "finite and distinct; got 1.0 and 1.0"),
        (lambda: Axis(0, 1, log=True), "positive if log=True"),
        (lambda: Panel("A").text(0, 0, "x", side="top"), "`side` must combine"),
        (lambda: Panel("A").rule(), "exactly one of `x` and `y`"),
        (lambda: Control("a", [1, 2], start=3), "3 is not in `values`"),
        (
            lambda: Slider(lambda a: Figure(Panel("A")), Control("a", [1])),
            "no `readout`",
        ),
        (
            lambda: Slider(
                lambda a: draw_numbered_frame(a, handle=1), Control("a", [1])
            ),
            r"index below 1; got \[1\]",
        ),
        (
            lambda: Slider(
                lambda h: draw_numbered_frame(0, handle=h), Control("h", [0, None])
            ),
            "same",
        ),
    ],
)
def test_invalid_arguments_raise_value_error(invalid_call, message):
    with pytest.raises(ValueError, match=message):
        invalid_call()
