"""Guesses at a better place for the centroids of a finished run."""

from collections.abc import Iterator

import numpy as np

from kmeans_gui.arrays import Floats, Labels, sum_by
from kmeans_gui.engine.distances import WIDE, squared_distances, squared_lengths
from kmeans_gui.engine.points import Points

_SAMPLED_VALUES = 400_000  # enough to tell which way a cluster is long
_HOPELESS = 5  # a merge that costs this many times what a split saves is not worth a run


def splits(points: Points, centroids: Floats, labels: Labels) -> tuple[Floats, Floats]:
    """Cut each cluster in two: the cost saved (K), and the halves (2 x K x D)."""
    k, stride = len(centroids), points.values.size // _SAMPLED_VALUES + 1
    centers, owners = points.scale(centroids), labels[::stride].astype(np.intp)
    offsets = np.ascontiguousarray((points.scaled[::stride] - centers.take(owners, axis=0)).T)

    counts = points.weighted(np.ones(points.n))[::stride]

    def sums(weights: Floats) -> Floats:
        """D x K."""
        if points.d >= WIDE:
            return np.asarray(
                offsets @ ((owners[:, None] == np.arange(k)) * (weights * counts)[:, None])
            )
        return np.array([sum_by(owners, column * weights * counts, k) for column in offsets])

    def along(axes: Floats) -> Floats:
        axes = axes / np.maximum(np.abs(axes).max(axis=0), 1e-300)
        return np.asarray(np.einsum("ij,ij->j", offsets, axes.take(owners, axis=1)))

    # From the farthest member, a few rounds of power iteration turn toward the longest axis.
    lengths, longest, axes = squared_lengths(offsets.T), np.zeros(k), np.zeros((points.d, k))
    np.maximum.at(longest, owners, lengths)
    far = np.flatnonzero(lengths == longest.take(owners))
    axes[:, owners[far]] = offsets[:, far]
    farthest = axes
    for _ in range(2):
        axes = sums(along(axes))
    # Through the mean, or half way to the farthest member, which parts a few far points best.
    reach, saved, halves = along(axes), np.full(k, -1.0), np.empty((2, k, points.d))
    outward = along(farthest)
    for beyond in (
        reach > 0,
        outward > (longest / np.maximum(np.abs(farthest).max(axis=0), 1e-300) / 2).take(owners),
    ):
        sides = beyond.astype(float), (~beyond).astype(float)
        sizes = np.array([sum_by(owners, side * counts, k) for side in sides])
        means = np.array([sums(side).T for side in sides]) / np.maximum(sizes, 1)[..., None]
        gain = (sizes * squared_lengths(means)).sum(axis=0) * stride
        halves[:, gain > saved] = (centers + means)[:, gain > saved]
        saved = np.maximum(saved, gain)
    return saved, points.unscale(halves)


def guided_swaps(points: Points, centroids: Floats, labels: Labels) -> Iterator[Floats]:
    """Merge the two clusters that need their own centroids least, and split one that needs two.

    The most promising come first. Those that are sure to pay are made together.
    """
    k = len(centroids)
    if k < 2:
        return
    sizes = np.bincount(labels, points.weights, k).astype(float)
    weights = sizes[:, None] * sizes / np.maximum(sizes[:, None] + sizes, 1)
    losses = weights * squared_distances(points.scale(centroids), points.scale(centroids))
    np.fill_diagonal(losses, np.inf)
    partners, loss = losses.argmin(axis=1), losses.min(axis=1)
    saved, halves = splits(points, centroids, labels)
    # The smaller of a pair is the one to leave.
    every = np.arange(k)
    loss[(partners[partners] == every) & (sizes + every / k > (sizes + every / k)[partners])] = (
        np.inf
    )
    profit = saved - loss[:, None]  # leaver x split cluster
    profit[(loss[:, None] >= _HOPELESS * saved) | (every[:, None] == every)] = -np.inf
    profit[every, partners] = -np.inf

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
