"""The upper convex hull of a ROC curve."""

import numpy as np

from rocauc._core.rounding import RELATIVE_TOLERANCE
from rocauc._core.threshold_counts import ThresholdCounts


def compute_convex_hull(counts: ThresholdCounts) -> ThresholdCounts:
    """Return the hull's vertices, by Quickhull.

    The point farthest above a chord is a vertex, and splits the chord in two.
    """
    last_index = len(counts.tp) - 1
    vertices, chords = [0, last_index], [(0, last_index)]
    fp, tp = counts.fp, counts.tp
    tolerance: float = 0  # an integer, so that integer products compare exactly
    if not counts.has_exact_products:  # products of rates cannot overflow
        fp, tp, tolerance = counts.fpr, counts.tpr, RELATIVE_TOLERANCE
    while chords:
        start, stop = chords.pop()
        x = fp[start : stop + 1] - fp[start]
        y = tp[start : stop + 1] - tp[start]
        cross_products = y * x[-1] - x * y[-1]
        # Rounding error lifts collinear points above a chord, or above one another.
        margin = tolerance * (tp[stop] * x[-1] + fp[stop] * y[-1])
        if (max_product := cross_products.max()) > margin:
            vertex = start + int(np.argmax(cross_products >= max_product - margin))
            vertices.append(vertex)
            chords += [(start, vertex), (vertex, stop)]
    return counts.take(np.sort(vertices))
