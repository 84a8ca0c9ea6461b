"""`KMeans`: the engine behind scikit-learn's names."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain
from typing import Self

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike, NDArray

from kmeans_gui import progress
from kmeans_gui.arrays import Floats, Labels, as_matrix, largest_magnitude
from kmeans_gui.engine.initializers import initializer_named
from kmeans_gui.engine.loop import Runner, Stop, beats
from kmeans_gui.engine.method import DEFAULT_STIFFNESS, Method, check_stiffness
from kmeans_gui.engine.methods import method_named
from kmeans_gui.engine.methods.ward import Ward
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.search.refine import improvements
from kmeans_gui.engine.step import Centroids, GaussianComponents, Step
from kmeans_gui.errors import InputError
from kmeans_gui.limits import MAX_ITERATIONS, check_k, check_whole

_BY_METRIC = {"euclidean": "k-means", "manhattan": "k-medians", "cosine": "spherical"}


@dataclass(eq=False)
class KMeans:
    """K-means that can be watched.

    `init` is "k-means++", "random", "uniform", "farthest" or a K x D array. `tol` is relative to
    the data's mean variance. `metric` is "euclidean", "manhattan" (k-medians) or "cosine"
    (spherical); `method` names any method, "soft", "gmm" and "ward" too. `refine` goes on to move
    centroids out of local minima. X is N x D, or a flat list for one column; it is never changed.
    """

    n_clusters: int = 3
    init: str | ArrayLike | Centroids = "k-means++"
    n_init: int = 1
    max_iter: int = 300
    tol: float = 0.0
    random_state: int | RandomState | None = None
    metric: str = "euclidean"
    refine: bool = False
    method: str | None = field(default=None, kw_only=True)
    stiffness: float = field(default=DEFAULT_STIFFNESS, kw_only=True)

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        runner = self._runner(Points(X))
        method = runner.begin()
        last = method.cut(self.n_clusters) if isinstance(method, Ward) else self._search(runner)[1]
        self._classify = partial(_classify, type(method), self.stiffness, last.stars.components)
        assert last.assignment is not None and last.cost is not None
        self.cluster_centers_ = last.centroids.copy()
        self.labels_ = last.assignment.labels().astype(np.int32)
        self.inertia_ = last.cost
        self._fitted_columns = list(getattr(X, "columns", ()))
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
        names = list(getattr(X, "columns", ()))
        if names and self._fitted_columns and names != self._fitted_columns:
            raise InputError(f"The model was fitted on {self._fitted_columns}, but X has {names}.")
        return self._classify(points, self.cluster_centers_).astype(np.int32)

    def steps(self, X: ArrayLike) -> Iterator[Step]:
        """Every half-step of the run that `fit` would keep."""
        # Steps work out their labels when asked, so they need data that nobody else can change.
        runner = self._runner(Points(as_matrix(X).copy()))
        if isinstance(method := runner.begin(), Ward):
            return method.merges(self.n_clusters)
        if self.n_init > 1 or self.refine:
            start = self._search(runner)[0]
        else:
            start = self._start(runner.points, self._random)
        return chain([Step("start", 0, method.completed(start))], runner.steps(start))

    def _runner(self, points: Points) -> Runner:
        check_k(self.n_clusters, points.n)
        check_whole(self.n_init, "n_init", 1, MAX_ITERATIONS)
        if not isinstance(self.random_state, RandomState | None):
            check_whole(self.random_state, "random_state", 0, 2**32 - 1)
        stop = Stop(self.max_iter, self.tol)
        stop.check()
        if self.metric not in _BY_METRIC:
            raise InputError(
                f"Unknown metric {self.metric!r}: choose from {', '.join(_BY_METRIC)}."
            )
        method = method_named(self.method or _BY_METRIC[self.metric])
        if self.metric not in ("euclidean", method.metric):
            raise InputError(f"The method {self.method!r} has no {self.metric} metric.")
        check_stiffness(self.stiffness)
        method.check(points.n, points.d, self.n_clusters)
        return Runner(method.prepared(points), method, stop, self.stiffness)

    def _search(self, runner: Runner) -> tuple[Centroids, Step]:
        """The start and the last step of the best run."""
        random, best = cache(self._random), None  # seeding takes as long as a small fit
        tries = self.n_init if isinstance(self.init, str) else 1
        for index in range(tries):
            with progress.task(f"Start {index + 1} of {tries}", index / tries):
                start = self._start(runner.points, random)
                last = runner.last(start)
            if best is None or beats(last, best[1]):
                best = start, last
        assert best is not None
        for better in improvements(runner, best[1], random()) if self.refine else ():
            best = better.start, better.last
        return best

    def _start(self, points: Points, random: Callable[[], RandomState]) -> Centroids:
        k = self.n_clusters
        if isinstance(self.init, str):
            return initializer_named(self.init).stars(points, k, random())
        if isinstance(self.init, Centroids):
            return self.init
        given = as_matrix(self.init, "init").copy()
        largest_magnitude(given, "init")
        if given.shape != (k, points.d):
            raise InputError(
                f"init must be K x D, here {k} x {points.d}, not {len(given)} x {given.shape[1]}."
            )
        return Centroids(given)

    def _random(self) -> RandomState:
        seed = self.random_state
        return seed if isinstance(seed, RandomState) else RandomState(seed)


def _classify(
    method: type[Method],
    stiffness: float,
    components: GaussianComponents | None,
    points: Points,
    centroids: Floats,
) -> Labels:
    if not method.iterative:
        raise InputError("Ward's hierarchy has no rule for new points.")
    points = method.prepared(points)
    return method(points, stiffness).classify(
        points, Centroids(centroids.copy(), components=components)
    )
