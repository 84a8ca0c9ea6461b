"""Find best: escape a local minimum by moving centroids and running on, keeping only what pays.

After Fritzke's breathing k-means and Fränti's random swap. How hard it tries depends on the size
of the data and never on the clock, so a seed gives the same result everywhere.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from numpy.random import RandomState

from kmeans_gui import progress
from kmeans_gui.arrays import Floats
from kmeans_gui.engine.loop import Runner, beats
from kmeans_gui.engine.search.swaps import guided_swaps, nudge
from kmeans_gui.engine.step import Centroids, Step

MoveKind = Literal["swap", "nudge"]
_HOPE = 30  # iterations, each as good as the latest, that a trial is given credit for
_MOST_NUDGED_WORK = 60_000  # points x centroids; beyond it, one point is worth too little


class Improvement(NamedTuple):
    kind: MoveKind
    start: Centroids
    last: Step
    half_steps: int


def improvements(
    runner: Runner, last: Step, random: RandomState, *, quick: bool = False
) -> Iterator[Improvement]:
    """Each is a run that ends lower than the one before. `quick` gives up sooner."""
    points, k = runner.points, len(last.centroids)
    # Small data leaves time for luck, which finds what no rule of thumb does.
    lucky_tries = min(16, 300_000 // (points.n * (k + points.d) + 5_000)) // (2 * k if quick else 1)
    guided_tries = 2 + k // 8 if quick else 3 + k // 4

    def guesses(now: Step) -> Iterator[tuple[MoveKind, Floats]]:
        nonlocal lucky_tries
        assert now.assignment is not None
        labels = now.assignment.labels()
        for centroids in islice(guided_swaps(points, now.centroids, labels), guided_tries):
            yield "swap", centroids
        small = points.n * k <= _MOST_NUDGED_WORK
        if small and (nudged := nudge(points, now.centroids, labels)) is not None:
            yield "nudge", nudged
        while lucky_tries > 0:
            lucky_tries -= 1
            centroids = now.centroids.copy()
            centroids[random.randint(k)] = points.values[random.randint(points.n)]
            yield "swap", centroids

    improved = k > 1
    while improved and last.cost != 0:
        improved = False
        for kind, centroids in guesses(last):
            if better := _run_if_better(runner, kind, Centroids(centroids), last):
                last, improved = better.last, True
                yield better
                break


def _run_if_better(
    runner: Runner, kind: MoveKind, start: Centroids, best: Step
) -> Improvement | None:
    assert best.cost is not None
    before, half_steps = best, 0
    for step in runner.steps(start):
        if step.phase == "update":
            progress.report("Trying a move")
            if step.iteration in (3, 6, 12, 24, 48, 96):
                assert step.cost is not None and before.cost is not None
                if step.cost - _HOPE * (before.cost - step.cost) > best.cost:
                    return None
        before, half_steps = step, half_steps + 1
    return Improvement(kind, start, step, half_steps) if beats(step, best) else None
