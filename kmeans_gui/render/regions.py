"""The exact region of the plane that is nearest to each star."""

import numpy as np

from kmeans_gui.arrays import Floats
from kmeans_gui.render.viewport import Viewport

Polygon = list[tuple[float, float]]
_FIRST_NEIGHBORS = 6


def nearest_regions(stars: Floats, view: Viewport) -> list[Floats]:
    """One polygon for each star, cut to the view. Of stars that coincide, the first has it."""
    # Working around the middle of the view keeps a large offset out of the products.
    middle = np.array((view.left + view.right, view.bottom + view.top)) / 2
    unit = max(view.right - view.left, view.top - view.bottom)
    x, y = (view.right - middle[0]) / unit, (view.top - middle[1]) / unit
    sites = (stars - middle) / unit
    spots: Polygon = sites.tolist()
    gaps = np.abs(sites[:, :1] - sites[:, 0]) + np.abs(sites[:, 1:] - sites[:, 1])
    polygons = [[(-x, -y), (x, -y), (x, y), (-x, y)] for _ in spots]
    for own in np.flatnonzero((gaps == 0).argmax(axis=1) < np.arange(len(spots))).tolist():
        polygons[own] = []
    cut = gaps == 0
    # Near neighbors cut first. Then any star that is nearest to another's corner cuts that too.
    neighbors = gaps.argsort(axis=1)[:, :_FIRST_NEIGHBORS].tolist()
    cuts = [(own, other) for own, others in enumerate(neighbors) for other in others]
    while cuts:
        for own, other in cuts:
            if polygons[own] and not cut[own, other]:
                polygons[own] = _nearer_half(polygons[own], spots[own], spots[other])
            cut[own, other] = True
        owners = np.repeat(np.arange(len(spots)), list(map(len, polygons)))
        corners = np.array([corner for polygon in polygons for corner in polygon])
        nearness = np.einsum("ij,jk->ik", corners, sites.T.copy())
        nearness -= (sites**2).sum(axis=1) / 2
        own_nearness = nearness[np.arange(len(owners)), owners]
        nearness[cut[owners]] = -np.inf
        lost = nearness.max(axis=1) > own_nearness
        cuts = sorted(
            set(zip(owners[lost].tolist(), nearness[lost].argmax(axis=1).tolist(), strict=True))
        )
    return np.split(corners * unit + middle, np.cumsum(list(map(len, polygons)))[:-1])


def _nearer_half(polygon: Polygon, own: tuple[float, float], other: tuple[float, float]) -> Polygon:
    dx, dy = other[0] - own[0], other[1] - own[1]
    border = (dx * (own[0] + other[0]) + dy * (own[1] + other[1])) / 2
    kept = []
    last_x, last_y = polygon[-1]
    last_side = dx * last_x + dy * last_y - border
    for x, y in polygon:
        side = dx * x + dy * y - border
        if (side <= 0) != (last_side <= 0):
            part = last_side / (last_side - side)
            kept.append((last_x + part * (x - last_x), last_y + part * (y - last_y)))
        if side <= 0:
            kept.append((x, y))
        last_x, last_y, last_side = x, y, side
    return kept
