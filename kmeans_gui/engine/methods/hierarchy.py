"""Agglomerative clustering: merge the two nearest clusters, for four meanings of "nearest"."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import ClassVar

import numpy as np

from kmeans_gui.arrays import Floats, Ints, Labels, blocks
from kmeans_gui.engine.distances import squared_distances
from kmeans_gui.engine.hard_assignment import fixed_labels, mean
from kmeans_gui.engine.linkage import Tree
from kmeans_gui.engine.method import Method, Overlay, Words
from kmeans_gui.engine.methods import register
from kmeans_gui.engine.step import Step, Story
from kmeans_gui.i18n import tr, tr_noop, trn
from kmeans_gui.limits import MAX_K

MAX_POINTS = 5_000  # the distances between all pairs are held: 200 MB
FEW_POINTS = 26  # of so few, every merge is shown, with its table of distances
_words = partial(
    Words,
    title=tr_noop("Hierarchy"),
    about=tr_noop("Merges clusters two at a time, which gives every K at once"),
    pseudocode=tr_noop(
        "make each point a cluster\n"
        "repeat\n"
        "    find the two nearest clusters\n"
        "    merge them\n"
        "until K clusters are left"
    ),
    step_button=tr_noop("Merge"),
)


class Hierarchy(Method):
    overlays: ClassVar[tuple[Overlay, ...]] = ("tree",)
    why: str  # the two were merged

    @staticmethod
    @abstractmethod
    def linkage(a: Floats, b: Floats, ab: float, na: float, nb: float, sizes: Floats) -> Floats:
        """Every cluster's distance to the union of A and B."""

    @abstractmethod
    def distance(self, first: Floats, second: Floats) -> float:
        """Between two clusters, by the definition."""

    @abstractmethod
    def with_link(self, story: Story, first: Ints, second: Ints) -> Story: ...

    def steps(self, k: int, seed: int) -> Iterator[Step]:
        """The last merges on the way to K clusters; the early ones are too many to watch."""
        n = self.points.n
        most = n if n <= FEW_POINTS else min(max(k + 8, 20), n, MAX_K)
        return (self._cut(count, k, first=count == most) for count in range(most, k - 1, -1))

    def solve(self, k: int, seed: int) -> Step:
        return self._cut(k, k, first=True)

    def _cut(self, count: int, k: int, *, first: bool) -> Step:
        points, merges = self.points, self.points.n - count
        tree = points.memo(self.name, lambda: Tree.of(points, self.linkage))
        text = tr("Each point starts as a cluster of its own.")
        if merges:
            text = trn(
                "{n} merge of near neighbors came before this.",
                "{n} merges of near neighbors came before this.",
                merges,
            )
        title, labels = trn("{n} cluster", "{n} clusters", count), tree.labels(count)
        story = Story(title, text, 4 if count == k else 3 * bool(merges), tree)
        if not first:
            parent, leaving, height = tree.splits[count - 1]
            merged = tr("Cluster {old} (ringed) merged into {new}.", old=count + 1, new=parent + 1)
            text = f"{merged} {tr(self.why, distance=height)}"
            staying = np.flatnonzero(tree.labels(count + 1) == parent)
            story = replace(story, text=text, ringed=np.array(leaving))
            story = self.with_link(story, staying, np.array(leaving))
        if points.n <= FEW_POINTS:
            groups = [points.values[labels == each] for each in range(count)]
            between = [[self.distance(a, b) for b in groups] for a in groups]
            story = replace(story, between=np.array(between))
        return self._step(labels, count, story, last=count == k)

    def _step(self, labels: Labels, count: int, story: Story, *, last: bool) -> Step:
        step = self.step_of(labels, self.points.n - count, story, last=last)
        return replace(step, phase="merge")

    def _extreme_pair(self, first: Ints, second: Ints, sign: int) -> Ints:
        """The nearest pair, or with a sign of -1 the farthest."""
        rows, best = self.points.scaled, []
        for block in blocks(len(second), len(first)):
            squares = sign * squared_distances(rows[first], rows[second[block]])
            b, a = np.unravel_index(squares.argmin(), squares.shape)
            best.append((squares[b, a], first[a], second[block][b]))
        return np.array([min(best)[1:]])

    @classmethod
    def check(cls, n: int, d: int, k: int) -> None:
        cls.check_points(n, MAX_POINTS)


