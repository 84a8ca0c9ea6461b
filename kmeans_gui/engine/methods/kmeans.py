"""K-means itself: each point takes its nearest centroid, and each centroid moves to its points' mean."""

from functools import partial

import numpy as np

from kmeans_gui.arrays import Floats, sum_by
from kmeans_gui.engine.distances import to_own_centroid
from kmeans_gui.engine.empty import relocate_empty
from kmeans_gui.engine.fast.bounds import BoundedClusters
from kmeans_gui.engine.fast.cluster_sums import ClusterSums
from kmeans_gui.engine.fast.dense import DenseClusters, ExactTotals, fits_dense
from kmeans_gui.engine.method import Assigned, Method, Words
from kmeans_gui.engine.step import Assignment, Centroids


class KMeansMethod(Method):
    words = Words(
        title="K-means",
        about="Nearest star, then the mean",
        objective="cost",
        meaning="sum of squared distances",
        pseudocode=(
            "place K stars",
            "repeat",
            "    assign each point to its nearest star",
            "    move each star to its points' mean",
            "until no point switches",
        ),
        formulas=(
            ("indicator", r"\sum_{i=1}^N\;\sum_{k=1}^K\,\mathbf{1}[z_i=k]\,\Vert x_i-\mu_k\Vert^2"),
            ("minimum, after an assign", r"\sum_{i=1}^N\,\min_k\,\Vert x_i-\mu_k\Vert^2"),
            ("responsibility matrix", r"\Vert X-RM\Vert_F^2,\quad R\in\{0,1\}^{N\times K}"),
        ),
    )
    starts_from_groups = True
    _clusters: DenseClusters | BoundedClusters | None = None

    def assign(self, stars: Centroids) -> Assignment:
        points = self.points
        if self._clusters is None:
            small = fits_dense(points, len(stars.centroids))
            self._clusters = DenseClusters(points) if small else BoundedClusters(points)
        switched = self._clusters.follow(points.scale(stars.centroids))
        self.memory.keep(stars, self._clusters.labels)
        totals = self._clusters.totals
        return Assigned(switched, self, stars, totals.sizes, partial(self._costs, totals, stars))

    def update(self, stars: Centroids) -> Centroids:
        assert self._clusters is not None
        points, sizes = self.points, self._clusters.totals.sizes
        means = self._from_means(points.unscale(self._clusters.totals.means()), stars)
        if np.count_nonzero(sizes) == len(sizes):
            return Centroids(means)
        distances = to_own_centroid(points.scaled, points.scale(means), self.memory.labels(stars))
        return relocate_empty(points, stars, means, sizes, distances)

    def _from_means(self, means: Floats, before: Centroids) -> Floats:
        return means

    def _costs(
        self, totals: ClusterSums | ExactTotals, assigned_to: Centroids, stars: Centroids
    ) -> Floats:
        points, centroids = self.points, self.points.scale(stars.centroids)
        if isinstance(totals, ClusterSums):
            costs = totals.costs(centroids)
        else:
            labels = self.memory.labels(assigned_to)
            costs = sum_by(
                labels, to_own_centroid(points.scaled, centroids, labels), len(centroids)
            )
        return points.unscale(points.unscale(costs))
