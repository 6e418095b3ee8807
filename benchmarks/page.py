"""Time Python in the rendered book, served locally. ``make bench`` builds it first."""

import statistics
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from playwright.sync_api import Locator, Page

from rocauc import datasets
from tools.common.browser import launch_chromium
from tools.common.cells import find_exercises
from tools.common.notebooks import BOOK_NOTEBOOKS, read_notebook
from tools.common.paths import ROOT
from tools.common.server import SiteServer

# Timed in the page, from the click until the status line is no longer busy.
TIMED_CLICK_SCRIPT = """(button) => new Promise((resolve) => {
  const status = button.parentElement.nextElementSibling, start = performance.now();
  new MutationObserver(() => {
    if (status.dataset.state !== "busy") resolve((performance.now() - start) / 1000);
  }).observe(status, { childList: true });
  button.click();
})"""


def time_click(scope: Page | Locator, name: str) -> float:
    return float(scope.get_by_role("button", name=name).evaluate(TIMED_CLICK_SCRIPT))


def print_timings(description: str, seconds: list[float]) -> None:
    print(f"| {description} | {statistics.median(seconds):.2f} | {max(seconds):.2f} |")


def time_exercises(new_page: Callable[[], Page], url: str) -> None:
    """Open each chapter with an empty cache, and time its exercises' solutions."""
    first_click_seconds, later_click_seconds = [], []
    for path in BOOK_NOTEBOOKS:
        code_exercises = [
            exercise
            for exercise in find_exercises(read_notebook(path).cells)
            if exercise.kind == "code"
        ]
        with new_page() as page:
            page.goto(f"{url}book/{path.stem}.html#exercises")
            for index, exercise in enumerate(code_exercises[:1] + code_exercises):
                container = page.locator(f'[data-number="{exercise.number}"]')
                container.scroll_into_view_if_needed()
                container.locator(".cm-content").fill(
                    "\n".join(exercise.solution_blocks)
                )
                (later_click_seconds if index else first_click_seconds).append(
                    time_click(container, "Run")
                )
    print_timings("An exercise, first click", first_click_seconds)
    print_timings("An exercise, later clicks", later_click_seconds)


def time_reports(page: Page, url: str, directory: Path) -> None:
    page.goto(f"{url}book/analyse.html")
    page.get_by_role("button", name="Load the example").click()
    page.locator("#result").wait_for()
    for row_count in (1_000, 100_000, 1_000_000):
        y_true, score_a = datasets.two_normals(
            row_count // 10, row_count - row_count // 10, separation=1, rng=row_count
        )
        score_b = score_a + np.random.default_rng(1).normal(size=row_count)
        path = directory / f"{row_count}.csv"
        table = np.c_[y_true, score_a, score_b]
        np.savetxt(path, table, "%d,%.5f,%.5f", header="y,a,b", comments="")
        start_time = time.perf_counter()
        page.locator("#file").set_input_files(path)
        page.get_by_text(f"{row_count:,} rows, 3 columns").wait_for(timeout=0)
        print_timings(
            f"Listing the columns of {row_count:,} rows",
            [time.perf_counter() - start_time],
        )
        page.locator("#label").select_option("y")
        for name in "ab":
            page.locator(f"[name=scores][value={name}]").check()
        seconds = [time_click(page, "Make the report") for _ in range(3)]
        assert page.locator("#result").is_visible()
        print_timings(f"A report on {row_count:,} rows, two scores", seconds)


def main() -> None:
    print("| In the page | Median (s) | Slowest (s) |\n|---|--:|--:|")
    with (
        SiteServer(ROOT / "_build" / "html", 0) as server,
        launch_chromium() as browser,
        tempfile.TemporaryDirectory() as directory,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        time_exercises(browser.new_page, server.url)
        time_reports(browser.new_page(), server.url, Path(directory))
