"""What soft k-means and the mixture share: each point is split between all the clusters."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from kmeans_gui.arrays import Floats, Labels, blocks
from kmeans_gui.engine.loop import IterativeMethod
from kmeans_gui.engine.step import Assignment, Centroids

_SETTLED = 1e-5  # in energy for each point: a smaller gain in an iteration ends the run
_FAINTEST = -700.0  # below it exp gives denormal numbers, which are slow
LIGHTEST = 1e-200


class Moments(NamedTuple):
    """Of each cluster's offsets from its centroid, weighted by the responsibilities."""

    sizes: Floats  # K: the sums of the responsibilities
    means: Floats  # K x D
    squares: Floats  # mean outer products, K x D x D; or only their traces, K
    entropies: Floats  # K


class Energy(NamedTuple):
    """A cluster's negative log-probability for a point, up to a constant."""

    units: Floats | float  # of the offsets
    of_offsets: Callable[[Floats], Floats]  # from K x D x N to K x N
    expected: Callable[[Moments, Floats], Floats]  # for each cluster, given how far it has moved
    worth: float = 1.0  # of an energy of 1, in the objective


def softmin(energies: Floats) -> tuple[Floats, Floats]:
    """Turns K x N energies into responsibilities and their logarithms, without underflow."""
    logs = np.subtract(energies.min(axis=0), energies, out=energies)
    responsibilities = np.exp(np.maximum(logs, _FAINTEST, out=logs))
    responsibilities *= logs > _FAINTEST
    totals = responsibilities.sum(axis=0)
    responsibilities /= totals
    logs -= np.log(totals)
    return responsibilities, logs


class SoftMethod(IterativeMethod):
    """The objective is the free energy: the expected energy less the entropy."""

    is_soft = True
    full_covariances = False
    energy: Callable[[Centroids], Energy]  # a function of its own, so that steps can keep it

    @abstractmethod
    def update(self, centroids: Centroids, moments: Moments) -> Centroids: ...

    def classify(self, centroids: Centroids) -> Labels:
        return _labels(self.energy(centroids), centroids.positions, self.points.values)

    def responsibilities(self, centroids: Centroids, rows: Floats) -> Floats:
        return _responsibilities(self.energy(centroids), centroids.positions, rows)

    def assign_step(self, centroids: Centroids, previous: Assignment | None) -> Assignment:
        (k, d), values, weights = centroids.positions.shape, self.points.values, self.points.weights
        energy, labels = self.energy(centroids), np.empty(len(values), np.uint8)
        sizes, sums, entropies = np.zeros(k), np.zeros((k, d)), np.zeros(k)
        squares = np.zeros((k, d, d) if self.full_covariances else k)
        for block in blocks(len(values), min(k * d, 256)):
            offsets = _offsets(energy, centroids.positions, values[block])
            energies = energy.of_offsets(offsets)
            labels[block] = energies.argmin(axis=0)
            r, logs = softmin(energies)
            r = r if weights is None else r * weights[block]
            weighted = offsets * r[:, None]
            sizes += r.sum(axis=1)
            sums += weighted.sum(axis=2)
            squares += (
                weighted @ offsets.mT
                if self.full_covariances
                else np.vecdot(weighted, offsets).sum(axis=1)
            )
            entropies -= np.vecdot(r, logs)
        divisors = np.maximum(sizes, LIGHTEST)
        moments = Moments(sizes, sums / divisors[:, None], (squares.T / divisors).T, entropies)
        relabel = partial(_labels, energy, centroids.positions, values)
        assignment = Assignment(
            centroids,
            np.bincount(labels, minlength=k),
            relabel,
            partial(_costs, self.energy),
            labels,
        )
        assignment.sums = moments
        assignment.responsibilities = partial(_responsibilities, energy, centroids.positions)
        if previous and previous.centroids:
            assignment.switched = int(np.count_nonzero(previous.labels() != labels))
        if previous and previous.centroids and assignment.switched == 0:
            old, new = (
                _costs(self.energy, previous, previous.centroids),
                _costs(self.energy, assignment, centroids),
            )
            assignment.converged = bool((old - new).sum() <= _SETTLED * sizes.sum() * energy.worth)
        return assignment

    def update_step(self, assignment: Assignment) -> Centroids:
        assert assignment.centroids is not None
        return self.update(assignment.centroids, assignment.sums)


def _offsets(energy: Energy, positions: Floats, rows: Floats) -> Floats:
    """K x D x N."""
    offsets = np.ascontiguousarray(rows.T) - positions[:, :, None]
    offsets /= np.reshape(energy.units, (-1, 1))
    return offsets


def _responsibilities(energy: Energy, positions: Floats, rows: Floats) -> Floats:
    return softmin(energy.of_offsets(_offsets(energy, positions, rows)))[0]


def _labels(energy: Energy, positions: Floats, rows: Floats) -> Labels:
    labels = np.empty(len(rows), np.uint8)
    for block in blocks(len(rows), min(positions.size, 256)):
        labels[block] = energy.of_offsets(_offsets(energy, positions, rows[block])).argmin(axis=0)
    return labels


def _costs(
    energy_of: Callable[[Centroids], Energy], assignment: Assignment, centroids: Centroids
) -> Floats:
    assert assignment.centroids is not None
    energy, moments = energy_of(centroids), assignment.sums
    moved = (centroids.positions - assignment.centroids.positions) / energy.units
    return np.asarray(
        (moments.sizes * energy.expected(moments, moved) - moments.entropies) * energy.worth
    )
