"""Render a slide's Markdown: computed values, mathematics, code, votes and images."""

import re
from html import escape
from pathlib import Path
from typing import Any

from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from tools.course.markdown import MarkdownParser, embed_images
from tools.course.slides.chapters import DeckNamespace

FIELD_PATTERN = re.compile(r"\{\{ (.+?) \}\}")
FORMAT_SPEC_PATTERN = re.compile(r"(?<=.):([+,.\d]*[a-z%]?)$")
MATH_PATTERN = re.compile(r"\$+.+?\$+")
OPTION_PATTERN = re.compile(r"<li>\[([ xX]?)\] ")


def render_markdown(text: str) -> str:
    def render_option(match: re.Match[str]) -> str:
        return f'<li class="option{" correct" * (match[1].lower() == "x")}">'

    return OPTION_PATTERN.sub(render_option, _PARSER.render(text))


def interpolate_line(line: str, namespace: DeckNamespace, directory: Path) -> str:
    """Evaluate the ``{{ }}`` fields of `line`, and embed its images from `directory`."""
    if "{{" in MATH_PATTERN.sub("", FIELD_PATTERN.sub("", line)):
        raise ValueError(
            "Write a computed value as {{ roc.auc:.2f }}, with the spaces."
        )
    line = FIELD_PATTERN.sub(lambda match: _format_field(match[1], namespace), line)
    return embed_images(line, directory)


def _format_field(field: str, namespace: DeckNamespace) -> str:
    """Format `field` as an f-string does, but with a minus sign and ",.6g" for floats."""
    match = FORMAT_SPEC_PATTERN.search(field)
    expression, format_spec = (
        (field[: match.start()], match[1]) if match else (field, "")
    )
    value = namespace.evaluate(expression)
    text = format(value, format_spec or (",.6g" if isinstance(value, float) else ""))
    return re.sub(r"(?<![\w)])-(?=\d)", "−", text)


def _render_math(tex: str, options: dict[str, Any]) -> str:
    # TeX would put a space in a computed 1,000, and read 5% as the start of a comment.
    tex = re.sub(r"(?<=\d),(?=\d{3})", "{,}", tex)
    tex = escape(re.sub(r"(?<=\d)%", r"\\%", tex))
    return rf"\[{tex}\]" if options["display_mode"] else rf"\({tex}\)"


def _highlight_code(code: str, language: str, _: str) -> str:
    formatter = HtmlFormatter(nowrap=True)
    return highlight(code, PythonLexer(), formatter) if language == "python" else ""


_PARSER = (
    MarkdownParser(html=False, highlight=_highlight_code, typographer=True)
    .enable("smartquotes")
    .use(
        dollarmath_plugin, allow_space=False, allow_digits=False, renderer=_render_math
    )
    .use(attrs_plugin, spans=True, allowed=["class"])
)
