"""A good clustering for each K in turn."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from kmeans_gui import progress
from kmeans_gui.engine.initializers import INITIALIZERS
from kmeans_gui.engine.loop import Runner, beats
from kmeans_gui.engine.methods.ward import Ward
from kmeans_gui.engine.search.refine import improvements
from kmeans_gui.engine.search.swaps import splits
from kmeans_gui.engine.step import Centroids, Step


class Solution(NamedTuple):
    start: Centroids
    last: Step


def sweep(
    runner: Runner, max_k: int, random: RandomState, *, thorough: bool = True
) -> Iterator[Solution]:
    """For K from 1 up. One start is the last solution with a cluster split, so no cost rises."""
    points = runner.points
    best: Solution | None = None
    for k in range(1, max_k + 1):
        if isinstance(method := runner.begin(), Ward):
            cut = method.cut(k)
            yield Solution(cut.stars, cut)
            continue
        with progress.task(f"K = {k}", (k - 1) / max_k):
            before = best
            starts = [_with_one_more(runner, best.last)] if best else []
            if thorough or not starts:
                starts.append(INITIALIZERS["k-means++"].stars(points, k, random))
            best = None
            for start in starts:
                last = runner.last(start)
                best = Solution(start, last) if best is None or beats(last, best.last) else best
            assert best is not None
            if before and beats(before.last, best.last):
                # The split is by Euclid's distance. One more centroid on a point helps by any.
                start = Centroids(
                    np.vstack((before.last.centroids, points.values[random.randint(points.n)]))
                )
                best = min(
                    best, Solution(start, runner.last(start)), key=lambda s: s.last.cost or 0
                )
            for better in improvements(runner, best.last, random, quick=True) if thorough else ():
                best = Solution(better.start, better.last)
        yield best


def _with_one_more(runner: Runner, last: Step) -> Centroids:
    assert last.assignment is not None
    saved, halves = splits(runner.points, last.centroids, last.assignment.labels())
    cluster = int(saved.argmax())
    centroids = np.vstack((last.centroids, halves[1, cluster]))
    centroids[cluster] = halves[0, cluster]
    return Centroids(centroids)
