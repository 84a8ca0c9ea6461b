"""The speed-ups. Each gives exactly the labels of the plain definition in engine/distances.py."""

from collections.abc import Callable
from functools import partial

import numpy as np

from kmeans_gui.arrays import Floats
from kmeans_gui.engine.fast.bounds import BoundedClusters
from kmeans_gui.engine.fast.cluster_sums import ClusterSums, count_all
from kmeans_gui.engine.fast.dense import DenseClusters, fits_dense
from kmeans_gui.engine.fast.seeding import NearestDistances
from kmeans_gui.engine.points import Points, labels_of
from kmeans_gui.engine.step import Assignment, Centroids

__all__ = ["ClusterSums", "NearestDistances", "count_all", "speed_up"]
PLAIN_POINTS = 60  # so few can be worked by hand, and run on the textbook's own code
Costs = Callable[[Assignment, Centroids], Floats]


def speed_up(points: Points, k: int) -> Callable[[Centroids, Costs], Assignment] | None:
    """An assign by squared distance for one run, which also sums each cluster for its mean."""
    if points.n <= PLAIN_POINTS and points.weights is None:
        return None
    clusters = DenseClusters(points) if fits_dense(points, k) else BoundedClusters(points)

    def assign(centroids: Centroids, costs: Costs) -> Assignment:
        switched, sums = clusters.follow(points.scale(centroids.positions)), clusters.totals
        if isinstance(clusters, DenseClusters):
            relabel, labels = partial(labels_of, clusters.labels), None
        else:
            relabel, labels = partial(points.nearest, centroids.positions), clusters.labels
        return Assignment(
            centroids,
            sums.sizes.astype(np.intp),
            relabel,
            costs,
            labels,
            switched,
            switched == 0,
            sums,
        )

    return assign
