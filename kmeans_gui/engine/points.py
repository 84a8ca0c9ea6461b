"""Checked data, with what every run on it can share."""

import math
from collections.abc import Callable
from functools import cached_property
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike

from kmeans_gui.arrays import (
    Floats,
    Ints,
    Labels,
    Mask,
    Singles,
    as_matrix,
    blocks,
    largest_magnitude,
)
from kmeans_gui.engine.distances import WIDE, plain_nearest

if TYPE_CHECKING:
    from kmeans_gui.engine.fast.prefilter import Float32Prefilter

EVERY = slice(None)
_Value = TypeVar("_Value")
_LABELS = np.arange(256, dtype=np.uint8)[:, None]


def labels_of(members: Mask) -> Labels:
    """From a K x N table with one true value in each column."""
    return np.asarray(np.maximum.reduce(members.view(np.uint8) * _LABELS[: len(members)]))


class Points:
    def __init__(
        self, given: ArrayLike, beside: Floats | None = None, weights: Floats | None = None
    ) -> None:
        """`beside` holds centroids that may be of quite another size than the points.

        With `weights`, each point stands for that whole number of points.
        """
        self.weights, self._memos, self._lock = weights, dict[object, Any](), RLock()
        self.values = as_matrix(given)
        self.n, self.d = self.values.shape
        magnitude = largest_magnitude(self.values)
        if beside is not None:
            magnitude = max(magnitude, largest_magnitude(beside))
        self._magnitude = magnitude
        # Scaling by a power of two is exact, and keeps squares clear of underflow and overflow.
        ordinary = magnitude == 0 or 1e-3 < magnitude < 1e13
        self.unit = 1.0 if ordinary else 2.0 ** min(30 - math.frexp(magnitude)[1], 1000)
        self.scaled = self.scale(self.values)

    def memo(self, key: object, compute: Callable[[], _Value], given: object = None) -> _Value:
        """Worked out once, whichever thread asks first. Only the latest `given` is kept."""
        with self._lock:
            if key not in self._memos or self._memos[key][0] != given:
                self._memos.pop(key, None)
                self._memos[key] = given, compute()
            return cast(_Value, self._memos[key][1])

    def weighted(self, values: Floats) -> Floats:
        """`values` has the points along its last axis."""
        return values if self.weights is None else values * self.weights

    def scale(self, coordinates: Floats) -> Floats:
        return coordinates if self.unit == 1 else coordinates * self.unit

    def unscale(self, coordinates: Floats) -> Floats:
        return coordinates if self.unit == 1 else coordinates / self.unit

    @cached_property
    def prefilter(self) -> "Float32Prefilter":
        from kmeans_gui.engine.fast.prefilter import Float32Prefilter

        return Float32Prefilter(self.scaled)

    @cached_property
    def box(self) -> Floats:
        """2 x D: the lowest and the highest value of each column."""
        return np.array([(column.min(), column.max()) for column in self.values.T]).T

    @cached_property
    def variances(self) -> Floats:
        """Of `scaled`; exactly 0 for a constant column."""
        return np.array([(column - column[0]).var() for column in self.scaled.T])

    @property
    def mean_variance(self) -> float:
        return float(self.variances.mean())

    @cached_property
    def summands(self) -> Floats | None:
        """N x (2D + 1): each value as a coarse and a fine part, then a one.

        The parts lie on grids so wide that any sum of them is exact. None if the values span
        more digits than two parts hold.
        """
        n, d = self.n, self.d
        parts = np.empty((n, 2 * d + 1), order="F" if d < WIDE else "C")
        parts[:, -1] = 1
        if self.weights is not None:  # a summary, on which rounding does no harm
            parts[:, :d], parts[:, d:-1] = self.scaled, 0
            return parts * self.weights[:, None]
        # Adding and subtracting a large number rounds to its grid.
        headroom = 2.0 ** (n.bit_length() + 1)
        large = 1.5 * headroom * 2.0 ** math.frexp(self._magnitude * self.unit)[1]
        small = large * headroom * 2.0**-53
        for block in blocks(n, 4 * d):
            values = self.scaled[block]
            values = np.asfortranarray(values) if d < WIDE else values
            coarse = values + large
            coarse -= large
            fine = values - coarse
            parts[block, :d], parts[block, d:-1] = coarse, fine
            rounded = np.add(fine, small, out=coarse)
            rounded -= small
            if np.count_nonzero(rounded != fine):
                return None
        return parts

    def membership(self, scaled_centroids: Floats, block: slice = EVERY) -> Mask:
        """K x N, true where the centroid is the point's nearest."""
        members = self.prefilter.contenders(scaled_centroids, block)
        if np.count_nonzero(members) > members.shape[1]:
            # A count of 256 wraps to 0, which is not 1 either.
            close = (np.add.reduce(members.view(np.uint8), dtype=np.uint8) != 1).nonzero()[0]
            rows = self.scaled[block].take(close, axis=0)
            nearest = self.prefilter.settle(rows, scaled_centroids)
            members[:, close] = nearest == _LABELS[: len(members)]
        return members

    def nearest(self, centroids: Floats) -> Labels:
        scaled, labels = self.scale(centroids), np.empty(self.n, np.uint8)
        for block in self.prefilter.blocks(self.n, len(centroids)):
            labels[block] = labels_of(self.membership(scaled, block))
        return labels

    def nearest_with_margin(
        self, scaled_centroids: Floats, which: Ints | None = None
    ) -> tuple[Labels, Singles]:
        """Exact labels, and a lower bound on how much farther each point's second centroid is."""
        labels, margins = self.prefilter.nearest(scaled_centroids, which)
        close = (margins <= 0).nonzero()[0]
        if len(close):
            rows = self.scaled.take(close if which is None else which[close], axis=0)
            labels[close] = self.prefilter.settle(rows, scaled_centroids)
        return labels, margins

    def first_distinct(self, order: Ints, count: int) -> list[int]:
        """The first `count` points of `order` that differ from each other, or all there are."""
        found: list[int] = []
        start, size = 0, count
        while len(found) < count and start < len(order):
            batch = order[start : start + size]
            if found:
                rows, known = self.scaled[batch], self.scaled[found]
                batch = batch[(rows != known[plain_nearest(rows, known)]).any(axis=1)]
            seen = {(self.values[index] + 0.0).tobytes(): index for index in batch[::-1].tolist()}
            firsts = set(seen.values())
            found += [index for index in batch.tolist() if index in firsts]
            start, size = start + size, min(2 * size, 1 << 14)
        return found[:count]
