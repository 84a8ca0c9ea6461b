"""EM for a Gaussian mixture with full covariances, in units of each column's deviation."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from kmeans_gui.arrays import Floats, Mask
from kmeans_gui.engine.loop import LoopWords, Stop
from kmeans_gui.engine.methods import register
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.soft_assignment import LIGHTEST, Energy, Moments, SoftMethod
from kmeans_gui.engine.step import Centroids, GaussianComponents
from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr, tr_noop

_NARROWEST = 1e-9  # a component on one point would have an infinite likelihood
MOST_ENTRIES = 100_000  # K x D x D, which every step keeps


def _energy(centroids: Centroids) -> Energy:
    """The E step: responsibilities go as each component's weight times its density."""
    components = centroids.components
    assert components is not None
    variances, axes = np.linalg.eigh(components.covariances)
    variances = np.maximum(variances, _NARROWEST)
    whitening = axes.mT / np.sqrt(2 * variances)[:, :, None]
    volumes = np.log(2 * np.pi * variances).sum(axis=1) / 2 + np.log(components.units).sum()
    at_center = volumes - np.log(components.weights)

    def of_offsets(offsets: Floats) -> Floats:
        white = whitening @ offsets
        return np.asarray(np.einsum("kdn,kdn->kn", white, white) + at_center[:, None])

    def expected(moments: Moments, moved: Floats) -> Floats:
        spreads = _covariances(moments) + _outer(moments.means - moved)
        return np.asarray(at_center + ((whitening @ spreads) * whitening).sum(axis=(1, 2)))

    return Energy(components.units, of_offsets, expected)


def _outer(vectors: Floats) -> Floats:
    return vectors[:, :, None] * vectors[:, None]


def _covariances(moments: Moments) -> Floats:
    return moments.squares - _outer(moments.means)


def _least_deviations(points: Points, units: Floats) -> Floats:
    """Values rounded to steps of r cannot support a density above 1 / r."""
    gaps = np.diff(np.sort(points.values[:: points.n // 20_000 + 1], axis=0), axis=0)
    steps = gaps.min(axis=0, where=gaps > 0, initial=np.inf) / units
    return np.asarray(
        np.maximum(np.where(steps < np.inf, steps, 0) / np.sqrt(2 * np.pi), _NARROWEST**0.5)
    )


@register
class GaussianMixture(SoftMethod):
    def __init__(
        self, points: Points, values: Mapping[str, float] = {}, stop: Stop = Stop()
    ) -> None:
        super().__init__(points, values, stop)
        self.units = points.unscale(np.sqrt(np.where(points.variances > 0, points.variances, 1)))
        least = points.memo("least deviations", lambda: _least_deviations(points, self.units))
        self.energy, self._floor = _energy, np.outer(least, least)

    def update(self, centroids: Centroids, moments: Moments) -> Centroids:
        """The M step: each component takes the weight, mean and covariance of its shares."""
        weights = np.maximum(moments.sizes, LIGHTEST) / moments.sizes.sum()
        means = centroids.positions + moments.means * self.units
        covariances, held = self._floored(_covariances(moments))
        spikes = np.linalg.eigvalsh(covariances)[:, 0] < 1e3 * _NARROWEST
        collapsed = held & ((moments.sizes < self.points.d + 0.5) | (spikes & ~spikes.all()))
        components = GaussianComponents(
            weights, covariances, self.units, tuple(np.flatnonzero(collapsed).tolist())
        )
        return Centroids(means, components=components)

    def _floored(self, covariances: Floats) -> tuple[Floats, Mask]:
        """The likeliest that are nowhere narrower than the floor, and which of them it holds up."""
        variances, axes = np.linalg.eigh(covariances / self._floor)
        lift = axes * np.maximum(1 - variances, 0)[:, None] @ axes.mT
        return covariances + lift * self._floor, variances[:, 0] < 1

    def completed(self, start: Centroids) -> Centroids:
        if start.components is not None:
            return start
        k, d = start.positions.shape
        round_ones = self._floored(np.broadcast_to(np.eye(d) / k, (k, d, d)))[0]
        return replace(
            start, components=GaussianComponents(np.full(k, 1 / k), round_ones, self.units)
        )

    @classmethod
    def check(cls, n: int, d: int, k: int) -> None:
        if k * d * d > MOST_ENTRIES:
            message = tr(
                "A mixture of {k} in {d} columns is past the limit: K x D x D may be at most "
                "{limit:,}.",
                k=k,
                d=d,
                limit=MOST_ENTRIES,
            )
            raise InputError(message)

    name, rank, chooses_k, full_covariances = "gmm", 4, "by BIC", True
    overlays = ("trails", "distances", "ellipses")
    words = LoopWords(
        title=tr_noop("Mixture (EM)"),
        about=tr_noop("Gaussian components, each with its own shape, tilt and weight"),
        objective=tr_noop("Free energy"),
        the_objective=tr_noop("The free energy"),
        meaning=tr_noop("negative log-likelihood, after an E step"),
        pseudocode=tr_noop(
            "place K components\n"
            "repeat\n"
            "    E: share each point by likelihood\n"
            "    M: refit each mean, shape and weight\n"
            "until almost nothing changes"
        ),
        formulas=(
            (
                tr_noop("free energy"),
                r"\sum_{i=1}^N\;\sum_{k=1}^K\,r_{ik}\,\ln\frac{r_{ik}}{\pi_k\,\mathcal{N}(x_i\mid\mu_k,\Sigma_k)}",
            ),
            (
                tr_noop("after an E step"),
                r"-\sum_{i=1}^N\,\ln\sum_{k=1}^K\,\pi_k\,\mathcal{N}(x_i\mid\mu_k,\Sigma_k)",
            ),
        ),
        step_button=tr_noop("E step: share"),
        update_button=tr_noop("M step: refit"),
        assigned=tr_noop(
            "Each point was shared between the components, by how likely each makes it."
        ),
        reassigned=tr_noop(
            "The shares were worked out again, and {switched} their main component."
        ),
        updated=tr_noop("Each component took the mean, shape and weight of its shares."),
        converged=tr_noop("The shares have all but stopped changing."),
    )
