"""`KMeans`: the engine as a scikit-learn estimator, without needing scikit-learn."""

import copy
import inspect
import sys
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike, NDArray

from kmeans_gui import progress
from kmeans_gui.arrays import Floats, as_matrix, blocks, largest_magnitude
from kmeans_gui.engine.initializers import initializer_named
from kmeans_gui.engine.loop import IterativeMethod, Stop, beats
from kmeans_gui.engine.method import Method
from kmeans_gui.engine.methods import METHODS, all_parameters, method_named
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.search.refine import best_start
from kmeans_gui.engine.soft_assignment import SoftMethod
from kmeans_gui.engine.step import Centroids, GaussianComponents, Step
from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr
from kmeans_gui.limits import MAX_ITERATIONS, check_k, check_whole


class KMeans:
    """K-means that can be watched. docs/python.md has its parameters.

    X is N x D, or a flat list for one column; it is never changed. `parameters` are those of the
    `method`, such as `stiffness`.
    """

    def __init__(
        self,
        n_clusters: int = 3,
        init: str | ArrayLike = "k-means++",
        n_init: int | str = 1,
        max_iter: int = 300,
        tol: float = 0.0,
        random_state: int | RandomState | None = None,
        metric: str = "euclidean",
        refine: bool = False,
        *,
        method: str | None = None,
        weights_init: ArrayLike | None = None,
        covariances_init: ArrayLike | None = None,
        **parameters: float | None,
    ) -> None:
        self.n_clusters, self.init, self.n_init, self.refine = n_clusters, init, n_init, refine
        self.max_iter, self.tol, self.random_state = max_iter, tol, random_state
        self.metric, self.method = metric, method
        self.weights_init, self.covariances_init = weights_init, covariances_init
        defaults = {name: each.default for name, each in all_parameters().items()}
        if unknown := set(parameters) - set(defaults):
            raise TypeError(f"KMeans got an unexpected keyword argument {min(unknown)!r}")
        vars(self).update(defaults | parameters)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        own = list(inspect.signature(KMeans).parameters)[:-1]
        return {name: getattr(self, name) for name in (*own, *all_parameters())}

    def set_params(self, **params: Any) -> Self:
        if unknown := set(params) - set(self.get_params()):
            raise InputError(tr("KMeans has no parameter {name!r}.", name=min(unknown)))
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        defaults = KMeans().get_params()
        changed = (
            f"{k}={v!r}" for k, v in self.get_params().items() if repr(v) != repr(defaults[k])
        )
        return f"KMeans({', '.join(changed)})"

    def __sklearn_tags__(self) -> Any:
        from kmeans_gui.engine.sklearn_support import tags

        return tags()

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        method = self._method(Points(X))
        last = (
            self._search(method)[1]
            if isinstance(method, IterativeMethod)
            else method.solve(self.n_clusters, self._seed())
        )
        assert last.assignment is not None
        labels = last.assignment.labels()
        self.cluster_centers_, self.labels_ = last.centroids.copy(), labels.astype(np.int32)
        self.inertia_, self.n_iter_ = last.cost, last.iteration
        self.converged_, self.n_features_in_ = last.ending == "converged", method.points.d
        self.weights_, self.covariances_ = last.weights, last.covariances
        self._columns = list(getattr(X, "columns", ()))
        vars(self).pop("feature_names_in_", None)
        if self._columns and all(isinstance(name, str) for name in self._columns):
            self.feature_names_in_ = np.array(self._columns, object)
        self._fitted, self._components = copy.copy(method), last.state.components
        del self._fitted.points  # a model must not carry its data around
        return self

    def fit_predict(self, X: ArrayLike, y: object = None) -> NDArray[np.int32]:
        return self.fit(X).labels_

    def fit_transform(self, X: ArrayLike, y: object = None) -> Floats:
        return self.fit(X).transform(X)

    def predict(self, X: ArrayLike) -> NDArray[np.int32]:
        method, centroids = self._on_new(X)
        return method.classify(centroids).astype(np.int32)

    @property
    def predict_proba(self) -> Callable[[ArrayLike], Floats]:
        """N x K responsibilities, for the methods that share points."""
        if not METHODS.get(self.method or "", Method).is_soft:
            raise AttributeError("predict_proba needs a method that shares points, such as 'gmm'")

        def predict_proba(X: ArrayLike) -> Floats:
            method, centroids = self._on_new(X)
            assert isinstance(method, SoftMethod)
            return _in_blocks(
                lambda rows: method.responsibilities(centroids, rows), method, centroids
            )

        return predict_proba

    def transform(self, X: ArrayLike) -> Floats:
        """N x K distances to the centroids."""
        method, centroids = self._on_new(X)
        return _in_blocks(
            lambda rows: method.metric.distances(rows, centroids.positions), method, centroids
        )

    def score(self, X: ArrayLike, y: object = None) -> float:
        """Minus the objective on X, so that more is better."""
        method, centroids = self._on_new(X)
        return -(next(method.steps_from(centroids)).cost or 0.0)

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        return np.array([f"kmeans{index}" for index in range(len(self.cluster_centers_))], object)

    def steps(self, X: ArrayLike) -> Iterator[Step]:
        """Every half-step of the run that `fit` would keep."""
        # Steps work out their labels when asked, so they need data that nobody else can change.
        method = self._method(Points(as_matrix(X).copy()))
        if not isinstance(method, IterativeMethod):
            return method.steps(self.n_clusters, self._seed())
        searched = self.n_init != 1 or self.refine
        start = self._search(method)[0] if searched else self._start(method, self._random)
        return chain([Step("start", 0, method.completed(start))], method.steps_from(start))

    def _on_new(self, X: ArrayLike) -> tuple[IterativeMethod, Centroids]:
        if not hasattr(self, "cluster_centers_"):
            if "sklearn" not in sys.modules:
                raise InputError(tr("Call fit first."))
            from kmeans_gui.engine.sklearn_support import NotFitted

            raise NotFitted(tr("Call fit first."))
        if not isinstance(self._fitted, IterativeMethod):
            raise InputError(
                tr("{method} has no rule for new points.", method=self._fitted.words.title)
            )
        points, names = Points(X, beside=self.cluster_centers_), list(getattr(X, "columns", ()))
        if points.d != self.n_features_in_:
            message = tr(
                "X has {given} features, but KMeans is expecting {fitted} features as input."
            )
            raise InputError(message.format(given=points.d, fitted=self.n_features_in_))
        if names and self._columns and names != self._columns:
            raise InputError(
                tr(
                    "The model was fitted on {fitted}, but X has {given}.",
                    fitted=self._columns,
                    given=names,
                )
            )
        return self._fitted.on(points), Centroids(
            self.cluster_centers_.copy(), components=self._components
        )

    def _method(self, points: Points) -> Method:
        if self.n_init != "auto":
            check_whole(self.n_init, "n_init", 1, MAX_ITERATIONS)
        if not isinstance(self.random_state, RandomState | None):
            check_whole(self.random_state, "random_state", 0, 2**32 - 1)
        (stop := Stop(self.max_iter, self.tol)).check()
        by_metric = {each.metric.name: name for name, each in reversed(METHODS.items())}
        if self.metric not in by_metric:
            raise InputError(
                tr(
                    "Unknown metric {name!r}: choose from {names}.",
                    name=self.metric,
                    names=", ".join(by_metric),
                )
            )
        method = method_named(self.method or by_metric[self.metric])
        if self.metric not in ("euclidean", method.metric.name):
            raise InputError(
                tr(
                    "The method {method!r} has no {metric} metric.",
                    method=self.method,
                    metric=self.metric,
                )
            )
        for name, parameter in all_parameters().items():
            parameter.check(getattr(self, name))
        if method.takes_k:
            check_k(self.n_clusters, points.n)
        method.check(points.n, points.d, self.n_clusters)
        return (
            method(points, vars(self), stop)
            if issubclass(method, IterativeMethod)
            else method(points, vars(self))
        )

    def _search(self, method: IterativeMethod) -> tuple[Centroids, Step]:
        """The start and the last step of the best run."""
        random, best = cache(self._random), None  # seeding takes as long as a small fit
        tries = (
            int(self.n_init) if self.n_init != "auto" else 1 if self._init_is("k-means++") else 10
        )
        tries = tries if isinstance(self.init, str) else 1
        for index in range(tries):
            with progress.task("", index / tries):
                start = self._start(method, random)
                refined = self.refine and tries == 1
                start, last = best_start(method, start, random()) if refined else (start, None)
                last = last or method.last(start)
            if best is None or beats(last, best[1]):
                best = start, last
        assert best is not None
        if self.refine and tries > 1:
            start, last = best_start(method, best[0], random())
            best = (start, last) if beats(last := last or method.last(start), best[1]) else best
        return best

    def _init_is(self, name: str) -> bool:
        return isinstance(self.init, str) and self.init == name

    def _start(self, method: IterativeMethod, random: Callable[[], RandomState]) -> Centroids:
        k, d = self.n_clusters, method.points.d
        if isinstance(self.init, str):
            start = initializer_named(self.init).centroids(method.points, k, random())
        else:
            start = Centroids(_checked(as_matrix(self.init, "init"), "init", (k, d)))
        if self.weights_init is None and self.covariances_init is None:
            return start
        if (usual := method.completed(start).components) is None:
            raise InputError(tr("weights_init and covariances_init are for a mixture only."))
        weights, covariances = usual.weights, usual.covariances
        if self.weights_init is not None:
            weights = _checked(self.weights_init, "weights_init", (k,))
            if weights.min() <= 0 or abs(weights.sum() - 1) > 1e-6:
                raise InputError(tr("weights_init must be positive, and add up to 1."))
        if self.covariances_init is not None:
            given = _checked(self.covariances_init, "covariances_init", (k, d, d))
            covariances = given / np.outer(usual.units, usual.units)
            if (
                not np.allclose(covariances, covariances.mT)
                or np.linalg.eigvalsh(covariances).min() <= 0
            ):
                raise InputError(tr("covariances_init must be symmetric and positive definite."))
        return Centroids(
            start.positions, components=GaussianComponents(weights, covariances, usual.units)
        )

    def _random(self) -> RandomState:
        """With no seed, the stream that `np.random.seed` sets."""
        seed = np.random.mtrand._rand if self.random_state is None else self.random_state
        return seed if isinstance(seed, RandomState) else RandomState(seed)

    def _seed(self) -> int:
        seed = self.random_state
        return int(self._random().randint(2**31) if isinstance(seed, RandomState | None) else seed)


def _checked(given: ArrayLike, name: str, shape: tuple[int, ...]) -> Floats:
    try:
        array = np.array(given, np.float64)
    except (TypeError, ValueError):
        raise InputError(tr("{name} must hold only numbers.", name=name)) from None
    if array.shape != shape:
        wanted, found = (" x ".join(map(str, each)) for each in (shape, array.shape))
        raise InputError(
            tr("{name} must be {wanted}, not {found}.", name=name, wanted=wanted, found=found)
        )
    largest_magnitude(array.reshape(len(array), -1), name)
    return array


def _in_blocks(measure: Callable[[Floats], Floats], method: Method, centroids: Centroids) -> Floats:
    rows = method.points.values
    return np.vstack(
        [measure(rows[block]).T for block in blocks(len(rows), centroids.positions.size)]
    )
