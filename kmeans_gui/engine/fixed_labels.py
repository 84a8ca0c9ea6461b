"""Labels that were given, not found: a run may start from them with an update."""

import numpy as np

from kmeans_gui.arrays import Floats, Ints, Labels, frozen
from kmeans_gui.engine.fast.cluster_sums import count_all
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import Assignment, Centroids


class FixedLabels(Assignment):
    switched = None

    def __init__(self, points: Points, labels: Labels, k: int) -> None:
        self._points, self._labels = points, frozen(labels)
        self._tally = count_all(points.scaled, labels, k)

    def means(self) -> Centroids:
        return Centroids(self._points.unscale(self._tally.means()))

    def labels(self) -> Labels:
        return self._labels

    def sizes(self) -> Ints:
        return self._tally.sizes.astype(np.intp)

    def costs(self, stars: Centroids) -> Floats:
        points = self._points
        return points.unscale(points.unscale(self._tally.costs(points.scale(stars.centroids))))
