"""The colours of the light theme and the dark theme.

The SVG holds literal light-theme colours, so that any viewer can open it. On a page,
CSS replaces each with a variable that follows the theme.
"""

from rocauc.plot._style import (
    BROWN,
    FOREGROUND,
    GREEN,
    GREY,
    NEGATIVE,
    OLIVE,
    ORANGE,
    PINK,
    POSITIVE,
    PURPLE,
    TEAL,
)

BACKGROUND = "#ffffff"
GRID = "#e2e5e9"


THEME_COLORS = {
    "positive": (POSITIVE, "#ff8570"),
    "negative": (NEGATIVE, "#66b2f5"),
    "foreground": (FOREGROUND, "#e8eaed"),
    "grey": (GREY, "#a0a7b0"),
    "green": (GREEN, "#3fcf9e"),
    "orange": (ORANGE, "#f2b347"),
    "purple": (PURPLE, "#c39ff0"),
    "pink": (PINK, "#f08fd0"),
    "teal": (TEAL, "#5fd0e6"),
    "brown": (BROWN, "#d6a572"),
    "olive": (OLIVE, "#c3d14a"),
    "grid": (GRID, "#343a42"),
    "background": (BACKGROUND, "var(--pst-color-background,#111)"),
}
DARK_THEME_SELECTOR = ":is([data-theme=dark],[data-jp-theme-light=false],.vscode-dark)"


def build_theme_css() -> str:
    light, dark = (
        ";".join(f"--{name}:{pair[i]}" for name, pair in THEME_COLORS.items())
        for i in (0, 1)
    )
    overrides = "".join(
        f'.rocauc-figure [{attribute}="{color}"]{{{attribute}:var(--{name})}}'
        for name, (color, _) in THEME_COLORS.items()
        for attribute in ("fill", "stroke")
    )
    return (
        f".rocauc-figure{{{light}}}"
        f"@media screen{{{DARK_THEME_SELECTOR} .rocauc-figure{{{dark}}}}}{overrides}"
    )
