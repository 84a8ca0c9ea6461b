"""What soft k-means and the mixture share: each point is split between all the centroids."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial

import numpy as np

from kmeans_gui.arrays import Floats, Labels, blocks
from kmeans_gui.engine.method import Assigned, Method, labels_by
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import Assignment, Centroids

_SETTLED = 1e-5  # of `energy_unit` for each point: a smaller gain in an iteration ends the run
_FAINTEST = -700.0  # below it exp gives denormal numbers, which are slow

Scorer = Callable[[Floats], tuple[Floats, Floats]]


def _softmin(energies: Floats) -> tuple[Floats, Floats]:
    """Turns K x N energies into responsibilities and their logarithms, without underflow."""
    logs = np.subtract(energies.min(axis=0), energies, out=energies)
    responsibilities = np.exp(np.maximum(logs, _FAINTEST, out=logs))
    responsibilities *= logs > _FAINTEST
    totals = responsibilities.sum(axis=0)
    responsibilities /= totals
    logs -= np.log(totals)
    return responsibilities, logs


class SoftMethod(Method):
    """The objective is the free energy: the expected energy less the entropy of the shares."""

    is_soft = True
    _labels: Labels | None = None
    _energy = np.inf

    @abstractmethod
    def energies(self, stars: Centroids) -> Scorer:
        """From rows to their K x D x N offsets from the centroids, and their K x N energies."""

    @abstractmethod
    def moments(self, offsets: Floats, responsibilities: Floats) -> Floats:
        """K x anything: sums that add up over blocks of points."""

    @abstractmethod
    def expected_energies(
        self, moments: Floats, assigned_to: Centroids, stars: Centroids
    ) -> Floats: ...

    @property
    def energy_unit(self) -> float:
        """What an energy of 1 is worth in the objective."""
        return 1.0

    def classify(self, points: Points, stars: Centroids) -> Labels:
        score = self.energies(stars)
        return labels_by(lambda rows: score(rows)[1], points.values, len(stars.centroids))

    def responsibilities(self, rows: Floats, stars: Centroids) -> Floats:
        return _softmin(self.energies(stars)(rows)[1])[0]

    def assign(self, stars: Centroids) -> Assignment:
        values, k, score = self.points.values, len(stars.centroids), self.energies(stars)
        labels, entropy, parts = np.empty(len(values), np.uint8), np.zeros(k), None
        for block in blocks(len(values), min(k * values.shape[1], 256)):
            offsets, energies = score(values[block])
            labels[block] = energies.argmin(axis=0)
            responsibilities, logs = _softmin(energies)
            entropy -= np.vecdot(responsibilities, logs)
            moments = self.moments(offsets, responsibilities)
            parts = moments if parts is None else parts + moments
        assert parts is not None
        before, self._labels, self._moments = self._labels, labels, parts
        self.memory.keep(stars, labels)
        switched = None if before is None else int(np.count_nonzero(before != labels))
        costs = partial(self._costs, parts, entropy, stars)
        earlier, self._energy = self._energy, costs(stars).sum()
        settled = (
            switched == 0 and earlier - self._energy <= _SETTLED * len(values) * self.energy_unit
        )
        return Assigned(
            switched, self, stars, np.bincount(labels, minlength=k), costs, bool(settled)
        )

    def _costs(
        self, moments: Floats, entropy: Floats, assigned_to: Centroids, stars: Centroids
    ) -> Floats:
        return (self.expected_energies(moments, assigned_to, stars) - entropy) * self.energy_unit


def offsets_from(centroids: Floats, rows: Floats) -> Floats:
    """K x D x N."""
    return np.ascontiguousarray(rows.T) - centroids[:, :, None]
