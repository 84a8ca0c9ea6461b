"""Ward's hierarchy: merge the two clusters whose union raises the sum of squares least."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from kmeans_gui import progress
from kmeans_gui.arrays import Labels
from kmeans_gui.engine.fixed_labels import FixedLabels
from kmeans_gui.engine.method import Method, Words
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import Assignment, Centroids, Step
from kmeans_gui.errors import InputError
from kmeans_gui.limits import MAX_K

MAX_POINTS = 5_000  # the distances between all pairs are held twice: 200 MB


class Split(NamedTuple):
    """Going down the tree, cluster `parent` gives up these points to a new, last cluster."""

    parent: int
    points: list[int]
    height: float  # Ward's distance, which is the square root of twice the rise in cost


@dataclass(frozen=True, eq=False)
class Tree:
    """The top of the hierarchy. A cluster has the same number at every K."""

    n: int
    splits: tuple[Split, ...]

    def labels(self, k: int) -> Labels:
        labels = np.zeros(self.n, np.uint8)
        for new, split in enumerate(self.splits[: k - 1], 1):
            labels[split.points] = new
        return labels


_trees: WeakKeyDictionary[Points, Tree] = WeakKeyDictionary()


def tree_of(points: Points) -> Tree:
    if points not in _trees:
        _trees[points] = Tree(points.n, tuple(_splits(points)))
    return _trees[points]


def _splits(points: Points) -> Iterator[Split]:
    if points.n == 1:
        return
    progress.report("Merging points")
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import pdist

    merges, n = linkage(pdist(points.scaled), "ward"), points.n
    members = {point: [point] for point in range(n)}
    halves = []
    for row, pair in enumerate(merges[:, :2].astype(int).tolist()):
        larger, smaller = sorted(pair, key=lambda node: -len(members[node]))
        halves.append((larger, smaller, members[smaller].copy()))
        members[n + row] = members.pop(larger)
        members[n + row] += members.pop(smaller)
    numbers = {2 * n - 2: 0}
    for new, row in enumerate(range(n - 2, max(n - 1 - MAX_K, -1), -1), 1):
        larger, smaller, leaving = halves[row]
        numbers[larger], numbers[smaller] = numbers[n + row], new
        yield Split(numbers[larger], leaving, merges[row, 2] / points.unit)


class Ward(Method):
    words = Words(
        title="Hierarchy",
        about="Ward's method merges clusters two at a time, which gives every K at once",
        objective="sum of squares",
        meaning="rises as clusters merge",
        pseudocode=(
            "make each point a cluster",
            "repeat",
            "    find the pair that is cheapest to merge",
            "    merge them",
            "until K clusters are left",
        ),
        formulas=(("sum of squares", r"\sum_{k=1}^K\;\sum_{i\in C_k}\,\Vert x_i-\mu_k\Vert^2"),),
        assign_button="Merge",
    )
    iterative = False
    has_regions = False

    @classmethod
    def check(cls, n: int, d: int, k: int) -> None:
        if n > MAX_POINTS:
            raise InputError(
                f"Ward's hierarchy needs memory for every pair of points, and {n:,} points are "
                f"past its limit of {MAX_POINTS:,}."
            )

    def cut(self, k: int, *, last: bool = True) -> Step:
        groups = FixedLabels(self.points, tree_of(self.points).labels(k), k)
        return Step(
            "merge", self.points.n - k, groups.means(), groups, "converged" if last else None
        )

    def merges(self, k: int) -> Iterator[Step]:
        """The last merges on the way to K clusters; the early ones are too many to watch."""
        for clusters in range(min(max(k + 8, 20), self.points.n, MAX_K), k - 1, -1):
            yield self.cut(clusters, last=clusters == k)

    def assign(self, stars: Centroids) -> Assignment:
        raise InputError("Ward's hierarchy has no start: it merges the points that are there.")

    def update(self, stars: Centroids) -> Centroids:
        raise InputError("Ward's hierarchy has no stars to move.")
