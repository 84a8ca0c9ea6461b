"""Ward's hierarchy: merge the two clusters whose union raises the sum of squares least."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kmeans_gui import progress
from kmeans_gui.arrays import Labels
from kmeans_gui.engine.hard_assignment import fixed_labels
from kmeans_gui.engine.method import Method, Words
from kmeans_gui.engine.methods import register
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import Step, Story
from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr, tr_noop, trn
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


def _splits(points: Points) -> Iterator[Split]:
    if points.n == 1:
        return
    progress.report(tr("Merging points"))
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


@register
class Ward(Method):
    def steps(self, k: int, seed: int) -> Iterator[Step]:
        """The last merges on the way to K clusters; the early ones are too many to watch."""
        most = min(max(k + 8, 20), self.points.n, MAX_K)
        return (self._cut(count, k, first=count == most) for count in range(most, k - 1, -1))

    def solve(self, k: int, seed: int) -> Step:
        return self._cut(k, k, first=True)

    def _cut(self, count: int, k: int, *, first: bool) -> Step:
        points, merges = self.points, self.points.n - count
        tree = points.memo(self.name, lambda: Tree(points.n, tuple(_splits(points))))
        if not first:
            text = tr(
                "Cluster {old} (ringed) merged into {new}, the cheapest merge there was.",
                old=count + 1,
                new=tree.splits[count - 1].parent + 1,
            )
        elif merges:
            text = trn(
                "{n} merge of near neighbors came before this.",
                "{n} merges of near neighbors came before this.",
                merges,
            )
        else:
            text = tr("Each point starts as a cluster of its own.")
        story = Story(trn("{n} cluster", "{n} clusters", count), text, 4 if count == k else 3, tree)
        means, assignment = fixed_labels(points, tree.labels(count), count)
        return Step("merge", merges, means, assignment, "converged" if count == k else None, story)

    @classmethod
    def check(cls, n: int, d: int, k: int) -> None:
        if n > MAX_POINTS:
            message = tr(
                "A hierarchy needs memory for every pair of points, and {n:,} points are past "
                "its limit of {limit:,}.",
                n=n,
                limit=MAX_POINTS,
            )
            raise InputError(message)

    name, rank, chooses_k, overlays = "ward", 10, "by elbow", ("distances", "tree")
    words = Words(
        title=tr_noop("Hierarchy"),
        about=tr_noop("Ward's method merges clusters two at a time, which gives every K at once"),
        objective=tr_noop("Sum of squares"),
        the_objective=tr_noop("The sum of squares"),
        meaning=tr_noop("rises as clusters merge"),
        pseudocode=tr_noop(
            "make each point a cluster\n"
            "repeat\n"
            "    find the pair that is cheapest to merge\n"
            "    merge them\n"
            "until K clusters are left"
        ),
        formulas=(
            (tr_noop("sum of squares"), r"\sum_{k=1}^K\;\sum_{i\in C_k}\,\Vert x_i-\mu_k\Vert^2"),
        ),
        step_button=tr_noop("Merge"),
        legend=tr_noop("● merge"),
    )
