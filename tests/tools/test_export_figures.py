"""`make figures` exports every figure of the book."""

import re

from tools.common.cells import is_figure
from tools.common.notebooks import BOOK_NOTEBOOKS, read_notebook
from tools.export_figures import export_figures


def test_export_figures_writes_every_figure(tmp_path):
    figure_numbers = {
        re.search(r"\w+-\d+(?=[ab]?$)", path.stem)[0]
        for path in export_figures(tmp_path)
    }
    cells = [cell for path in BOOK_NOTEBOOKS for cell in read_notebook(path).cells]
    assert len(figure_numbers) == sum(map(is_figure, cells))
