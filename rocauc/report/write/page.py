"""The report as one self-contained HTML page."""

from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, StrictUndefined, Template

from rocauc import __version__
from rocauc._text import escape_control_characters
from rocauc.plot import svg
from rocauc.report._errors import OptionNames
from rocauc.report._formatting import format_total
from rocauc.report.analysis.references import find_references
from rocauc.report.analysis.results import AnalysisResult
from rocauc.report.write import extra_tables, messages, tables
from rocauc.report.write.panels import LegendItem, build_downsampled_rocs, build_panels
from rocauc.report.write.slider import (
    MAX_DISTINCT_SCORES,
    MIN_CASES_PER_STEP,
    build_slider,
)
from rocauc.report.write.verdict import describe_verdict


@cache
def _load_template() -> Template:
    """Compile the template once, with its stylesheet and script as globals."""
    template, stylesheet, script = (
        (files(__package__) / name).read_text(encoding="utf-8")
        for name in ("page.html", "page.css", "slider.js")
    )
    environment = Environment(
        autoescape=True,
        finalize=_escape_output,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.from_string(
        template, globals={"stylesheet": stylesheet, "script": script}
    )


def render_page(
    analysis: AnalysisResult, option_names: OptionNames, all_thresholds: bool
) -> str:
    rocs = build_downsampled_rocs(analysis)
    dataset = analysis.dataset
    if dataset.group_codes is not None:  # no count depends on them
        dataset = replace(dataset, group_codes=None)
    warnings, remarks = messages.partition_notes(analysis, option_names)
    return _load_template().render(
        analysis=analysis,
        dataset=analysis.dataset,
        verdict=describe_verdict(analysis),
        warnings=warnings,
        remarks=remarks,
        panels={panel.name: panel for panel in build_panels(analysis, rocs)},
        sliders=[
            build_slider(dataset, score, roc, all_thresholds)
            for score, roc in zip(analysis.scores, rocs)
        ],
        probability_tables=extra_tables.build_probability_tables(analysis),
        gains_tables=extra_tables.build_gains_tables(analysis),
        references=find_references(analysis.methods),
        max_distinct_scores=f"{MAX_DISTINCT_SCORES:,}",
        min_cases_per_step=MIN_CASES_PER_STEP,
        all_thresholds=all_thresholds,
        version=__version__,
        encode_image=_encode_image,
        encode_line_sample=_encode_line_sample,
        format_plot_area=_format_plot_area,
        format_total=format_total,
        messages=messages,
        tables=tables,
    )


def _escape_output(value: Any) -> Any:
    """Escape control characters, except in what the template marks as safe."""
    return escape_control_characters(value) if type(value) is str else value


def _encode_image(panel: svg.Panel) -> str:
    return _encode_svg(svg.Figure(panel).to_svg())


def _encode_line_sample(item: LegendItem) -> str:
    dashes = svg.DASHES[item.dash] or "none"
    return _encode_svg(
        "<svg xmlns='http://www.w3.org/2000/svg' width='36' height='10'>"
        f"<path d='M2 5H36' stroke='{item.color}' stroke-width='2.5' "
        f"stroke-linecap='round' stroke-dasharray='{dashes}'/></svg>"
    )


def _encode_svg(document: str) -> str:
    """Return a data URL. Unlike inline SVG, an image is never pasted as its tick labels."""
    return "data:image/svg+xml," + quote(document, safe=" '=/:,()")


def _format_plot_area(panel: svg.Panel) -> str:
    """Return the CSS that places an element over the plotting area of the panel's image."""
    names = "left", "top", "width", "height"
    return " ".join(
        f"{name}: {fraction:.3%};" for name, fraction in zip(names, panel.plot_area)
    )
