"""Gives a pinned run the colors of the clusters that it shares with the current one."""

from kmeans_gui.engine.distances import squared_distances
from kmeans_gui.model.timeline import TimelineEntry


def matched_colors(pinned: TimelineEntry, current: TimelineEntry) -> list[int]:
    """For each of the 256 colors, the one that replaces it in the pinned run."""
    from scipy.optimize import linear_sum_assignment

    pairs = linear_sum_assignment(squared_distances(current.step.centroids, pinned.step.centroids))
    matches = {pinned.colors[old]: current.colors[new] for old, new in zip(*pairs, strict=True)}
    spare = iter(sorted(set(range(256)) - set(matches.values()), key=current.colors.__contains__))
    return [matches[color] if color in matches else next(spare) for color in range(256)]
