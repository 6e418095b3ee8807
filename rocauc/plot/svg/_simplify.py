"""Polyline simplification by the Douglas-Peucker algorithm."""

import numpy as np

from rocauc.plot.svg._markup import Point

TOLERANCE = 0.2  # pixels


def simplify_path(points: list[Point]) -> list[Point]:
    """Drop points within TOLERANCE of the simplified path.

    Each iteration splits every segment at the point farthest from its chord.
    """
    if len(points) <= 4:
        return points
    z = np.array([complex(*point) for point in points])
    kept_indices = np.array([0, len(z) - 1])
    while True:
        segment = np.arange(len(kept_indices) - 1).repeat(np.diff(kept_indices))
        offsets, chords = (
            z[:-1] - z[kept_indices][segment],
            np.diff(z[kept_indices])[segment],
        )
        projections = np.divide(
            offsets, chords, out=np.zeros_like(chords), where=chords != 0
        )
        # Rounded, so that equally distant points are chosen alike on every machine.
        distances = np.abs(offsets - projections.real.clip(0, 1) * chords).round(6)
        max_distances = np.maximum.reduceat(distances, kept_indices[:-1])[segment]
        (split_indices,) = (
            (distances == max_distances) & (distances > TOLERANCE)
        ).nonzero()
        if not len(split_indices):
            return [points[i] for i in kept_indices]
        kept_indices = np.sort(
            np.append(
                kept_indices,
                split_indices[np.diff(segment[split_indices], prepend=-1) > 0],
            )
        )
