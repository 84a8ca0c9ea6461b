"""What becomes of a centroid that has no points."""

import numpy as np

from kmeans_gui.arrays import Floats, Ints
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import Centroids


def relocate_empty(
    points: Points, before: Centroids, centroids: Floats, sizes: Floats | Ints, distances: Floats
) -> Centroids:
    """They jump to the distinct points that are farthest from their own, while any is left."""
    empty = np.flatnonzero(sizes == 0)
    centroids[empty] = before.positions[empty]
    # Sort only the far end, unless duplicates use that up.
    near_end = max(points.n - 16 * len(empty), 0)
    for cutoff in (np.partition(distances, near_end)[near_end], 0.0):
        far = np.flatnonzero((distances >= cutoff) & (distances > 0))
        homes = points.first_distinct(far[np.argsort(-distances[far], kind="stable")], len(empty))
        if len(homes) == len(empty):
            break
    jumped = empty[: len(homes)]
    centroids[jumped] = points.values[homes]
    return Centroids(centroids, tuple(jumped.tolist()))
