import numpy as np
import pytest
from sklearn import metrics
from sklearn.datasets import load_iris, make_blobs

from kmeans_gui import KMeans
from kmeans_gui.engine.selection.scores import adjusted_rand, crosstab
from kmeans_gui.engine.selection.silhouette import silhouettes
from tests.benchmarks.layouts import blobs, spaced
from tests.reference import column, nearest


@pytest.mark.parametrize("seed", range(5))
def test_refining_finds_all_of_many_blobs(seed):
    random = np.random.RandomState(seed)
    centers = spaced(random, 40, 2, 5)
    X, k = blobs(random, centers, random.randint(30, 120, 40))
    plain, refined = (
        KMeans(k, "random", random_state=seed, refine=on).fit(X) for on in (False, True)
    )
    reference = KMeans(k, centers).fit(X).inertia_
    assert refined.inertia_ < reference * 1.001 < plain.inertia_
    assert (refined.labels_ == nearest(X, refined.cluster_centers_)).all()


@pytest.mark.parametrize("seed", range(20))
def test_refining_never_ends_worse(seed):
    random = np.random.RandomState(seed)
    X, k = random.normal(size=(30, 1 + seed % 3)).round(seed % 2), 1 + seed
    plain, refined = (KMeans(k, random_state=seed, refine=on).fit(X) for on in (False, True))
    assert refined.inertia_ <= plain.inertia_


@pytest.mark.parametrize("seed", range(10))
def test_refining_reaches_the_published_optimum_of_iris(seed):
    model = KMeans(3, random_state=seed, refine=True)
    assert model.fit(load_iris().data).inertia_ == pytest.approx(78.851441, abs=1e-6)
    assert list(model.steps(load_iris().data))[-1].cost == model.inertia_


def test_the_silhouette_of_a_lone_point():
    labelings = np.array([(0, 0, 1), (0, 0, 0), (0, 1, 2)], np.uint8)
    values, one_cluster, all_alone = silhouettes(column(0, 2, 9), list(labelings))
    assert values == pytest.approx([7 / 9, 5 / 7, 0])
    assert one_cluster is None and all_alone is None


@pytest.mark.parametrize("d", [2, 30])
def test_silhouettes_equal_scikit_learns_at_any_offset(d):
    X, groups = make_blobs(700, d, centers=4, cluster_std=4, random_state=0)
    X = (X * 1024).round()
    X[1] = X[0]
    (values,) = silhouettes(X + 1.7e9, [(groups * 2).astype(np.uint8)])
    np.testing.assert_allclose(values, metrics.silhouette_samples(X, groups), atol=1e-10)


@pytest.mark.parametrize(("n", "groups", "k"), [(1, 1, 1), (5, 1, 1), (50, 3, 4), (500_000, 2, 2)])
def test_the_rand_index_equals_scikit_learns(n, groups, k):
    random = np.random.RandomState(n)
    truth = random.randint(groups, size=n)
    labels = np.where(random.rand(n) < 0.7, truth, random.randint(k, size=n)).astype(np.uint8)
    ours = adjusted_rand(crosstab(truth, labels, k))
    assert ours == pytest.approx(metrics.adjusted_rand_score(truth, labels))
