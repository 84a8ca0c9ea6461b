"""What k-means, k-medians and spherical k-means share: each point has one centroid."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

import numpy as np

from kmeans_gui.arrays import Floats, Labels, blocks, sum_by
from kmeans_gui.engine import fast
from kmeans_gui.engine.empty import relocate_empty
from kmeans_gui.engine.loop import Assign, IterativeMethod
from kmeans_gui.engine.metrics import EUCLIDEAN, Metric
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import Assignment, Centroids


def clusters(X: Floats, labels: Labels) -> Iterator[Floats]:
    """The rows of each cluster that has any, in order."""
    members = np.split(labels.argsort(kind="stable"), np.bincount(labels).cumsum()[:-1])
    return (X.take(rows, axis=0) for rows in members if len(rows))


def mean(X: Floats) -> Floats:
    """Taken around the first row, so that equal rows give exactly themselves at any offset."""
    return np.asarray(X[0] + np.subtract(X, X[0], order="F").mean(axis=0))


class HardMethod(IterativeMethod):
    accelerated: ClassVar[bool] = False  # whether it is nearest centroids and means in disguise

    @property
    def takes_weights(self) -> bool:
        return self.accelerated  # a plain `update` is given none

    @abstractmethod
    def assign(self, X: Floats, centroids: Floats) -> Labels: ...

    @abstractmethod
    def update(self, X: Floats, labels: Labels) -> Floats:
        """The centroid of each cluster that has points."""

    def assigner(self, k: int) -> Assign:
        if not (self.accelerated and (speed_up := fast.speed_up(self.points, k))):
            return self.assign_step
        costs = partial(_costs, self.points, self.metric)
        return lambda centroids, _: speed_up(centroids, costs)

    def classify(self, centroids: Centroids) -> Labels:
        if self.accelerated:
            return self.points.nearest(centroids.positions)
        return _labels(self.assign, self.points, centroids.positions)

    def assign_step(self, centroids: Centroids, previous: Assignment | None) -> Assignment:
        relabel = partial(_labels, self.assign, self.points, centroids.positions)
        labels, costs = relabel(), partial(_costs, self.points, self.metric)
        switched = int(np.count_nonzero(labels != previous.labels())) if previous else None
        sizes = np.bincount(labels, minlength=len(centroids.positions))
        return Assignment(centroids, sizes, relabel, costs, labels, switched, switched == 0)

    def update_step(self, assignment: Assignment) -> Centroids:
        points, sizes, before = self.points, assignment.sizes, assignment.centroids
        assert before is not None
        if assignment.sums is None:
            found = np.zeros_like(before.positions)
            found[sizes > 0] = self.update(points.scaled, assignment.labels())
        else:
            found = assignment.sums.means()
        positions = self.metric.constrain(points.unscale(found), before.positions)
        if np.count_nonzero(sizes) == len(sizes):
            return Centroids(positions)
        far = point_costs(points, self.metric, positions, assignment.labels())
        return relocate_empty(points, before, positions, sizes, far)


def fixed_labels(points: Points, labels: Labels, k: int) -> tuple[Centroids, Assignment]:
    """Labels that were given, not found, with their means and sums of squares."""
    sums = fast.count_all(points.scaled, labels, k)
    costs = partial(_costs, points, EUCLIDEAN)
    assignment = Assignment(None, sums.sizes.astype(np.intp), lambda: labels, costs, sums=sums)
    return Centroids(points.unscale(sums.means())), assignment


def point_costs(points: Points, metric: Metric, positions: Floats, labels: Labels) -> Floats:
    """In the points' scaled units."""
    costs, scaled = np.empty(points.n), points.scale(positions)
    for block in blocks(points.n, points.d):
        costs[block] = metric.costs(points.scaled[block] - scaled.take(labels[block], axis=0))
    return costs


def _labels(
    assign: Callable[[Floats, Floats], Labels], points: Points, positions: Floats
) -> Labels:
    labels, scaled = np.empty(points.n, np.uint8), points.scale(positions)
    for block in blocks(points.n, positions.size):
        labels[block] = assign(points.scaled[block], scaled)
    return labels


def _costs(points: Points, metric: Metric, assignment: Assignment, centroids: Centroids) -> Floats:
    if isinstance(assignment.sums, fast.ClusterSums):
        costs = assignment.sums.costs(points.scale(centroids.positions)) * metric.factor
    else:
        labels = assignment.labels()
        each = point_costs(points, metric, centroids.positions, labels)
        costs = sum_by(labels, points.weighted(each), len(assignment.sizes))
    return points.unscale(points.unscale(costs) if metric.power == 2 else costs)
