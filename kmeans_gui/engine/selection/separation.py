"""Counts the groups that empty space parts, however small they are beside the others."""

from itertools import combinations

import numpy as np

from kmeans_gui.arrays import Floats, Labels
from kmeans_gui.engine.distances import squared_distances

_LEAST_POINTS = 8
_NEIGHBORS = 4


def groups_apart(rows: Floats, centroids: Floats, labels: Labels) -> int:
    """From a clustering that is finer than the groups: its clusters are joined where they touch."""
    big = np.flatnonzero(np.bincount(labels, minlength=len(centroids)) >= _LEAST_POINTS).tolist()
    members, group = (
        {index: rows[labels == index] for index in big},
        {index: index for index in big},
    )
    gaps = squared_distances(centroids, centroids)
    for a, b in combinations(big, 2):
        near = np.count_nonzero(gaps[a] < gaps[a, b]) <= 2 * _NEIGHBORS
        if (
            near
            and group[a] != group[b]
            and not _has_valley(members[a], members[b], centroids[b] - centroids[a])
        ):
            group = {index: group[a] if old == group[b] else old for index, old in group.items()}
    return len(set(group.values()))


def _has_valley(first: Floats, second: Floats, direction: Floats) -> bool:
    """Whether, along the line through both, far fewer points lie between them than in each."""
    low, high = first @ direction, second @ direction
    start, end = np.median(low), np.median(high)
    if end - start < 2.2 * (low.std() + high.std()):  # in many columns, any cut leaves a valley
        return False
    along, width = np.sort(np.concatenate((low, high))), (end - start) / 4
    middles = np.linspace(start, end, 17)
    counts = along.searchsorted(middles + width / 2, "right") - along.searchsorted(
        middles - width / 2
    )
    valley = int(counts[2:-2].argmin()) + 2
    peak = min(counts[:valley].max(), counts[valley:].max())
    return bool(np.sqrt(peak) - np.sqrt(counts[valley]) > 2.2 and counts[valley] < peak / 4)
