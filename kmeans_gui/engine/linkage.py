"""The tree of an agglomerative clustering."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from kmeans_gui import progress
from kmeans_gui.arrays import Floats, Labels, blocks
from kmeans_gui.engine.points import Points
from kmeans_gui.i18n import tr
from kmeans_gui.limits import MAX_K

# Lance and Williams: the distances to the union of A and B, from those to A, to B and between
# them, and from the sizes of A, of B and of every cluster.
Linkage = Callable[[Floats, Floats, float, float, float, Floats], Any]


class Split(NamedTuple):
    """Going down the tree, cluster `parent` gives up these points to a new, last cluster."""

    parent: int
    points: list[int]
    height: float


@dataclass(frozen=True, eq=False)
class Tree:
    """The top of the hierarchy. A cluster has the same number at every K."""

    n: int
    splits: tuple[Split, ...]

    @classmethod
    def of(cls, points: Points, linkage: Linkage) -> "Tree":
        merges = sorted(_merges(points.scaled, linkage), key=lambda merge: merge[2])
        owners, members = list(range(points.n)), {point: [point] for point in range(points.n)}
        halves = []
        for row, (a, b, height) in enumerate(merges, points.n):
            pair = sorted((_root(owners, a), _root(owners, b)))
            larger, smaller = sorted(pair, key=lambda node: -len(members[node]))
            halves.append((row, larger, smaller, members[smaller].copy(), height / points.unit))
            members[row] = members.pop(larger)
            members[row] += members.pop(smaller)
            owners[larger] = owners[smaller] = row
            owners.append(row)
        numbers, splits = {2 * points.n - 2: 0}, []
        for new, (row, larger, smaller, leaving, height) in enumerate(halves[:-MAX_K:-1], 1):
            numbers[larger], numbers[smaller] = numbers[row], new
            splits.append(Split(numbers[row], leaving, height))
        return cls(points.n, tuple(splits))

    def labels(self, k: int) -> Labels:
        labels = np.zeros(self.n, np.uint8)
        for new, split in enumerate(self.splits[: k - 1], 1):
            labels[split.points] = new
        return labels


def _root(owners: list[int], node: int) -> int:
    while owners[node] != node:
        owners[node] = owners[owners[node]]
        node = owners[node]
    return node


def _merges(rows: Floats, linkage: Linkage) -> Iterator[tuple[int, int, float]]:
    """By a chain of nearest neighbors. SciPy's own holds the interpreter's lock throughout."""
    from scipy.spatial.distance import cdist

    n = len(rows)
    distances, sizes, chain = np.empty((n, n)), np.ones(n), list[int]()
    for block in blocks(n, n // 8 + 1):
        progress.report(tr("Measuring every pair"), block.start / n)
        cdist(rows[block], rows, out=distances[block])
    np.fill_diagonal(distances, np.inf)
    gone = np.zeros(n)  # infinite for a cluster that has been merged away
    for done in range(n - 1):
        if done % 128 == 0:
            progress.report(tr("Merging points"), done / n)
        chain = chain or [int(gone.argmin())]
        while True:
            row = distances[chain[-1]] + gone
            nearest = int(row.argmin())
            if len(chain) > 1 and row[chain[-2]] <= row[nearest]:
                break
            chain.append(nearest)
        a, b = sorted((chain.pop(), chain.pop()))
        height, gone[a] = distances[a, b], np.inf
        united = linkage(distances[a] + gone, distances[b], height, sizes[a], sizes[b], sizes)
        united[b] = np.inf
        distances[b] = distances[:, b] = united
        sizes[b] += sizes[a]
        yield a, b, float(height)
