"""Speed-up for small data, where the number of NumPy calls is what takes the time.

Membership is a K x N table, and one matrix product with its changes updates every cluster's sum.
The sums are of `Points.summands`, which never round, so a mean does not depend on its history.
"""

from dataclasses import dataclass

import numpy as np

from kmeans_gui.arrays import Floats, Mask, take_rows
from kmeans_gui.engine.points import Points

DENSE_WORK = 1 << 18


def fits_dense(points: Points, k: int) -> bool:
    # Runs with few centroids are often too short to repay the splitting of many columns.
    width = points.d * (2 if k <= 16 else 1)
    small = points.n * max(k, width, 16) <= DENSE_WORK or points.weights is not None
    return small and points.summands is not None


@dataclass(slots=True, eq=False)
class ExactTotals:
    sums: Floats  # K x (2D + 1): coarse parts, fine parts, the count

    @property
    def sizes(self) -> Floats:
        return self.sums[:, -1]

    def means(self) -> Floats:
        parts = self.sums / np.maximum(self.sums[:, -1:], 1.0)
        d = parts.shape[1] // 2
        return parts[:, :d] + parts[:, d:-1]


class DenseClusters:
    labels: Mask  # as a K x N table
    totals: ExactTotals

    def __init__(self, points: Points) -> None:
        assert points.summands is not None
        self._points, self._summands = points, points.summands
        self._members: np.typing.NDArray[np.int8] | None = None

    def follow(self, centroids: Floats) -> int | None:
        """Assign to these (scaled) centroids. Returns how many points switched."""
        self.labels = self._points.membership(centroids)
        members = self.labels.view(np.int8)
        before, self._members = self._members, members
        if before is None:
            self.totals = ExactTotals(members.astype(np.float64) @ self._summands)
            return None
        change = members - before
        switched = (np.bitwise_or.reduce(change) != 0).nonzero()[0]
        if not len(switched):
            return 0
        moved = change.take(switched, axis=1).astype(np.float64)
        gained = moved.dot(take_rows(self._summands, switched))
        self.totals = ExactTotals(self.totals.sums + gained)
        return len(switched)
