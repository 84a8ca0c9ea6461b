"""Find best: escape a local minimum by moving centroids and running on, keeping only what pays.

After Fritzke's breathing k-means and Fränti's random swap. How hard it tries depends on the size
of the data and never on the clock, so a seed gives the same result everywhere.
"""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from numpy.random import RandomState

from kmeans_gui import progress
from kmeans_gui.arrays import Floats
from kmeans_gui.engine.hard_assignment import point_costs
from kmeans_gui.engine.initializers import INITIALIZERS
from kmeans_gui.engine.loop import IterativeMethod, beats, is_collapsed
from kmeans_gui.engine.search.summary import summarized
from kmeans_gui.engine.search.swaps import guided_swaps, nudge
from kmeans_gui.engine.step import Centroids, Step
from kmeans_gui.i18n import tr

_HOPE = 30  # iterations, each as good as the latest, that a trial is given credit for
_MOST_NUDGED_WORK = 60_000  # points x centroids; beyond it, one point is worth too little
Guess = tuple[Literal["swap", "nudge"], Floats]


class Improvement(NamedTuple):
    kind: Literal["swap", "nudge"]
    start: Centroids
    last: Step
    half_steps: int


def improvements(
    method: IterativeMethod, last: Step, random: RandomState, *, effort: float = 1
) -> Iterator[Improvement]:
    """Each is a run that ends lower than the one before."""
    points, k = method.points, len(last.centroids)
    guided = 2 + k // 8 if effort < 1 else 3 + k // 4
    # Small data leaves time for luck, which finds what no rule of thumb does.
    work = points.n * (k + points.d) + 5_000
    lucky = min(max(400_000 // work, 2), 24)
    lucky = int(effort * (lucky / 2 if k > 12 else lucky if effort < 1 else min(4 * lucky, 48)))

    def guesses(now: Step) -> Iterator[Guess]:
        nonlocal lucky
        assert now.assignment is not None
        labels = now.assignment.labels()
        for centroids in islice(guided_swaps(points, now.centroids, labels), guided):
            yield "swap", centroids
        small = points.n * k * max(points.d / 64, 1) <= _MOST_NUDGED_WORK and points.weights is None
        if small and (nudged := nudge(points, now.centroids, labels)) is not None:
            yield "nudge", nudged
        chances = points.weighted(
            point_costs(points, method.metric, now.centroids, labels)
        ).cumsum()
        while lucky > 0:
            lucky -= 1
            if lucky % 2 == 0 and k <= 12:
                yield "swap", INITIALIZERS["k-means++"].centroids(points, k, random).positions
                continue
            centroids = now.centroids.copy()
            point = chances[:-1].searchsorted(random.random_sample() * chances[-1])
            centroids[random.randint(k)] = points.values[point]
            yield "swap", centroids

    improved = k > 1
    while improved and last.cost != 0:
        improved = False
        for kind, centroids in guesses(last):
            if found := _run_if_better(method, Centroids(centroids), last):
                last, improved = found[0], True
                yield Improvement(kind, Centroids(centroids), *found)
                break


def _run_if_better(
    method: IterativeMethod, start: Centroids, best: Step
) -> tuple[Step, int] | None:
    assert best.cost is not None
    before, half_steps = best, 0
    for step in method.steps_from(start):
        if step.phase == "update" and step.iteration in (3, 6, 12, 24, 48, 96):
            progress.report(tr("Trying a move"))
            assert step.cost is not None and before.cost is not None
            if step.cost - _HOPE * (before.cost - step.cost) > best.cost and not is_collapsed(best):
                return None
        before, half_steps = step, half_steps + 1
    return (step, half_steps) if beats(step, best) else None


def best_start(
    method: IterativeMethod, start: Centroids, random: RandomState
) -> tuple[Centroids, Step | None]:
    """The start of the best run that can be found, and its last step.

    Large data is searched on its summary, so its run is yet to be made.
    """
    k = len(start.positions)
    small = summarized(method, k)
    last = small.last(start)
    for better in deque(improvements(small, last, random, effort=1 if small is method else 2), 1):
        start, last = better.start, better.last
    if small is method:
        return start, last
    finer = summarized(method, k, 16)
    return Centroids(last.centroids if finer is method else finer.last(last.state).centroids), None
