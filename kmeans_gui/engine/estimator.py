"""`KMeans`: the engine behind scikit-learn's names."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike, NDArray

from kmeans_gui import progress
from kmeans_gui.arrays import as_matrix, largest_magnitude
from kmeans_gui.engine.lloyd import Lloyd
from kmeans_gui.engine.loop import Stop, half_steps, last_step
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.starts import start_named
from kmeans_gui.engine.step import Stars, Step
from kmeans_gui.errors import InputError
from kmeans_gui.limits import MAX_ITERATIONS, check_k, check_whole

# Costs closer than this are a tie, which the earlier run wins on every machine.
_TIE = 1e-11


@dataclass(eq=False)
class KMeans:
    """K-means that can be watched.

    `init` is "k-means++", "random", "uniform", "farthest" or a K x D array. `tol` is relative to
    the data's mean variance. X is N x D, or a flat list for one column; it is never changed.
    """

    n_clusters: int = 3
    init: str | ArrayLike = "k-means++"
    n_init: int = 1
    max_iter: int = 300
    tol: float = 0.0
    random_state: int | RandomState | None = None

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        last = self._best_run(Points(X))
        assert last.grouping is not None and last.cost is not None
        self.cluster_centers_ = last.centroids.copy()
        self.labels_ = last.grouping.labels().astype(np.int32)
        self.inertia_ = last.cost
        self.n_iter_ = last.iteration
        self.converged_ = last.ending == "converged"
        return self

    def fit_predict(self, X: ArrayLike, y: object = None) -> NDArray[np.int32]:
        return self.fit(X).labels_

    def predict(self, X: ArrayLike) -> NDArray[np.int32]:
        if not hasattr(self, "cluster_centers_"):
            raise InputError("Call fit before predict.")
        points, columns = Points(X, beside=self.cluster_centers_), self.cluster_centers_.shape[1]
        if points.d != columns:
            raise InputError(f"The model was fitted on {columns} columns, but X has {points.d}.")
        return points.nearest(self.cluster_centers_).astype(np.int32)

    def steps(self, X: ArrayLike) -> Iterator[Step]:
        """Every half-step of the run that `fit` would keep."""
        # Steps work out their labels when asked, so they need data that nobody else can change.
        points = Points(as_matrix(X).copy())
        starts = self._starts(points)
        start = starts[0] if len(starts) == 1 else self._best_of(points, starts)[0]
        return chain([Step("start", 0, start)], half_steps(Lloyd(points), start, self._stop()))

    def _stop(self) -> Stop:
        return Stop(self.max_iter, self.tol)

    def _best_run(self, points: Points) -> Step:
        return self._best_of(points, self._starts(points))[1]

    def _best_of(self, points: Points, starts: list[Stars]) -> tuple[Stars, Step]:
        best: tuple[Stars, Step] | None = None
        for index, start in enumerate(starts):
            with progress.task(f"Start {index + 1} of {len(starts)}", index / len(starts)):
                last = last_step(Lloyd(points), start, self._stop())
            if best is None or (last.cost or 0) < (best[1].cost or 0) * (1 - _TIE):
                best = start, last
        assert best is not None
        return best

    def _starts(self, points: Points) -> list[Stars]:
        k = self.n_clusters
        check_k(k, points.n)
        check_whole(self.n_init, "n_init", 1, MAX_ITERATIONS)
        self._stop().check()
        if isinstance(self.init, str):
            start, random = start_named(self.init), self._random()
            return [start.stars(points, k, random) for _ in range(self.n_init)]
        given = as_matrix(self.init, "init").copy()
        largest_magnitude(given, "init")
        if given.shape != (k, points.d):
            raise InputError(
                f"init must be K x D, here {k} x {points.d}, not {len(given)} x {given.shape[1]}."
            )
        return [Stars(given)]

    def _random(self) -> RandomState:
        if isinstance(self.random_state, RandomState):
            return self.random_state
        if self.random_state is not None:
            check_whole(self.random_state, "random_state", 0, 2**32 - 1)
        return RandomState(self.random_state)
