"""Speed-up: keep each cluster's sums, and update them from the points that switched.

Sums are taken around an anchor: zero, or else one of the cluster's own points. That keeps them
exact for whole numbers and for identical points, and precise at any offset. A cluster is counted
afresh once rounding could show: when far more has passed through its sums than is left in them.
"""

from dataclasses import dataclass

import numpy as np

from kmeans_gui.arrays import Floats, Ints, Labels, Mask, blocks, look_up
from kmeans_gui.engine.distances import WIDE, squared_lengths, to_own_centroid

_FEW_CLUSTERS = 10
_MOST_TRAFFIC = 1_000.0  # in multiples of the cluster's scatter


@dataclass(slots=True, eq=False)
class ClusterSums:
    """Never changed once it is returned, so steps can keep it."""

    anchors: Floats  # K x D
    sums: Floats  # K x (D + 2): offsets from the anchor, their squared lengths, the count
    traffic: Floats  # K: squared lengths of everything that was ever added

    @property
    def sizes(self) -> Floats:
        return self.sums[:, -1]

    def _mean_offsets(self) -> Floats:
        return self.sums[:, :-2] / np.maximum(self.sums[:, -1:], 1)

    def means(self) -> Floats:
        return self.anchors + self._mean_offsets()

    def costs(self, centroids: Floats) -> Floats:
        """Each cluster's sum of squared distances to its row of `centroids`."""
        reach = centroids - self.anchors
        pull = self.sizes[:, None] * reach - 2 * self.sums[:, :-2]
        return np.asarray(np.maximum(self.sums[:, -2] + np.vecdot(reach, pull), 0))

    def blurred(self, most_traffic: float = _MOST_TRAFFIC) -> Mask:
        scatter = self.sums[:, -2] - np.vecdot(self.sums[:, :-2], self._mean_offsets())
        return np.asarray(self.traffic > most_traffic * scatter)


def count_all(values: Floats, labels: Labels, k: int) -> ClusterSums:
    stride = max(len(values) // 4096, 16)
    anchors = np.zeros((k, values.shape[1]))
    if _count(values[::stride], labels[::stride], anchors).blurred(_MOST_TRAFFIC / 4).any():
        # Any member will do. A cluster that the sample misses is mended by `_sharpen`.
        anchors[labels[::stride]] = values[::stride]
    return _sharpen(_count(values, labels, anchors), values, labels)


def _count(values: Floats, labels: Labels, anchors: Floats) -> ClusterSums:
    (sums,) = _sums(values, anchors, labels)
    return ClusterSums(anchors, sums, sums[:, -2])


def count_switched(
    cluster_sums: ClusterSums, values: Floats, labels: Labels, switched: Ints, old: Labels
) -> ClusterSums:
    if len(switched) > 0.4 * len(values):
        return count_all(values, labels, len(cluster_sums.anchors))
    arrived, left = _sums(values, cluster_sums.anchors, labels, old, which=switched)
    updated = ClusterSums(
        cluster_sums.anchors,
        cluster_sums.sums + arrived - left,
        cluster_sums.traffic + arrived[:, -2],
    )
    return _sharpen(updated, values, labels)


def _sharpen(cluster_sums: ClusterSums, values: Floats, labels: Labels) -> ClusterSums:
    """Recount the blurred clusters, each around the member nearest to its mean."""
    blurred = cluster_sums.blurred()
    if not np.count_nonzero(blurred):
        return cluster_sums
    members = look_up(blurred, labels).nonzero()[0]
    rows, owners = values.take(members, axis=0), labels.take(members)
    distances = to_own_centroid(rows, cluster_sums.means(), owners)
    least = np.full(len(blurred), np.inf)
    np.minimum.at(least, owners, distances)
    central = distances == least.take(owners)
    anchors = cluster_sums.anchors.copy()
    anchors[owners[central]] = rows[central]
    fresh = _count(rows, owners, anchors)
    sums = np.where(blurred[:, None], fresh.sums, cluster_sums.sums)
    return ClusterSums(anchors, sums, np.where(blurred, fresh.traffic, cluster_sums.traffic))


def _sums(values: Floats, anchors: Floats, *labelings: Labels, which: Ints | None = None) -> Floats:
    """For each labeling, the `ClusterSums.sums` of the points `which` (or all)."""
    k, d = anchors.shape
    anchored = np.count_nonzero(anchors) > 0
    sums = np.zeros((len(labelings), k, d + 2))
    for block in blocks(len(values if which is None else which), max(d // 2, 8)):
        rows = values[block] if which is None else values.take(which[block], axis=0)
        offsets, squares = rows, None
        for total, labels in zip(sums, labelings, strict=True):
            bins = labels[block] if which is None else labels.take(which[block])
            if anchored:
                offsets = rows - anchors.take(bins, axis=0)
            if anchored or squares is None:
                squares = squared_lengths(offsets) if d < WIDE else np.vecdot(offsets, offsets)
            if d < WIDE and (k > _FEW_CLUSTERS or len(bins) < 2_000):
                total[:, :d] += np.array([np.bincount(bins, column, k) for column in offsets.T]).T
                total[:, d] += np.bincount(bins, squares, k)
                total[:, d + 1] += np.bincount(bins, None, k)
            else:  # bincount stalls on long runs of one label; a product does not
                membership = (bins == np.arange(k, dtype=np.uint8)[:, None]).astype(np.float64)
                total[:, :d] += membership @ offsets
                total[:, d] += membership @ squares
                total[:, d + 1] += membership @ np.ones(len(bins))
    return sums
