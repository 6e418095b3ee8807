"""The appendix's tables are exactly what the coverage benchmark last wrote."""

from benchmarks.coverage.experiments import TABLES
from benchmarks.coverage.tables import PAGE_PATH, TABLE_PATTERN, render_page


def test_tables_match_the_stored_results():
    page = PAGE_PATH.read_text("utf-8")
    assert {name for _, name, _ in TABLE_PATTERN.findall(page)} == set(TABLES)
    assert render_page() == page
