"""Run axe-core on a page, and move its focus by keyboard."""

import pytest

from tools.common.npm import get_package_directory

MAX_TAB_COUNT = 100
COLOR_RULES = ["color-contrast", "link-in-text-block"]
FIND_VIOLATIONS = """async (options) => {
  // By default axe also fetches the stylesheets again, for a rule that is disabled.
  const defaults = { resultTypes: ["violations"], preload: { assets: ["media"] } };
  const { violations } = await axe.run({ ...defaults, ...options });
  return violations.flatMap(({ id, nodes }) => nodes.map((n) => `${id}: ${n.html}`));
}"""
HAS_VISIBLE_FOCUS = """() => {
  const element = document.activeElement;
  const { outlineStyle, boxShadow } = getComputedStyle(element);
  return element.checkVisibility() && (outlineStyle !== "none" || boxShadow !== "none");
}"""


def assert_no_violations(page):
    """Run the default rules in the light theme, and the colour rules in the dark theme."""
    page.add_script_tag(path=get_package_directory("axe-core") / "axe.min.js")
    page.add_style_tag(content="* { transition: none !important }")
    page.locator("main details").evaluate_all("a => a.forEach(d => d.open = true)")
    violations = {}
    for theme, options in ("dark", {"runOnly": COLOR_RULES}), ("light", {}):
        page.emulate_media(color_scheme=theme)
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        violations[theme] = page.evaluate(FIND_VIOLATIONS, options | {"iframes": False})
    assert violations == {"dark": [], "light": []}, violations


def tab_to_element(page, selector):
    """Press Tab until the focused element matches `selector`."""
    for _ in range(MAX_TAB_COUNT):
        page.keyboard.press("Tab")
        if page.evaluate("s => document.activeElement.matches(s)", selector):
            return page.locator(":focus")
    pytest.fail(f"{MAX_TAB_COUNT} presses of Tab did not reach {selector}")
