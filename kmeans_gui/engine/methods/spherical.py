"""Spherical k-means: k-means on directions. For unit vectors, 1 - cosine is |u - c|^2 / 2."""

import numpy as np

from kmeans_gui.arrays import Floats
from kmeans_gui.engine.distances import squared_distances, squared_lengths
from kmeans_gui.engine.fast.cluster_sums import ClusterSums
from kmeans_gui.engine.fast.dense import ExactTotals
from kmeans_gui.engine.method import Words
from kmeans_gui.engine.methods.kmeans import KMeansMethod
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import Centroids
from kmeans_gui.errors import InputError


def _directions(vectors: Floats, instead_of_zero: Floats) -> Floats:
    largest = np.abs(vectors).max(axis=1, keepdims=True)
    shrunk = vectors / np.where(largest > 0, largest, 1)  # so that no square underflows
    lengths = np.sqrt(squared_lengths(shrunk))[:, None]
    # A unit vector is left exactly as it is, or empty centroids could jump for ever.
    unit = np.where(np.abs(lengths * largest - 1) < 1e-15, vectors, shrunk / np.maximum(lengths, 1))
    return np.where(largest > 0, unit, instead_of_zero)


class SphericalKMeans(KMeansMethod):
    words = Words(
        title="Spherical",
        about="Groups by direction from the origin, whatever the length",
        objective="cosine cost",
        meaning="sum of 1 − cosine",
        pseudocode=(
            "pick K directions",
            "repeat",
            "    assign each point by smallest angle",
            "    turn each star to its mean direction",
            "until no point switches",
        ),
        formulas=(
            (
                "minimum, after an assign",
                r"\sum_{i=1}^N\,\min_k\left(1-\frac{x_i\cdot\mu_k}{\Vert x_i\Vert}\right),"
                r"\quad\Vert\mu_k\Vert=1",
            ),
        ),
        assigned="Each point took the color of the star that is nearest in direction.",
        reassigned="{switched} to a star at a smaller angle.",
        updated="Each star turned to the mean direction of its points.",
    )
    metric = "cosine"
    starts_from_groups = False

    @classmethod
    def prepared(cls, points: Points) -> Points:
        if len(zero := np.flatnonzero(~points.values.any(axis=1))):
            raise InputError(f"The data's row {zero[0] + 1} is all zeros, so it has no direction.")
        return Points(_directions(points.values, np.zeros(1)))

    def completed(self, stars: Centroids) -> Centroids:
        return Centroids(
            _directions(stars.centroids, np.eye(1, self.points.d)), (), stars.candidates
        )

    @classmethod
    def distances(cls, rows: Floats, centroids: Floats) -> Floats:
        return squared_distances(_directions(rows, np.zeros(1)), centroids) / 2

    @classmethod
    def cost_at(cls, distance: float) -> float:
        return distance

    def _from_means(self, means: Floats, before: Centroids) -> Floats:
        # When a cluster's directions cancel out, every direction is as good as the old one.
        return _directions(means, before.centroids)

    def _costs(
        self, totals: ClusterSums | ExactTotals, assigned_to: Centroids, stars: Centroids
    ) -> Floats:
        return super()._costs(totals, assigned_to, stars) / 2