@register
class Ward(Hierarchy):
    """Its distance is the square root of twice the rise in the sum of squares."""

    @staticmethod
    def linkage(a: Floats, b: Floats, ab: float, na: float, nb: float, sizes: Floats) -> Floats:
        share = 1 / (na + nb + sizes)
        squares = (sizes + na) * share * a * a + (sizes + nb) * share * b * b
        return np.asarray(np.sqrt((squares - sizes * share * ab * ab).clip(0)))

    def distance(self, first: Floats, second: Floats) -> float:
        weight = 2 * len(first) * len(second) / (len(first) + len(second))
        return float(np.sqrt(weight) * np.linalg.norm(mean(first) - mean(second)))

    def with_link(self, story: Story, first: Ints, second: Ints) -> Story:
        ends = [mean(self.points.values[each]) for each in (first, second)]
        return replace(story, segment=np.array(ends))

    def _step(self, labels: Labels, count: int, story: Story, *, last: bool) -> Step:
        means, assignment = fixed_labels(self.points, labels, count)
        step = super()._step(labels, count, story, last=last)
        return replace(step, state=means, assignment=assignment)

    name, rank, chooses_k, overlays = "ward", 10, "by elbow", ("distances", "tree")
    why = tr_noop("No merge was cheaper.")
    words = _words(
        variant=tr_noop("Ward"),
        objective=tr_noop("Sum of squares"),
        the_objective=tr_noop("The sum of squares"),
        meaning=tr_noop("rises as clusters merge"),
        formulas=(
            (tr_noop("sum of squares"), r"\sum_{k=1}^K\;\sum_{i\in C_k}\,\Vert x_i-\mu_k\Vert^2"),
        ),
        legend=tr_noop("● merge"),
    )


@register
class Single(Hierarchy):
    @staticmethod
    def linkage(a: Floats, b: Floats, ab: float, na: float, nb: float, sizes: Floats) -> Floats:
        return np.minimum(a, b)

    def distance(self, first: Floats, second: Floats) -> float:
        return float(self.metric.distances(first, second).min())

    def with_link(self, story: Story, first: Ints, second: Ints) -> Story:
        return replace(story, links=self._extreme_pair(first, second, 1))

    name, rank, words = "single", 11, _words(variant=tr_noop("Single"))
    why = tr_noop("Their nearest points are {distance:.3g} apart, the least of any two clusters.")


@register
class Complete(Hierarchy):
    @staticmethod
    def linkage(a: Floats, b: Floats, ab: float, na: float, nb: float, sizes: Floats) -> Floats:
        return np.maximum(a, b)

    def distance(self, first: Floats, second: Floats) -> float:
        return float(self.metric.distances(first, second).max())

    def with_link(self, story: Story, first: Ints, second: Ints) -> Story:
        return replace(story, links=self._extreme_pair(first, second, -1))

    name, rank, words = "complete", 12, _words(variant=tr_noop("Complete"))
    why = tr_noop("Their farthest points are {distance:.3g} apart, the least of any two clusters.")


@register
class Average(Hierarchy):
    @staticmethod
    def linkage(a: Floats, b: Floats, ab: float, na: float, nb: float, sizes: Floats) -> Floats:
        return (na * a + nb * b) / (na + nb)

    def distance(self, first: Floats, second: Floats) -> float:
        return float(self.metric.distances(first, second).mean())

    def with_link(self, story: Story, first: Ints, second: Ints) -> Story:
        """Every pair counts, but only a few of many are drawn."""
        some = (each[:: len(each) // 7 + 1] for each in (first, second))
        return replace(story, links=np.stack(np.meshgrid(*some), axis=2).reshape(-1, 2))

    name, rank, words = "average", 13, _words(variant=tr_noop("Average"))
    why = tr_noop(
        "Their points are {distance:.3g} apart on average, the least of any two clusters."
    )
