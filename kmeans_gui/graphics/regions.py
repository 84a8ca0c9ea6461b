"""The exact region of the plane that is nearest to each centroid."""

from itertools import accumulate, pairwise

import numpy as np

from kmeans_gui.arrays import Floats
from kmeans_gui.graphics.viewport import Viewport

Polygon = list[tuple[float, float]]
_FIRST_NEIGHBORS = 8


def nearest_regions(centroids: Floats, view: Viewport) -> list[Floats]:
    """One polygon for each centroid, cut to the view. Of two that coincide, the first has it."""
    # Working around the middle of the view keeps a large offset out of the products.
    middle = np.array((view.left + view.right, view.bottom + view.top)) / 2
    unit = max(view.right - view.left, view.top - view.bottom)
    x, y = (view.right - middle[0]) / unit, (view.top - middle[1]) / unit
    sites = (centroids - middle) / unit
    spots: Polygon = sites.tolist()
    gaps = np.abs(sites[:, :1] - sites[:, 0]) + np.abs(sites[:, 1:] - sites[:, 1])
    polygons = [[(-x, -y), (x, -y), (x, y), (-x, y)] for _ in spots]
    for own in np.flatnonzero((gaps == 0).argmax(axis=1) < np.arange(len(spots))).tolist():
        polygons[own] = []
    cut = gaps == 0
    # Near neighbors cut first. Then any centroid that is nearest to another's corner cuts that too.
    neighbors = gaps.argsort(axis=1)[:, :_FIRST_NEIGHBORS].tolist()
    cuts = [(own, other) for own, others in enumerate(neighbors) for other in others]
    while cuts:
        for own, other in cuts:
            if polygons[own] and spots[own] != spots[other]:
                polygons[own] = _nearer_half(polygons[own], spots[own], spots[other])
        if len(spots) <= _FIRST_NEIGHBORS:
            break
        cut[tuple(np.transpose(cuts))] = True
        changed = sorted({own for own, _ in cuts})
        owners = np.repeat(changed, [len(polygons[own]) for own in changed])
        corners = np.reshape([corner for own in changed for corner in polygons[own]], (-1, 2))
        nearness = np.einsum("ij,jk->ik", corners, sites.T.copy())
        nearness -= (sites**2).sum(axis=1) / 2
        own_nearness = nearness[np.arange(len(owners)), owners]
        np.putmask(nearness, cut[owners], -np.inf)
        lost = nearness.max(axis=1) > own_nearness
        cuts = sorted(
            set(zip(owners[lost].tolist(), nearness[lost].argmax(axis=1).tolist(), strict=True))
        )
    corners = np.array([corner for polygon in polygons for corner in polygon]) * unit + middle
    return [corners[a:b] for a, b in pairwise(accumulate(map(len, polygons), initial=0))]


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


def manhattan_regions(centroids: Floats, view: Viewport) -> list[Floats]:
    """Traced along each row of pixels, where a centroid's region is one stretch."""
    heights = np.linspace(view.bottom, view.top, int(view.height) + 2)
    order = np.argsort(centroids[:, 0], kind="stable")
    x, width = centroids[order, :1] - view.left, view.right - view.left
    # A tie can cover a whole area. A hair's breadth gives it to the lowest index.
    rise = np.abs(heights - centroids[order, 1:]) + order[:, None] * 1e-10 * width
    nobody = np.full((1, len(heights)), np.inf)

    def rivals(rise: Floats) -> tuple[Floats, Floats]:
        from_left = np.vstack((nobody, np.minimum.accumulate(rise - x)[:-1]))
        return from_left, np.vstack((np.minimum.accumulate((rise + x)[::-1])[::-1][1:], nobody))

    from_left, from_right = rivals(rise)
    holds = (rise - x < from_left) & (rise + x < from_right)
    from_left, from_right = rivals(np.where(holds, rise, np.inf))
    lefts = ((x + rise - from_left) / 2).clip(0, width)
    rights = ((x - rise + from_right) / 2).clip(0, width)
    regions, half_row = [], (heights[1] - heights[0]) / 2
    for cluster in order.argsort():
        y = heights[holds[cluster]]
        y[:1], y[-1:] = y[:1] - half_row, y[-1:] + half_row
        sides = [
            np.column_stack((side[cluster, holds[cluster]] + view.left, y))
            for side in (rights, lefts)
        ]
        right, left = (_corners(side, width) for side in sides)
        regions.append(np.vstack((right, left[::-1])))
    return regions


def _corners(side: Floats, width: float) -> Floats:
    bends = np.ones(len(side), np.bool_)
    bends[1:-1] = np.abs(np.diff(side[:, 0], 2)) > 1e-7 * width
    return side[bends]
