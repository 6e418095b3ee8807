"""Every notebook tolerates re-run cells and other random seeds.

nbval runs the notebooks with their own seeds.
"""

import pytest

from tools.checks.rerun import find_rerun_errors
from tools.common.notebooks import BOOK_NOTEBOOKS, read_notebook


@pytest.mark.parametrize("path", BOOK_NOTEBOOKS, ids=lambda path: path.stem)
def test_cells_pass_with_other_seeds_and_give_same_output_when_rerun(path):
    if errors := find_rerun_errors(read_notebook(path).cells, seed_offset=1):
        pytest.fail("\n".join(errors), pytrace=False)
