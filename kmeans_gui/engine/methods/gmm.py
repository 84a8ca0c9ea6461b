"""EM for a Gaussian mixture with full covariances.

Covariances are in units of each column's standard deviation, so that one floor suits them all.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np

from kmeans_gui.arrays import Floats
from kmeans_gui.engine.method import Words
from kmeans_gui.engine.soft_assignment import Scorer, SoftMethod, offsets_from
from kmeans_gui.engine.step import Centroids, GaussianComponents
from kmeans_gui.errors import InputError

# A component on one point would have an infinite likelihood. The best covariance whose variances
# are at least this still lowers the free energy, and is the plain one for any ordinary component.
_NARROWEST = 1e-9
_LIGHTEST = 1e-200
MOST_ENTRIES = 100_000  # K x D x D, which every step keeps


class GaussianMixture(SoftMethod):
    words = Words(
        title="Mixture (EM)",
        about="Gaussian bells, each with its own shape, tilt and weight",
        objective="free energy",
        meaning="negative log-likelihood, after an E step",
        pseudocode=(
            "place K bells",
            "repeat",
            "    E: share each point by likelihood",
            "    M: refit each mean, shape and weight",
            "until almost nothing changes",
        ),
        formulas=(
            (
                "free energy",
                r"\sum_{i=1}^N\;\sum_{k=1}^K\,r_{ik}\,\ln\frac{r_{ik}}{\pi_k\,\mathcal{N}(x_i\mid\mu_k,\Sigma_k)}",
            ),
            (
                "after an E step",
                r"-\sum_{i=1}^N\,\ln\sum_{k=1}^K\,\pi_k\,\mathcal{N}(x_i\mid\mu_k,\Sigma_k)",
            ),
        ),
        assign_button="E step: share",
        update_button="M step: refit",
        assigned="Each point was shared between the bells, by how likely each makes it.",
        reassigned="The shares were worked out again, and {switched} their main bell.",
        updated="Each bell took the mean, shape and weight of its shares.",
        converged="The shares have all but stopped changing.",
    )
    has_regions = False
    chooses_k = "by BIC"

    @classmethod
    def check(cls, n: int, d: int, k: int) -> None:
        if k * d * d > MOST_ENTRIES:
            raise InputError(
                f"A mixture of {k} in {d} columns is past the limit: "
                f"K x D x D may be at most {MOST_ENTRIES:,}."
            )

    @cached_property
    def _units(self) -> Floats:
        points = self.points
        return points.unscale(np.sqrt(np.where(points.variances > 0, points.variances, 1)))

    def completed(self, stars: Centroids) -> Centroids:
        if stars.components is not None:
            return stars
        k, d = stars.centroids.shape
        round_ones = np.broadcast_to(np.eye(d) / k, (k, d, d))
        return replace(
            stars, components=GaussianComponents(np.full(k, 1 / k), round_ones, self._units)
        )

    def _whitening(self, stars: Centroids) -> tuple[Floats, Floats]:
        """Matrices that make each component round, and its energy at its center."""
        assert stars.components is not None
        variances, axes = np.linalg.eigh(stars.components.covariances)
        variances = np.maximum(variances, _NARROWEST)
        volumes = (
            np.log(2 * np.pi * variances).sum(axis=1) / 2 + np.log(stars.components.units).sum()
        )
        whitening = axes.transpose(0, 2, 1) / np.sqrt(2 * variances)[:, :, None]
        return whitening, volumes - np.log(stars.components.weights)

    def energies(self, stars: Centroids) -> Scorer:
        assert stars.components is not None
        (whitening, floors), per_unit = self._whitening(stars), 1 / stars.components.units[:, None]

        def score(rows: Floats) -> tuple[Floats, Floats]:
            offsets = offsets_from(stars.centroids, rows)
            offsets *= per_unit
            round_offsets = whitening @ offsets
            energies = np.einsum("kdn,kdn->kn", round_offsets, round_offsets)
            energies += floors[:, None]
            return offsets, energies

        return score

    def moments(self, offsets: Floats, responsibilities: Floats) -> Floats:
        weighted = offsets * responsibilities[:, None]
        squares = (weighted @ offsets.transpose(0, 2, 1)).reshape(len(responsibilities), -1)
        return np.column_stack((responsibilities.sum(axis=1), weighted.sum(axis=2), squares))

    def _unpacked(self, moments: Floats) -> tuple[Floats, Floats, Floats]:
        """Each component's weight in points, its mean's shift, and its covariance."""
        d, sizes = self.points.d, moments[:, 0]
        means = moments[:, 1:] / np.maximum(sizes, _LIGHTEST)[:, None]
        shifts = means[:, :d]
        return sizes, shifts, means[:, d:].reshape(-1, d, d) - shifts[:, :, None] * shifts[:, None]

    def expected_energies(
        self, moments: Floats, assigned_to: Centroids, stars: Centroids
    ) -> Floats:
        (sizes, shifts, covariances), (whitening, floors) = (
            self._unpacked(moments),
            self._whitening(stars),
        )
        misses = shifts - (stars.centroids - assigned_to.centroids) / self._units
        spreads = covariances + misses[:, :, None] * misses[:, None]
        return np.asarray(sizes * (floors + ((whitening @ spreads) * whitening).sum(axis=(1, 2))))

    def update(self, stars: Centroids) -> Centroids:
        sizes, shifts, covariances = self._unpacked(self._moments)
        variances, axes = np.linalg.eigh(covariances)
        floored = axes * np.maximum(variances, _NARROWEST)[:, None] @ axes.transpose(0, 2, 1)
        collapsed = tuple(
            np.flatnonzero(
                (sizes < self.points.d + 0.5) & (variances[:, 0] < 2 * _NARROWEST)
            ).tolist()
        )
        components = GaussianComponents(
            np.maximum(sizes, _LIGHTEST) / self.points.n, floored, self._units, collapsed
        )
        return Centroids(stars.centroids + shifts * self._units, components=components)
