"""Counts the groups that empty space parts, however small they are beside the others."""

from itertools import combinations

import numpy as np

from kmeans_gui.arrays import Floats, Labels
from kmeans_gui.engine.distances import squared_distances

_LEAST_POINTS = 8
_NEIGHBORS = 8


def groups_apart(rows: Floats, centroids: Floats, labels: Labels) -> int:
    """From a clustering that is finer than the groups: its clusters are joined where they touch."""
    members = {index: rows[labels == index] for index in np.unique(labels).tolist()}
    group, gaps = np.arange(len(centroids)), squared_distances(centroids, centroids)
    for a, b in combinations(members, 2):
        near = np.count_nonzero(gaps[a] < gaps[a, b]) <= _NEIGHBORS
        if near and not _apart(members[a], members[b], centroids[b] - centroids[a]):
            group[group == group[b]] = group[a]
    return int(np.count_nonzero(np.bincount(group[labels]) >= _LEAST_POINTS))


def _apart(first: Floats, second: Floats, direction: Floats) -> bool:
    """Whether, along the line through both, far fewer points lie between them than in each."""
    low, high = first @ direction, second @ direction
    start, end = np.median(low), np.median(high)
    luck = 1 + len(direction) / (len(low) + len(high))  # in many columns any cut leaves a valley
    if end - start < 2.4 * luck * (low.std() + high.std()):
        return False
    if min(len(low), len(high)) < _LEAST_POINTS:  # a few strays must not bridge two groups
        return True
    along, width = np.sort(np.concatenate((low, high))), (end - start) / 4
    middles = np.linspace(start, end, 17)
    counts = along.searchsorted(middles + width / 2, "right") - along.searchsorted(
        middles - width / 2
    )
    valley = int(counts[2:-2].argmin()) + 2
    peak = min(counts[:valley].max(), counts[valley:].max())
    return bool(np.sqrt(peak) - np.sqrt(counts[valley]) > 2.2 and counts[valley] < peak / 4)
