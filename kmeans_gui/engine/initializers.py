"""Ways to place the first centroids. A new one is a function and a row of `STARTS`."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from numpy.random import RandomState

from kmeans_gui import progress
from kmeans_gui.engine.fast.seeding import NearestDistances
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import Centroids
from kmeans_gui.errors import InputError


def _random_points(points: Points, k: int, random: RandomState) -> Iterator[Centroids]:
    # The head of this permutation is `choice(N, K, replace=False)`; its tail is the redraws.
    order = random.permutation(points.n)
    chosen = points.first_distinct(order, k)
    chosen += order[: k - len(chosen)].tolist()
    yield Centroids(points.values[chosen])


def _uniform(points: Points, k: int, random: RandomState) -> Iterator[Centroids]:
    low, high = points.box
    yield Centroids(random.uniform(low, high, (k, points.d)))


def _one_by_one(
    points: Points, k: int, first: int, nominate: Callable[[NearestDistances], list[int]]
) -> Iterator[Centroids]:
    chosen = [first]
    nearest = NearestDistances(points, first)
    while len(chosen) < k:
        progress.report("Placing stars", len(chosen) / k)
        candidates = nominate(nearest)
        yield Centroids(points.values.take(chosen, axis=0), candidates=tuple(candidates))
        chosen.append(nearest.add_best(candidates))
    yield Centroids(points.values.take(chosen, axis=0))


def _farthest_first(points: Points, k: int, random: RandomState) -> Iterator[Centroids]:
    first = random.randint(points.n)
    return _one_by_one(points, k, first, lambda nearest: [int(nearest.distances.argmax())])


def _plus_plus(points: Points, k: int, random: RandomState) -> Iterator[Centroids]:
    trials = 2 + int(math.log(k))
    first = int(random.random_sample() * points.n)
    return _one_by_one(points, k, first, lambda nearest: nearest.draw(random.random_sample(trials)))


@dataclass(frozen=True)
class Initializer:
    title: str
    placed: str  # completes "3 centroids start ..."
    picks: Callable[
        [Points, int, RandomState], Iterator[Centroids]
    ]  # the last one has all K centroids
    next_pick: str = ""  # how the next centroid is chosen, for starts that go one by one

    def stars(self, points: Points, k: int, random: RandomState) -> Centroids:
        return deque(self.picks(points, k, random), maxlen=1)[0]


INITIALIZERS = {
    "random": Initializer("Random points", "on random data points", _random_points),
    "uniform": Initializer("Anywhere", "at random places in the data's box", _uniform),
    "farthest": Initializer(
        "Farthest first",
        "each as far as can be from those before",
        _farthest_first,
        "The bolder a point, the farther it is from every star. The farthest (ringed) is next.",
    ),
    "k-means++": Initializer(
        "k-means++",
        "spread out by k-means++",
        _plus_plus,
        "The bolder a point, the likelier it is drawn. "
        "Of those drawn (ringed), the one that lowers the cost most is next.",
    ),
}


def initializer_named(name: str) -> Initializer:
    if name not in INITIALIZERS:
        raise InputError(f"Unknown start {name!r}: choose from {', '.join(INITIALIZERS)}.")
    return INITIALIZERS[name]
