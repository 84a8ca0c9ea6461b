"""K-medians: Manhattan distance, and the median of each column."""

from functools import partial

import numpy as np

from kmeans_gui.arrays import Floats, Labels, blocks, sum_by
from kmeans_gui.engine.distances import WIDE
from kmeans_gui.engine.empty import relocate_empty
from kmeans_gui.engine.method import Assigned, Method, Words, labels_by
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import Assignment, Centroids


class KMedians(Method):
    words = Words(
        title="K-medians",
        about="Manhattan distance and medians, which resist outliers",
        objective="Manhattan cost",
        meaning="sum of distances along the axes",
        pseudocode=(
            "place K stars",
            "repeat",
            "    assign by Manhattan distance",
            "    move each star to its points' median",
            "until no point switches",
        ),
        formulas=(
            ("minimum, after an assign", r"\sum_{i=1}^N\,\min_k\,\sum_{d=1}^D\,|x_{id}-\mu_{kd}|"),
        ),
        assigned="Each point took the color of its nearest star, by Manhattan distance.",
        updated="Each star moved to the median of its points, column by column.",
    )
    metric = "manhattan"
    _labels: Labels | None = None

    @classmethod
    def distances(cls, rows: Floats, centroids: Floats) -> Floats:
        if rows.shape[1] >= WIDE:
            return np.asarray(np.abs(rows - centroids[:, None]).sum(axis=2))
        offsets = np.subtract(rows.T[:, None, :], centroids.T[:, :, None], order="C")
        return np.asarray(np.abs(offsets, out=offsets).sum(axis=0))

    @classmethod
    def cost_at(cls, distance: float) -> float:
        return distance

    def classify(self, points: Points, stars: Centroids) -> Labels:
        scores = partial(self.distances, centroids=stars.centroids)
        return labels_by(scores, points.values, len(stars.centroids))

    def assign(self, stars: Centroids) -> Assignment:
        before, self._labels = self._labels, self.memory.labels(stars)
        switched = None if before is None else int(np.count_nonzero(before != self._labels))
        self._sizes = np.bincount(self._labels, minlength=len(stars.centroids))
        return Assigned(switched, self, stars, self._sizes, partial(self._costs, stars))

    def update(self, stars: Centroids) -> Centroids:
        labels, medians = self.memory.labels(stars), stars.centroids.copy()
        by_star = np.split(labels.argsort(kind="stable"), self._sizes.cumsum()[:-1])
        for cluster, members in enumerate(by_star):
            if len(members):
                columns = np.ascontiguousarray(self.points.values.take(members, axis=0).T)
                medians[cluster] = np.median(columns, axis=1, overwrite_input=True)
        if self._sizes.all():
            return Centroids(medians)
        return relocate_empty(
            self.points, stars, medians, self._sizes, self._to_own(medians, labels)
        )

    def _to_own(self, centroids: Floats, labels: Labels) -> Floats:
        values, result = self.points.values, np.empty(self.points.n)
        for block in blocks(*values.shape):
            offsets = np.abs(values[block] - centroids.take(labels[block], axis=0))
            result[block] = np.einsum("ij->i", offsets)
        return result

    def _costs(self, assigned_to: Centroids, stars: Centroids) -> Floats:
        labels = self.memory.labels(assigned_to)
        return sum_by(labels, self._to_own(stars.centroids, labels), len(stars.centroids))
