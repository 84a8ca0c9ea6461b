"""Speed-up for large data: look again only at the points whose label can have changed.

A point keeps its centroid until the centroids have moved, in total, as far as its margin over the
runner-up (Hamerly's bounds).
"""

import math

import numpy as np

from kmeans_gui.arrays import Floats, Ints
from kmeans_gui.engine.fast.cluster_sums import count_all, count_switched
from kmeans_gui.engine.points import Points

# Covers the rounding of float32 bounds.
_SAFETY = 1 + 2.0**-21
_LARGEST_DRIFT = 1e30


class BoundedClusters:
    def __init__(self, points: Points) -> None:
        self._points = points
        self._centroids: Floats | None = None

    def follow(self, centroids: Floats) -> int | None:
        """Assign to these (scaled) centroids. Returns how many points switched."""
        before, self._centroids = self._centroids, centroids
        values = self._points.scaled
        if before is None:
            self._check_all(centroids)
            self.totals = count_all(values, self.labels, len(centroids))
            return None
        old = self.labels
        switched = self._check_due(centroids, centroids - before)
        if len(switched):
            self.totals = count_switched(self.totals, values, self.labels, switched, old)
        return len(switched)

    def _check_all(self, centroids: Floats) -> None:
        # A point's bound is the drift at which its margin may be used up.
        self._drift = 0.0
        self.labels, self._bounds = self._points.nearest_with_margin(centroids)

    def _check_due(self, centroids: Floats, moves: Floats) -> Ints:
        # A margin shrinks by at most the two longest moves: its own centroid's and a rival's.
        longest = sorted(np.vecdot(moves, moves).tolist())[-2:]
        self._drift += sum(map(math.sqrt, longest)) * _SAFETY
        due = self._bounds <= min(self._drift * _SAFETY, _LARGEST_DRIFT)
        old = self.labels
        # With few centroids and many columns, fetching a point costs as much as measuring it.
        worth_picking = 0.35 if self._points.d > 4 * len(centroids) else 0.6
        if np.count_nonzero(due) > worth_picking * len(due):
            self._check_all(centroids)
            return np.flatnonzero(self.labels != old)
        stale = due.nonzero()[0]
        labels, margins = self._points.nearest_with_margin(centroids, stale)
        margins += min(self._drift, _LARGEST_DRIFT)
        self._bounds[stale] = margins
        changed = (labels != old.take(stale)).nonzero()[0]
        switched: Ints = stale.take(changed)
        self.labels = old.copy()
        self.labels[switched] = labels.take(changed)
        return switched
