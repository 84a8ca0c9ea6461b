"""Starts, limits and scores, each against its definition."""

import numpy as np
import pytest
from numpy.random import RandomState
from scipy.spatial.distance import cdist
from scipy.stats import multivariate_normal
from sklearn.metrics import silhouette_samples

from kmeans_gui import KMeans
from kmeans_gui.engine.initializers import INITIALIZERS
from kmeans_gui.engine.methods import METHODS
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.selection import gap
from kmeans_gui.engine.selection.silhouette import silhouettes
from tests import reference

X = RandomState(0).normal(size=(60, 2)) * (1, 30) + (5, 40)
WEIGHTS = RandomState(1).randint(1, 40, 60).astype(float)


@pytest.mark.parametrize("weights", [None, WEIGHTS], ids=["plain", "weighted"])
def test_farthest_first_goes_by_distance_whatever_the_weights(weights):
    start = INITIALIZERS["farthest"].centroids(Points(X, weights=weights), 8, RandomState(0))
    for count in range(1, 8):
        distances = cdist(X, start.positions[:count]).min(axis=1)
        assert (start.positions[count] == X[distances.argmax()]).all()


def starts_of(init, points, k, count):
    """Return count x K: so many starts among points that have one column."""
    random = RandomState(0)
    starts = [INITIALIZERS[init].centroids(points, k, random) for _ in range(count)]
    return np.array([start.positions[:, 0] for start in starts])


@pytest.mark.parametrize("init", ["random", "farthest", "plain-k-means++", "k-means++"])
def test_the_first_centroid_is_drawn_in_proportion_to_the_weights(init):
    points = Points([0, 1], weights=np.array([1.0, 4.0]))
    assert starts_of(init, points, k=1, count=300).mean() == pytest.approx(4 / 5, abs=0.07)


def test_k_means_plus_plus_draws_by_weight_times_squared_distance():
    points = Points([0, 1, 3], weights=np.array([1e9, 3, 1]))
    seconds = starts_of("plain-k-means++", points, k=2, count=400)[:, 1]
    assert np.mean(seconds == 3) == pytest.approx(9 / (9 + 3), abs=0.06)


@pytest.mark.parametrize("unit", [1, 1e-20, 1e20])
def test_tol_compares_the_squared_moves_with_the_mean_variance(unit):
    points = X * unit
    start = points[:3]
    moved = reference.update(points, start, reference.nearest(points, start))
    first_move = ((moved - start) ** 2).sum() / points.var(axis=0).mean()
    assert KMeans(3, init=start, tol=first_move * 1.01).fit(points).n_iter_ == 1
    assert KMeans(3, init=start, tol=first_move * 0.99).fit(points).n_iter_ > 1


def test_a_mixture_starts_from_the_given_weights_and_covariances():
    means = np.array([(4, 20), (6, 60)])
    weights = [0.3, 0.7]
    covariances = np.array([[(2, 20), (20, 900)], [(1, -5), (-5, 400)]], float)
    model = KMeans(2, means, method="gmm", weights_init=weights, covariances_init=covariances)
    start, assign, *_ = model.steps(X)
    density = sum(
        weight * multivariate_normal(mean, covariance).pdf(X)
        for weight, mean, covariance in zip(weights, means, covariances, strict=True)
    )
    np.testing.assert_allclose(start.covariances, covariances)
    assert assign.cost == pytest.approx(-np.log(density).sum())


@pytest.mark.parametrize("columns", [2, 40])
@pytest.mark.parametrize(
    ("method", "metric"),
    [("k-means", "euclidean"), ("k-medians", "manhattan"), ("spherical", "cosine")],
)
def test_silhouettes_are_in_the_methods_own_metric(method, metric, columns):
    rows = RandomState(0).normal(size=(30, columns))
    labels = np.array([0] * 20 + [1] * 9 + [2])
    on_rows = METHODS[method](Points(rows))
    (values,) = silhouettes(on_rows.points.scaled, [labels], on_rows.metric)
    np.testing.assert_allclose(values, silhouette_samples(rows, labels, metric=metric), atol=1e-9)


def test_the_gaps_error_is_the_deviation_of_the_logarithms_on_noise(monkeypatch):
    sweep = gap.sweep
    noise_costs = []

    def recorded_sweep(*arguments, **options):
        solutions = list(sweep(*arguments, **options))
        noise_costs.append([solution.cost for solution in solutions])
        return solutions

    monkeypatch.setattr(gap, "sweep", recorded_sweep)
    costs = np.array([900.0, 300, 200])
    found = gap.gap_statistic(METHODS["k-means"](Points(X)), costs, RandomState(0))
    logs = np.log(noise_costs)
    pooled_deviation = np.sqrt(np.mean(logs.std(axis=0, ddof=1) ** 2))
    np.testing.assert_allclose(found.values, logs.mean(axis=0) - np.log(costs))
    assert found.error == pytest.approx(pooled_deviation * np.sqrt(1 + 1 / len(logs)))


@pytest.mark.parametrize(
    ("method", "first", "second"),
    [
        ("dbscan", {"min_points": 3}, {"min_points": 15}),
        ("dbscan", {"eps": 2.0}, {"eps": 6.0}),
        ("spectral", {"neighbors": 4}, {"neighbors": 20}),
    ],
)
def test_a_run_with_other_parameters_leaves_no_trace_on_the_next(method, first, second):
    used = Points(X)
    earlier = METHODS[method](used, first).solve(3, seed=0)
    after_it = METHODS[method](used, second).solve(3, seed=0)
    fresh = METHODS[method](Points(X), second).solve(3, seed=0)
    assert (earlier.labels != fresh.labels).any()
    assert (after_it.labels == fresh.labels).all()
