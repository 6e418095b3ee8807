from rocauc import datasets
from rocauc.figures import sorted_arrays as figures

TEN_CASES = datasets.ten_cases()


def test_sorted_arrays_show_insertion_indices(get_texts):
    (panel,) = figures.draw_sorted_arrays(*TEN_CASES, threshold=0.5).panels
    assert " ".join(get_texts(panel)[:7]) == "0.30 0.55 0.71 0.86 0.95 Positives TP = 4"
    assert get_texts(panel)[-1] == "FP = 2"
    assert [mark.xy[0, 0] for mark in panel.find("threshold")] == [0.5, 2.5]
