"""A good clustering for each K in turn."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from kmeans_gui import progress
from kmeans_gui.engine.initializers import INITIALIZERS
from kmeans_gui.engine.loop import IterativeMethod, beats
from kmeans_gui.engine.method import Method
from kmeans_gui.engine.search.refine import improvements
from kmeans_gui.engine.search.summary import summarized
from kmeans_gui.engine.search.swaps import splits
from kmeans_gui.engine.step import Centroids, Step

_POLISHED = 3e-5  # of the cost: an iteration on all the points that gains less is the last


class Solution(NamedTuple):
    start: Centroids
    last: Step

    @property
    def cost(self) -> float:
        return self.last.cost or 0.0


def sweep(
    method: Method, max_k: int, random: RandomState, *, thorough: bool = True
) -> Iterator[Solution]:
    """For K from 1 up. No cost is above the one before. Large data is searched on its summary."""
    if not isinstance(method, IterativeMethod):
        yield from (
            Solution(last.state, last) for last in (method.solve(k, 0) for k in range(1, max_k + 1))
        )
        return
    small, best = summarized(method, max_k), None
    for k in range(1, max_k + 1):
        with progress.task(f"K = {k}", (k - 1) / max_k):
            if k <= small.points.n:
                best = _solve(small, k, best, random, thorough)
            assert best is not None
            start = best.last.state
            # A summary of repeated points can have fewer than K.
            start = _doubled(start, k) if k > small.points.n else start
            solution = best
            if small is not method:
                finer = summarized(method, max_k, 8)
                start = start if finer is method else polished(finer, start).last.state
                solution = polished(method, start)
        yield solution


def _solve(
    method: IterativeMethod, k: int, before: Solution | None, random: RandomState, thorough: bool
) -> Solution:
    starts = [_with_one_more(method, before.last)] if before else []
    if thorough or not starts:
        starts.append(INITIALIZERS["k-means++"].centroids(method.points, k, random))
    best, *others = (Solution(start, method.last(start)) for start in starts)
    best = next((other for other in others if beats(other.last, best.last)), best)
    effort = 0.25 if method.points.weights is None else 0.9  # a summary is quick to search
    for better in deque(
        improvements(method, best.last, random, effort=effort) if thorough else (), 1
    ):
        best = Solution(better.start, better.last)
    if before and best.cost > before.cost:
        start = _doubled(before.last.state, k)
        best = Solution(start, method.last(start))
    return best


def _with_one_more(method: IterativeMethod, last: Step) -> Centroids:
    """With the cluster split that saves most. Its halves share its component."""
    assert last.assignment is not None
    saved, halves = splits(method.points, last.centroids, last.assignment.labels())
    cluster = int(saved.argmax())
    positions = np.vstack((last.centroids, halves[1, cluster]))
    positions[cluster] = halves[0, cluster]
    return _split(last.state, cluster, positions)


def _doubled(state: Centroids, k: int) -> Centroids:
    """With copies of one centroid, which costs exactly the same."""
    while len(state.positions) < k:
        cluster = int(state.components.weights.argmax()) if state.components else 0
        state = _split(state, cluster, np.vstack((state.positions, state.positions[cluster])))
    return state


def _split(state: Centroids, cluster: int, positions: np.typing.NDArray[np.float64]) -> Centroids:
    split = state.moved_to(positions, [*range(len(state.positions)), cluster])
    if split.components:
        weights = split.components.weights
        weights[[cluster, -1]] /= 2
        weights /= weights.sum()
    return split


def polished(method: IterativeMethod, start: Centroids, most: int = 300) -> Solution:
    """A few iterations on all the points, so that the cost is theirs."""
    before = np.inf
    for step in method.steps_from(start):
        progress.report("")
        assert step.cost is not None
        settled = step.iteration == most or before - step.cost <= _POLISHED * abs(step.cost)
        if step.phase == "update" and settled:
            break
        before = step.cost
    return Solution(start, step)
