from rocauc import datasets
from rocauc.figures import widgets
from rocauc.plot import svg


def test_waffle_assigns_each_case_a_distinct_cell():
    groups = [("sick", 13, svg.POSITIVE, False), ("well", 87, svg.NEGATIVE, True)]
    panel = widgets.waffle("A", groups, column_count=10)
    positives, negatives = (panel.points(name) @ [1, 10] for name in ("sick", "well"))
    assert (positives.tolist(), negatives.tolist()) == ([*range(13)], [*range(13, 100)])


def test_pair_grid_separates_wins_ties_and_losses():
    y, scores = datasets.eight_cases()
    panel = widgets.pair_grid("A", scores[y == 1], scores[y == 0])
    assert [len(panel.points(name)) for name in ("wins", "ties", "losses")] == [8, 1, 6]
