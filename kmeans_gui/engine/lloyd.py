"""K-means itself: each point takes its nearest star, and each star moves to its points' mean."""

from dataclasses import dataclass

import numpy as np

from kmeans_gui.arrays import Floats, Ints, Labels, sum_by
from kmeans_gui.engine.bounds import BoundedClusters
from kmeans_gui.engine.dense import DenseClusters, ExactTotals, fits_dense
from kmeans_gui.engine.distances import to_own_star
from kmeans_gui.engine.empty import rehome_empty
from kmeans_gui.engine.loop import Method
from kmeans_gui.engine.memory import LabelMemory
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import Grouping, Stars
from kmeans_gui.engine.tally import Tally


class Lloyd(Method):
    def __init__(self, points: Points) -> None:
        super().__init__(points)
        self._memory = LabelMemory(lambda stars: points.nearest(stars.centroids))
        self._clusters: DenseClusters | BoundedClusters | None = None

    def assign(self, stars: Stars) -> Grouping:
        points = self.points
        if self._clusters is None:
            small = fits_dense(points, len(stars.centroids))
            self._clusters = DenseClusters(points) if small else BoundedClusters(points)
        switched = self._clusters.follow(points.scale(stars.centroids))
        self._memory.keep(stars, self._clusters.labels)
        return _Clusters(switched, points, self._clusters.totals, stars, self._memory)

    def update(self, stars: Stars) -> Stars:
        assert self._clusters is not None
        means, sizes = self._clusters.totals.means(), self._clusters.totals.sizes
        if np.count_nonzero(sizes) == len(sizes):
            return Stars(self.points.unscale(means))
        distances = to_own_star(self.points.scaled, means, self._memory.labels(stars))
        return rehome_empty(self.points, stars, self.points.unscale(means), sizes, distances)


@dataclass(eq=False)
class _Clusters(Grouping):
    switched: int | None
    points: Points
    totals: Tally | ExactTotals
    assigned_to: Stars
    memory: LabelMemory

    def labels(self) -> Labels:
        return self.memory.labels(self.assigned_to)

    def sizes(self) -> Ints:
        return self.totals.sizes.astype(np.intp)

    def costs(self, stars: Stars) -> Floats:
        points, centroids = self.points, self.points.scale(stars.centroids)
        if isinstance(self.totals, Tally):
            costs = self.totals.costs(centroids)
        else:
            labels = self.labels()
            costs = sum_by(labels, to_own_star(points.scaled, centroids, labels), len(centroids))
        return points.unscale(points.unscale(costs))
