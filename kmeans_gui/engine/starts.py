"""Ways to place the first stars. A new one is a function and a row of `STARTS`."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from numpy.random import RandomState

from kmeans_gui import progress
from kmeans_gui.engine.coverage import Coverage
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import Stars
from kmeans_gui.errors import InputError


def _random_points(points: Points, k: int, random: RandomState) -> Iterator[Stars]:
    # The head of this permutation is `choice(N, K, replace=False)`; its tail is the redraws.
    order = random.permutation(points.n)
    chosen = points.first_distinct(order, k)
    chosen += order[: k - len(chosen)].tolist()
    yield Stars(points.values[chosen])


def _uniform(points: Points, k: int, random: RandomState) -> Iterator[Stars]:
    low, high = points.box
    yield Stars(random.uniform(low, high, (k, points.d)))


def _one_by_one(
    points: Points, k: int, first: int, nominate: Callable[[Coverage], list[int]]
) -> Iterator[Stars]:
    chosen = [first]
    coverage = Coverage(points, first)
    while len(chosen) < k:
        progress.report("Placing stars", len(chosen) / k)
        candidates = nominate(coverage)
        yield Stars(points.values.take(chosen, axis=0), candidates=tuple(candidates))
        chosen.append(coverage.add_best(candidates))
    yield Stars(points.values.take(chosen, axis=0))


def _farthest_first(points: Points, k: int, random: RandomState) -> Iterator[Stars]:
    first = random.randint(points.n)
    return _one_by_one(points, k, first, lambda coverage: [int(coverage.distances.argmax())])


def _plus_plus(points: Points, k: int, random: RandomState) -> Iterator[Stars]:
    trials = 2 + int(math.log(k))
    first = int(random.random_sample() * points.n)
    return _one_by_one(
        points, k, first, lambda coverage: coverage.draw(random.random_sample(trials))
    )


@dataclass(frozen=True)
class Start:
    title: str
    placed: str  # completes "3 stars start ..."
    picks: Callable[[Points, int, RandomState], Iterator[Stars]]  # the last one has all K stars
    next_pick: str = ""  # how the next star is chosen, for starts that go one by one

    def stars(self, points: Points, k: int, random: RandomState) -> Stars:
        return deque(self.picks(points, k, random), maxlen=1)[0]


STARTS = {
    "random": Start("Random points", "on random data points", _random_points),
    "uniform": Start("Anywhere", "at random places in the data's box", _uniform),
    "farthest": Start(
        "Farthest first",
        "each as far as can be from those before",
        _farthest_first,
        "The bolder a point, the farther it is from every star. The farthest (ringed) is next.",
    ),
    "k-means++": Start(
        "k-means++",
        "spread out by k-means++",
        _plus_plus,
        "The bolder a point, the likelier it is drawn. "
        "Of those drawn (ringed), the one that lowers the cost most is next.",
    ),
}


def start_named(name: str) -> Start:
    if name not in STARTS:
        raise InputError(f"Unknown start {name!r}: choose from {', '.join(STARTS)}.")
    return STARTS[name]
