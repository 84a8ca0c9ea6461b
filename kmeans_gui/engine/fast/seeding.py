"""Each point's squared distance to the nearest of a growing set of centroids."""

from functools import cached_property

import numpy as np

from kmeans_gui.arrays import Floats, Ints, blocks
from kmeans_gui.engine.distances import WIDE, squared_distances, to_one_centroid
from kmeans_gui.engine.fast.prefilter import Float32Prefilter
from kmeans_gui.engine.points import Points

PLAIN_VALUES = 20_000  # up to here the plain definition is also the fastest
_RUN = 4096  # draws search the totals of runs this long, then one run


class NearestDistances:
    def __init__(self, points: Points, first: int) -> None:
        self._points = points
        self._small = points.values.size <= PLAIN_VALUES or points.weights is not None
        self._rows = np.asfortranarray(points.scaled) if points.d < WIDE else points.scaled
        self.distances = points.weighted(to_one_centroid(self._rows, self._rows[first]))

    @cached_property
    def _prefilter(self) -> Float32Prefilter:
        return (
            Float32Prefilter(self._rows, whole=True)
            if self._points.d < WIDE
            else self._points.prefilter
        )

    def draw(self, uniforms: Floats) -> list[int]:
        """One point for each number in [0, 1), with chances in proportion to `distances`."""
        if len(self.distances) <= _RUN:
            totals = self.distances.cumsum()
            return list(totals[:-1].searchsorted(uniforms * totals[-1], "right").tolist())
        totals = np.add.reduceat(self.distances, np.arange(0, len(self.distances), _RUN)).cumsum()
        drawn = []
        for target in uniforms * totals[-1]:
            run = int(totals[:-1].searchsorted(target, "right"))
            within = self.distances[run * _RUN : (run + 1) * _RUN].cumsum()
            rest = target - (totals[run - 1] if run else 0.0)
            drawn.append(run * _RUN + int(within[:-1].searchsorted(rest, "right")))
        return drawn

    def add_best(self, candidates: list[int]) -> int:
        """Add the candidate that leaves the lowest cost, the first of them in a tie."""
        rows = self._rows
        if self._small:
            options = self._points.weighted(
                squared_distances(rows, self._points.scaled.take(candidates, axis=0))
            )
            best = np.add.reduce(np.minimum(options, self.distances, out=options), axis=1).argmin()
            self.distances = options[best]
            return candidates[int(best)]
        wide = self._points.d >= WIDE
        candidates = self._shortlist(candidates) if len(candidates) > 1 else candidates
        winner = candidates[self._costs(candidates).argmin() if len(candidates) > 1 else 0]
        for block in blocks(len(rows), max(self._points.d // 16, 2)):
            near = self._maybe_nearer(winner, block) if wide else slice(None)
            known = self.distances[block]
            known[near] = np.minimum(known[near], to_one_centroid(rows[block][near], rows[winner]))
        return winner

    def _costs(self, candidates: list[int]) -> Floats:
        centroids, costs = self._rows[candidates], np.zeros(len(candidates))
        for block in blocks(len(self._rows), centroids.size):
            options = squared_distances(self._rows[block], centroids)
            costs += np.minimum(options, self.distances[block], out=options).sum(axis=1)
        return costs

    def _shortlist(self, candidates: list[int]) -> list[int]:
        """Speed-up: drop the candidates that float32 can tell are not the best."""
        prefilter = self._prefilter
        weights = prefilter.weights(self._rows[candidates])
        assert weights is not None
        costs = np.zeros(len(candidates))
        for block in blocks(self._points.n, max(self._points.d // 16, 2)):
            options = prefilter.distances(weights, prefilter.rows[block])
            costs += np.minimum(options, self.distances[block].astype(np.float32)).sum(axis=1)
        doubt = prefilter.total_error + prefilter.relative_error * costs.max()
        return [candidates[index] for index in np.flatnonzero(costs <= costs.min() + 2 * doubt)]

    def _maybe_nearer(self, cluster: int, block: slice) -> Ints:
        """Speed-up: the points that float32 cannot rule out."""
        prefilter = self._prefilter
        weights = prefilter.weights(self._rows[[cluster]])
        assert weights is not None
        least = prefilter.rows[block] @ prefilter.lowered(weights)[0]
        return np.flatnonzero(least <= self.distances[block])
