"""How a method measures the way from a point to a centroid."""

from typing import ClassVar, Literal

import numpy as np

from kmeans_gui.arrays import Floats, Mask
from kmeans_gui.engine.distances import WIDE, squared_distances, squared_lengths
from kmeans_gui.engine.points import Points
from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr


class Euclidean:
    """The other metrics say only how they differ from this one."""

    name = "euclidean"
    path: ClassVar[Literal["straight", "along the axes", "around the origin"]] = "straight"
    power = 2  # a point costs its distance to this power
    factor = 1.0  # of a point's cost to its squared distance, where the speed-ups apply

    def distances(self, rows: Floats, centroids: Floats) -> Floats:
        """K x N, as a student would work them out."""
        return squared_distances(rows, centroids) ** 0.5

    def costs(self, offsets: Floats) -> Floats:
        """Of points that are this far from their centroids."""
        return squared_lengths(offsets) * self.factor

    def usable(self, rows: Floats) -> Mask | None:
        """The rows that can be measured; None if all can."""
        return None

    def prepare(self, points: Points) -> Points:
        return points

    def constrain(self, positions: Floats, fallback: Floats) -> Floats:
        """The nearest places that centroids can take."""
        return positions

    def drawn(self, positions: Floats, typical_length: float) -> Floats:
        """Where centroids are shown among the points."""
        return positions


class Manhattan(Euclidean):
    name, path, power = "manhattan", "along the axes", 1

    def distances(self, rows: Floats, centroids: Floats) -> Floats:
        if rows.shape[1] >= WIDE:
            return np.asarray(np.abs(rows - centroids[:, None]).sum(axis=2))
        offsets = np.subtract(rows.T[:, None, :], centroids.T[:, :, None], order="C")
        return np.asarray(np.abs(offsets, out=offsets).sum(axis=0))

    def costs(self, offsets: Floats) -> Floats:
        return np.asarray(np.einsum("ij->i", np.abs(offsets)))


class Cosine(Euclidean):
    """For unit vectors, 1 - cosine is half the squared distance."""

    name, path, power, factor = "cosine", "around the origin", 1, 0.5

    def distances(self, rows: Floats, centroids: Floats) -> Floats:
        return squared_distances(directions(rows), centroids) / 2

    def usable(self, rows: Floats) -> Mask | None:
        pointing = np.asarray(rows.any(axis=1))
        return None if pointing.all() else pointing

    def prepare(self, points: Points) -> Points:
        if (usable := self.usable(points.values)) is not None:
            row = int(usable.argmin()) + 1
            raise InputError(
                tr("The data's row {row} is all zeros, so it has no direction.", row=row)
            )
        return points.memo(
            "directions", lambda: Points(directions(points.values), weights=points.weights)
        )

    def constrain(self, positions: Floats, fallback: Floats) -> Floats:
        # When a cluster's directions cancel out, every direction is as good as the old one.
        return np.where(positions.any(axis=1, keepdims=True), directions(positions), fallback)

    def drawn(self, positions: Floats, typical_length: float) -> Floats:
        return directions(positions) * typical_length


def directions(vectors: Floats) -> Floats:
    """Of length 1, except that zero stays zero."""
    largest = np.abs(vectors).max(axis=1, keepdims=True, initial=0)
    shrunk = vectors / np.where(largest > 0, largest, 1)  # so that no square underflows
    lengths = np.sqrt(squared_lengths(shrunk))[:, None]
    # A unit vector is left exactly as it is, or empty centroids could jump for ever.
    return np.where(np.abs(lengths * largest - 1) < 1e-15, vectors, shrunk / np.maximum(lengths, 1))


EUCLIDEAN, MANHATTAN, COSINE = Euclidean(), Manhattan(), Cosine()
Metric = Euclidean
