"""Squared distance by its plain definition. Every fast path must agree with this file."""

import numpy as np

from kmeans_gui.arrays import Floats, Labels, blocks

# NumPy is slow along a short last axis, so narrower data is walked column by column.
WIDE = 8


def squared_distances(rows: Floats, centroids: Floats) -> Floats:
    """K x N."""
    if rows.shape[1] < WIDE:
        offsets = np.subtract(rows.T[:, None, :], centroids.T[:, :, None], order="C")
        offsets *= offsets
        total: Floats = offsets[0]
        for column in offsets[1:]:
            total += column
        return total
    return squared_lengths(rows - centroids[:, None, :])


def squared_lengths(offsets: Floats) -> Floats:
    """Sums the squares along the last axis."""
    squares = offsets * offsets
    if offsets.shape[-1] >= WIDE:
        return np.asarray(squares.sum(axis=-1))
    total: Floats = squares[..., 0]
    for column in range(1, offsets.shape[-1]):
        total = total + squares[..., column]
    return total


def plain_nearest(rows: Floats, centroids: Floats) -> Labels:
    """An exact tie goes to the lowest index."""
    labels = np.empty(len(rows), np.uint8)
    for block in blocks(len(rows), centroids.size):
        labels[block] = squared_distances(rows[block], centroids).argmin(axis=0)
    return labels


def to_own_centroid(rows: Floats, centroids: Floats, labels: Labels) -> Floats:
    result = np.empty(len(rows))
    for block in blocks(*rows.shape):
        result[block] = squared_lengths(rows[block] - centroids.take(labels[block], axis=0))
    return result


def to_one_centroid(rows: Floats, centroid: Floats) -> Floats:
    result = np.empty(len(rows))
    for block in blocks(*rows.shape):
        if rows.shape[1] < WIDE:
            result[block] = squared_distances(rows[block], centroid[None])[0]
        else:
            offsets = rows[block] - centroid
            result[block] = np.vecdot(offsets, offsets)
    return result
