"""Guesses at a better place for the centroids of a finished run."""

from collections.abc import Iterator

import numpy as np

from kmeans_gui.arrays import Floats, Labels, sum_by
from kmeans_gui.engine.distances import squared_distances, squared_lengths
from kmeans_gui.engine.points import Points

_SAMPLED_VALUES = 400_000  # enough to tell which way a cluster is long
_HOPELESS = 5  # a merge that costs this many times what a split saves is not worth a run


def splits(points: Points, centroids: Floats, labels: Labels) -> tuple[Floats, Floats]:
    """Cut each cluster across its longest axis: the cost saved (K), and the halves (2 x K x D)."""
    k, stride = len(centroids), points.values.size // _SAMPLED_VALUES + 1
    centers, owners = points.scale(centroids), labels[::stride].astype(np.intp)
    offsets = np.ascontiguousarray((points.scaled[::stride] - centers.take(owners, axis=0)).T)

    def sums(weights: Floats) -> Floats:
        return np.array([sum_by(owners, column * weights, k) for column in offsets])

    def along(axes: Floats) -> Floats:
        axes = axes / np.maximum(np.abs(axes).max(axis=0), 1e-300)
        return np.asarray(np.einsum("ij,ij->j", offsets, axes.take(owners, axis=1)))

    # From the farthest member, a few rounds of power iteration turn toward the longest axis.
    lengths, longest, axes = squared_lengths(offsets.T), np.zeros(k), np.zeros((points.d, k))
    np.maximum.at(longest, owners, lengths)
    far = np.flatnonzero(lengths == longest.take(owners))
    axes[:, owners[far]] = offsets[:, far]
    for _ in range(2):
        axes = sums(along(axes))
    beyond = (along(axes) > 0).astype(float)
    sizes = np.array([sum_by(owners, side, k) for side in (beyond, 1 - beyond)])
    means = (
        np.array([sums(side).T for side in (beyond, 1 - beyond)]) / np.maximum(sizes, 1)[..., None]
    )
    saved = (sizes * squared_lengths(means)).sum(axis=0) * stride
    return saved, points.unscale(centers + means)


def guided_swaps(points: Points, centroids: Floats, labels: Labels) -> Iterator[Floats]:
    """Merge the two clusters that need their own centroids least, and split one that needs two.

    The most promising come first. Those that are sure to pay are made together.
    """
    k = len(centroids)
    if k < 2:
        return
    sizes = np.bincount(labels, minlength=k).astype(float)
    weights = sizes[:, None] * sizes / np.maximum(sizes[:, None] + sizes, 1)
    losses = weights * squared_distances(points.scale(centroids), points.scale(centroids))
    np.fill_diagonal(losses, np.inf)
    partners, loss = losses.argmin(axis=1), losses.min(axis=1)
    saved, halves = splits(points, centroids, labels)
    # The smaller of a pair is the one to leave.
    stars = np.arange(k)
    loss[(partners[partners] == stars) & (sizes + stars / k > (sizes + stars / k)[partners])] = (
        np.inf
    )
    profit = saved - loss[:, None]  # leaver x split cluster
    profit[(loss[:, None] >= _HOPELESS * saved) | (stars[:, None] == stars)] = -np.inf
    profit[stars, partners] = -np.inf

    def swapped(pairs: list[tuple[int, int]]) -> Floats:
        moved = centroids.copy()
        for leaver, split in pairs:
            partner = partners[leaver]
            share = sizes[leaver] / max(sizes[leaver] + sizes[partner], 1)
            moved[partner] += share * (centroids[leaver] - centroids[partner])
            moved[[leaver, split]] = halves[:, split]
        return moved

    def best_pair(of: Floats) -> tuple[int, int]:
        return divmod(int(of.argmax()), k)

    free, sure = profit.copy(), []
    while free.max() > 0:
        sure.append(best_pair(free))
        used = [*sure[-1], partners[sure[-1][0]]]
        free[used], free[:, used], free[np.isin(partners, used)] = -np.inf, -np.inf, -np.inf
    if sure:
        yield swapped(sure)
    while profit.max() > -np.inf:
        leaver, split = best_pair(profit)
        yield swapped([(leaver, split)])
        # A failure counts against both, so that the next try is somewhere else.
        profit[leaver] -= loss[leaver] / 8
        profit[:, split] -= saved[split] / 8
        profit[leaver, split] = -np.inf


def nudge(points: Points, centroids: Floats, labels: Labels) -> Floats | None:
    """Hartigan's rule: a border point pays to switch if the two means then follow it."""
    k, everyone = len(centroids), np.arange(points.n)
    sizes, centers = np.bincount(labels, minlength=k), points.scale(centroids).copy()
    distances = squared_distances(points.scaled, centers)
    leaving = distances[labels, everyone] * ((sizes > 1) * sizes / np.maximum(sizes - 1, 1))[labels]
    distances *= (sizes / (sizes + 1))[:, None]
    distances[labels, everyone] = np.inf
    profit, used = leaving - distances.min(axis=0), set[int]()
    paying = np.flatnonzero(profit > 1e-9 * leaving)
    for point in paying[np.argsort(-profit[paying], kind="stable")]:
        old, new = int(labels[point]), int(distances[:, point].argmin())
        if not used & {old, new}:
            used |= {old, new}
            centers[old] += (centers[old] - points.scaled[point]) / (sizes[old] - 1)
            centers[new] += (points.scaled[point] - centers[new]) / (sizes[new] + 1)
    return points.unscale(centers) if used else None
