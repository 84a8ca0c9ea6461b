"""Soft k-means: a centroid's share of a point falls with its squared distance."""

from functools import cached_property

import numpy as np

from kmeans_gui.arrays import Floats
from kmeans_gui.engine.distances import to_own_centroid
from kmeans_gui.engine.empty import relocate_empty
from kmeans_gui.engine.method import Words
from kmeans_gui.engine.soft_assignment import Scorer, SoftMethod, offsets_from
from kmeans_gui.engine.step import Centroids


class SoftKMeans(SoftMethod):
    words = Words(
        title="Soft k-means",
        about="Each point is shared between the stars",
        objective="free energy",
        meaning="shared squared distances, less entropy",
        pseudocode=(
            "place K stars",
            "repeat",
            "    share each point between the stars",
            "    move each star to its weighted mean",
            "until almost nothing changes",
        ),
        formulas=(
            (
                "free energy",
                r"\sum_{i=1}^N\;\sum_{k=1}^K\,r_{ik}"
                r"\left(\Vert x_i-\mu_k\Vert^2+\frac{1}{\beta}\ln r_{ik}\right)",
            ),
            (
                "soft minimum, after an assign",
                r"-\frac{1}{\beta}\sum_{i=1}^N\,\ln\sum_{k=1}^K\,e^{-\beta\Vert x_i-\mu_k\Vert^2}",
            ),
        ),
        assign_button="Share points",
        assigned="Each point was shared between the stars, the nearest getting most.",
        reassigned="The shares were worked out again, and {switched} their main star.",
        updated="Each star moved to the mean of all points, weighted by its shares.",
        converged="The shares have all but stopped changing.",
    )
    has_stiffness = True
    chooses_k = ""  # the entropy alone lowers the free energy with each centroid

    @cached_property
    def _reach(self) -> float:
        """1 / sqrt(beta). Stiffness is relative to the data's variance, so units do not matter."""
        return float(
            (self.points.mean_variance or 1) ** 0.5 / self.stiffness**0.5 / self.points.unit
        )

    @property
    def energy_unit(self) -> float:
        return self._reach**2

    def energies(self, stars: Centroids) -> Scorer:
        def score(rows: Floats) -> tuple[Floats, Floats]:
            offsets = offsets_from(stars.centroids, rows)
            offsets /= self._reach
            return offsets, np.einsum("kdn,kdn->kn", offsets, offsets)

        return score

    def moments(self, offsets: Floats, responsibilities: Floats) -> Floats:
        weighted = offsets * responsibilities[:, None]
        squares = np.vecdot(weighted, offsets).sum(axis=1)
        return np.column_stack((weighted.sum(axis=2), squares, responsibilities.sum(axis=1)))

    def expected_energies(
        self, moments: Floats, assigned_to: Centroids, stars: Centroids
    ) -> Floats:
        moved = (stars.centroids - assigned_to.centroids) / self._reach
        return np.asarray(
            moments[:, -2] + np.vecdot(moved, moments[:, -1:] * moved - 2 * moments[:, :-2])
        )

    def update(self, stars: Centroids) -> Centroids:
        points, weights = self.points, self._moments[:, -1]
        shifts = self._moments[:, :-2] / np.where(weights > 0, weights, 1)[:, None]
        means = stars.centroids + shifts * self._reach
        if weights.all():
            return Centroids(means)
        distances = to_own_centroid(points.scaled, points.scale(means), self.memory.labels(stars))
        return relocate_empty(points, stars, means, weights, distances)
