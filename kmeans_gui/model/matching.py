"""Gives a pinned run the colors of the clusters that it shares with the current one."""

import numpy as np

from kmeans_gui.engine.distances import squared_distances
from kmeans_gui.model.timeline import TimelineEntry


def matched_colors(pinned: TimelineEntry, current: TimelineEntry) -> list[int]:
    """For each of the 256 colors, the one that replaces it in the pinned run."""
    from scipy.optimize import linear_sum_assignment

    old, new = pinned.step, current.step
    if len(old.centroids) and len(new.centroids):
        unlike = squared_distances(new.centroids, old.centroids)
    else:  # by the points that they share
        unlike = np.zeros((min(old.k, 256), min(new.k, 256)))
        if old.assignment and new.assignment:
            pairs = np.array([old.assignment.labels(), new.assignment.labels()], np.intp)
            np.subtract.at(unlike, tuple(pairs[:, ((pairs >= 0) & (pairs < 256)).all(axis=0)]), 1)
    matches = {
        pinned.colors[a]: current.colors[b]
        for a, b in zip(*linear_sum_assignment(unlike), strict=True)
    }
    spare = iter(sorted(set(range(256)) - set(matches.values()), key=current.colors.__contains__))
    return [matches[color] if color in matches else next(spare) for color in range(256)]
