"""Ways to place the first centroids. A new one is a function and a row of `INITIALIZERS`."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from numpy.random import RandomState

from kmeans_gui import progress
from kmeans_gui.engine.fast import NearestDistances
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import Centroids
from kmeans_gui.errors import InputError
from kmeans_gui.i18n import Translated, tr, tr_noop


def _random_points(points: Points, k: int, random: RandomState) -> Iterator[Centroids]:
    # The head of this permutation is `choice(N, K, replace=False)`; its tail is the redraws.
    weights = points.weights
    order = (
        random.permutation(points.n)
        if weights is None
        else (random.exponential(size=points.n) / weights).argsort()
    )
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
        progress.report(tr("Placing centroids"), len(chosen) / k)
        candidates = nominate(nearest)
        yield Centroids(points.values.take(chosen, axis=0), candidates=tuple(candidates))
        chosen.append(nearest.add_best(candidates))
    yield Centroids(points.values.take(chosen, axis=0))


def _farthest_first(points: Points, k: int, random: RandomState) -> Iterator[Centroids]:
    first = random.randint(points.n) if points.weights is None else _any_point(points, random)
    return _one_by_one(
        points,
        k,
        first,
        lambda nearest: [
            int((nearest.distances / (1 if points.weights is None else points.weights)).argmax())
        ],
    )


def _any_point(points: Points, random: RandomState) -> int:
    if points.weights is None:
        return int(random.random_sample() * points.n)
    return int(random.choice(points.n, p=points.weights / points.weights.sum()))


def _plus_plus(
    points: Points, k: int, random: RandomState, greedy: bool = True
) -> Iterator[Centroids]:
    """Each next one is drawn in proportion to its squared distance from those before."""
    trials, first = 2 + int(math.log(k)) if greedy else 1, _any_point(points, random)
    return _one_by_one(points, k, first, lambda nearest: nearest.draw(random.random_sample(trials)))


@dataclass(frozen=True)
class Initializer(Translated):
    title: str
    placed: str  # a sentence on where the centroids start
    picks: Callable[[Points, int, RandomState], Iterator[Centroids]]  # the last one has all K
    next_pick: str = ""  # how the next centroid is chosen, for those that go one by one

    def centroids(self, points: Points, k: int, random: RandomState) -> Centroids:
        return deque(self.picks(points, k, random), maxlen=1)[0]


INITIALIZERS = {
    "random": Initializer(
        tr_noop("Random points"),
        tr_noop("The centroids (★) start on random data points."),
        _random_points,
    ),
    "uniform": Initializer(
        tr_noop("Anywhere"),
        tr_noop("The centroids (★) start at random places in the data's box."),
        _uniform,
    ),
    "farthest": Initializer(
        tr_noop("Farthest first"),
        tr_noop("Each centroid (★) starts as far as can be from those before."),
        _farthest_first,
        tr_noop(
            "The bolder a point, the farther it is from every centroid. The farthest (ringed) is "
            "next."
        ),
    ),
    "plain-k-means++": Initializer(
        tr_noop("Plain k-means++"),
        tr_noop("The centroids (★) start spread out by k-means++."),
        partial(_plus_plus, greedy=False),
        tr_noop("The bolder a point, the likelier it is drawn. The one drawn (ringed) is next."),
    ),
    "k-means++": Initializer(
        tr_noop("Greedy k-means++"),
        tr_noop("The centroids (★) start spread out by greedy k-means++."),
        _plus_plus,
        tr_noop(
            "The bolder a point, the likelier it is drawn. Of those drawn (ringed), the one that "
            "lowers the cost most is next."
        ),
    ),
}


def initializer_named(name: str) -> Initializer:
    if name not in INITIALIZERS:
        raise InputError(
            tr(
                "Unknown start {name!r}: choose from {names}.",
                name=name,
                names=", ".join(INITIALIZERS),
            )
        )
    return INITIALIZERS[name]
