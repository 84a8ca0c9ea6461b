"""Speed-up: find nearest centroids in float32, and say how sure each answer is.

One matrix product gives |x|^2 - 2 x.c + |c|^2 for a block of points. That form rounds badly, so
every answer allows for the worst error. Callers settle the doubtful points by the plain definition.
"""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property

import numpy as np

from kmeans_gui.arrays import Floats, Ints, Labels, Mask, Singles, blocks, take_rows
from kmeans_gui.engine.distances import WIDE, plain_nearest

_EPSILON = 2.0**-24
_UNDERFLOW = np.array(1e-30, np.float32)
_FARTHEST = 2.0**56  # the square of anything much larger overflows float32
_PLAIN_WORK = 20_000  # values x centroids
_DISTANCE_BITS = np.array(0x7FFFFF00, np.uint32)
_ONE = np.array(1, np.uint32)
_CLUSTER_INDEX = np.arange(256, dtype=np.uint32)[:, None]


class Float32Prefilter:
    def __init__(self, values: Floats, whole: bool = False) -> None:
        """`whole` says that all rows will be read each time, as they are for small data."""
        n, d = values.shape
        sample = values[:: n // 64 + 1]
        self._center = np.add.reduce(sample) / len(sample)
        if d >= WIDE and np.vdot(self._center, self._center) < np.square(sample).mean() * d * 0.8:
            self._center[:] = 0  # near enough to the origin to save a pass
        # The product is off by at most (d + 6) eps (|x| + |c|)^2, and |c| <= |x| + distance.
        self._error_per_norm = 8 * (d + 6) * _EPSILON
        # The second term: a centroid's index may ride in the lowest 8 bits of its distance.
        self.relative_error = (2 * (d + 6) + 528) * _EPSILON
        # Each row is the centered x, 1 and |x|^2. A product is fastest by columns, picking by rows.
        whole = whole or (d < 32 and n * d <= 1 << 18 and n <= 1 << 14)
        self.rows = np.empty((n, d + 2), np.float32, order="F" if whole else "C")
        self._errors = np.empty(n, np.float32)  # the errors of two distances, with room to spare
        self._widening = np.array(1 + 3 * self.relative_error, np.float32)
        for block in blocks(n, max(d, 4)):
            self._fill(values[block], block)

    def _fill(self, values: Floats, block: slice) -> None:
        rows, d = self.rows[block], values.shape[1]
        if d < WIDE:
            columns = np.subtract(values.T, self._center[:, None], order="C")
            for index, column in enumerate(columns):
                rows[:, index] = column
            norms = np.einsum("ij,ij->j", columns, columns)
        else:
            rows[:, :d] = values - self._center if self._center.any() else values
            norms = np.vecdot(rows[:, :d], rows[:, :d])
        rows[:, d], rows[:, d + 1] = 1, norms
        self._errors[block] = norms * (2.1 * self._error_per_norm) + 3e-30

    def blocks(self, n: int, k: int) -> Iterator[slice]:
        return blocks(n, max(k // 3, self.rows.shape[1] // 8, 4))

    def weights(self, centroids: Floats) -> Singles | None:
        """K x (D + 2), for `distances`. None if a centroid is too far away for float32."""
        centered = centroids - self._center
        if not np.vdot(centered, centered) < _FARTHEST**2:
            return None
        weights = np.empty((len(centroids), self.rows.shape[1]), np.float32)
        weights[:, :-2] = centered * -2.0
        weights[:, -2] = np.vecdot(centered, centered)
        weights[:, -1] = 1.0
        return weights

    def distances(self, weights: Singles, rows: Singles) -> Singles:
        """K x N, squared and rough."""
        if rows.shape[1] > 16 >= len(weights) and rows.flags.c_contiguous:
            return (rows @ weights.T.copy()).T.copy()  # BLAS likes a long result better
        return weights @ rows.T

    def lowered(self, weights: Singles) -> Singles:
        """Weights whose distances are never above the true ones."""
        lowered = weights * np.float32(1 - self.relative_error)
        lowered[:, -2] -= _UNDERFLOW
        lowered[:, -1] -= 2 * self._error_per_norm
        return lowered

    @cached_property
    def total_error(self) -> float:
        """The most that a sum over all points can be off, besides `relative_error`."""
        return float(self._errors.sum(dtype=np.float64)) / 2

    def contenders(self, centroids: Floats, block: slice) -> Mask:
        """K x N, true for each centroid that may be the point's nearest."""
        weights, rows = self.weights(centroids), self.rows[block]
        if weights is None:
            return np.ones((len(centroids), len(rows)), np.bool_)
        distances = self.distances(weights, rows)
        reach = np.minimum.reduce(distances)
        reach *= self._widening
        reach += self._errors[block]
        with _unbuffered() if distances.size > 20_000 else nullcontext():
            return np.less_equal(distances, reach)

    @staticmethod
    def settle(rows: Floats, centroids: Floats) -> Labels:
        """The labels of close calls. In many columns, the same product in float64 settles most."""
        if rows.shape[1] < WIDE or len(rows) * centroids.size < _PLAIN_WORK:
            return plain_nearest(rows, centroids)
        labels, c = np.empty(len(rows), np.uint8), centroids - centroids[0]
        lengths = np.vecdot(c, c)
        for block in blocks(len(rows), max(c.shape)):
            x = rows[block] - centroids[0]
            rough = lengths - 2 * (x @ c.T)  # each row lacks its |x|^2, which changes no order
            error = (np.vecdot(x, x) + lengths.max()) * (c.shape[1] + 6) * 2.0**-49 + 1e-300
            doubted = (rough <= (rough.min(axis=1) + error)[:, None]).sum(axis=1) != 1
            labels[block] = rough.argmin(axis=1)
            labels[block][doubted] = plain_nearest(rows[block][doubted], centroids)
        return labels

    def nearest(self, centroids: Floats, which: Ints | None = None) -> tuple[Labels, Singles]:
        """For the points `which` (or all): the likely nearest centroid, and its least margin."""
        n, k = len(self.rows if which is None else which), len(centroids)
        weights = self.weights(centroids)
        if weights is None or k == 1:
            return np.zeros(n, np.uint8), np.full(n, 1e38 if k == 1 else 0, np.float32)
        labels, margins = np.empty(n, np.uint8), np.empty(n, np.float32)
        for block in self.blocks(n, k):
            rows = self.rows[block] if which is None else take_rows(self.rows, which[block])
            with _unbuffered():
                near, far = _two_smallest(self.distances(weights, rows), labels[block])
            error = rows[:, -1] * self._error_per_norm
            error += _UNDERFLOW
            near += error
            far -= error
            np.sqrt(np.maximum(far, _UNDERFLOW, out=far), out=far)
            far *= 1 - 2 * self.relative_error
            np.subtract(far, np.sqrt(near, out=near), out=margins[block])
        return labels, margins


@contextmanager
def _unbuffered() -> Iterator[None]:
    """NumPy copies rows that are shorter than its buffer, which triples a broadcast's time."""
    size = np.setbufsize(128)
    try:
        yield
    finally:
        np.setbufsize(size)


def _two_smallest(distances: Singles, winners: Labels) -> tuple[Singles, Singles]:
    # As integers, positive floats keep their order, so a plain minimum also finds the index.
    # A distance that rounded below zero loses its sign, which only brings it nearer the truth.
    keys = distances.view(np.uint32)
    keys &= _DISTANCE_BITS
    keys |= _CLUSTER_INDEX[: len(keys)]
    first = np.minimum.reduce(keys)
    winners[:] = first
    first += _ONE
    keys -= first  # the winner wraps around to the largest integer
    second = np.minimum.reduce(keys)
    second += first
    return first.view(np.float32), second.view(np.float32)
