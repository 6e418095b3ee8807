"""The beeswarm layout, which offsets markers so that they do not overlap."""

import math

from rocauc.plot.svg._markup import Point


def compute_beeswarm(
    centers: list[Point], min_distance: float, max_offset: float
) -> list[Point]:
    """Offset `centers` vertically so that they are `min_distance` apart.

    The offsets are then scaled down, if needed, to at most `max_offset`.
    """
    offsets: dict[int, float] = {}
    neighbors: list[int] = []
    for index in sorted(range(len(centers)), key=centers.__getitem__):
        x = centers[index][0]
        neighbors = [
            other for other in neighbors if x - centers[other][0] < min_distance
        ]
        occupied = [
            (offsets[other], math.sqrt(min_distance**2 - (x - centers[other][0]) ** 2))
            for other in neighbors
        ]
        candidates = [
            center + sign * half_height
            for center, half_height in occupied
            for sign in (-1, 1)
        ]
        offsets[index] = next(
            offset
            for offset in sorted(
                [0.0, *candidates], key=lambda offset: round(abs(offset), 6)
            )
            if all(
                abs(offset - center) > half_height - 1e-6
                for center, half_height in occupied
            )
        )
        neighbors.append(index)
    largest_offset = max(map(abs, offsets.values()), default=0)
    scale = min(1, max(max_offset, 0) / largest_offset) if largest_offset else 1
    return [(x, y + scale * offsets[index]) for index, (x, y) in enumerate(centers)]
