"""A few thousand weighted points that stand for very many, for a search to work on."""

import math

import numpy as np
from numpy.random import RandomState

from kmeans_gui.arrays import Floats, blocks
from kmeans_gui.engine.hard_assignment import point_costs
from kmeans_gui.engine.loop import IterativeMethod
from kmeans_gui.engine.metrics import EUCLIDEAN
from kmeans_gui.engine.points import Points

LEAST_SUMMARIZED = 40_000  # fewer points are searched as they are
_MOST_GRID_COLUMNS = 3
_MOST_CELLS = 1 << 23


def summarized(method: IterativeMethod, k: int, fineness: int = 1) -> IterativeMethod:
    """The method on a summary that is fine enough for K clusters; or itself, on small data."""
    points, size = method.points, fineness << max(11, (64 * k).bit_length())
    size *= 1 if points.d < 3 else 2
    if points.n < max(LEAST_SUMMARIZED, 6 * size) or points.weights is not None:
        return method
    if not method.takes_weights:
        return method.on(points.memo(("sample", size), lambda: _uniform_sample(points, 4 * size)))
    return method.on(
        points.memo(
            ("summary", size), lambda: _grid(points, size) or _importance_sample(points, 2 * size)
        )
    )


def _uniform_sample(points: Points, size: int) -> Points:
    return Points(points.values[RandomState(0).randint(points.n, size=size)])


def _grid(points: Points, size: int) -> Points | None:
    """The mean and count of each cell of a grid. However few and far, points keep a cell."""
    if points.d > _MOST_GRID_COLUMNS:
        return None
    sample = points.scaled[RandomState(0).randint(points.n, size=4 * size)]
    low, high = points.scale(points.box)
    side = float(np.ptp(sample, axis=0).max()) / size ** (1 / points.d) or 1.0
    for _ in range(4):  # toward cells of which the sample fills about `size`
        keys = np.floor((sample - low) / side) @ (1, math.pi * 1e4, math.e * 1e8)[: points.d]
        side *= min(len(np.unique(keys)) / size, 4) ** (0.8 / points.d)
    shape = np.floor((high - low) / side) + 1
    if shape.prod() > _MOST_CELLS:
        return None
    cells, strides = np.empty(points.n, np.intp), np.cumprod([1, *shape[:-1]])
    for block in blocks(points.n, 4):
        places = np.floor(np.subtract(points.scaled[block].T, low[:, None], order="C") / side)
        cells[block] = strides @ places
    counts = np.bincount(cells)
    filled = np.flatnonzero(counts)
    if len(filled) > 8 * size:
        return None
    weights = counts[filled].astype(np.float64)
    sums: Floats = np.column_stack(
        [np.bincount(cells, column)[filled] for column in points.values.T]
    )
    return Points(sums / weights[:, None], weights=weights)


def _importance_sample(points: Points, size: int) -> Points:
    """Points far from a rough clustering are likelier to be drawn, and then weigh less."""
    random = RandomState(0)
    rough = points.values[random.randint(points.n, size=12)]
    costs = point_costs(points, EUCLIDEAN, rough, points.nearest(rough))
    # Whole numbers, since empty clusters are told by a weight of exactly 0.
    weights = np.ceil(points.n / size / (0.5 + 0.5 * costs / (costs.mean() or 1)))
    drawn = np.flatnonzero(random.random_sample(points.n) * weights < 1)
    return Points(points.values[drawn], weights=weights[drawn])
