import tracemalloc

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from kmeans_gui.data.shapes import SHAPES, Generated
from kmeans_gui.engine.methods.gmm import GaussianMixture
from kmeans_gui.engine.points import Points
from kmeans_gui.model.studies.choose_k import study_k
from kmeans_gui.model.studies.restarts import study_restarts
from tests.benchmarks.layouts import LAYOUTS
from tests.benchmarks.search import method_on


def studied(X, max_k=10):
    return list(study_k(method_on(X), max_k, 0))[-1]


def test_the_elbow_curve_of_a_known_case():
    assert studied([0, 1, 2, 10, 11, 20, 21], 4).costs == pytest.approx([463.428571, 103, 3, 1.5])


@pytest.mark.parametrize("seed", range(6))
def test_the_elbow_curve_never_rises_even_down_to_k_equal_n(seed):
    study = studied(np.random.RandomState(seed).normal(size=(14, 2)).round(seed % 2), 30)
    assert (np.diff(study.costs) <= 0).all() and study.costs[-1] == 0 and len(study.costs) == 14


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_suggested_k(layout):
    X, k = LAYOUTS[layout](np.random.RandomState(1))
    suggestion = studied(X).suggestion
    assert suggestion.k == k and (k > 1 or "No sign of clusters" in suggestion.reason)


def test_nested_groups_are_suggested_with_doubt():
    X, k = LAYOUTS["nested"](np.random.RandomState(2))
    assert studied(X).suggestion.reason.startswith(f"Perhaps K = {k}: ")


@pytest.mark.parametrize(("X", "k"), [([3] * 20, 1), ([1], 1), ([0] * 20 + [5] * 20 + [9] * 20, 3)])
def test_the_suggestion_on_repeated_points(X, k):
    assert studied(X).suggestion.k == k


def test_large_data_holds_no_square_matrix():
    X = Generated(n_points=20_000).dataset().values
    tracemalloc.start()
    study = studied(X, 4)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert study.suggestion.k == 3 and peak < 30e6


def test_outcomes_that_differ_only_in_numbering_are_one():
    X = Generated("grid", 160, 0, SHAPES["grid"].blobs[:4]).dataset().values
    *_, study = study_restarts(method_on(X), 4, "random", 40, compare=True)
    outcomes = study.outcomes
    assert 1 < len(outcomes) < 30 and sum(outcome.times for outcome in outcomes) == 40
    assert [o.first.cost for o in outcomes] == sorted(o.first.cost for o in outcomes)
    assert all(
        adjusted_rand_score(a.labels, b.labels) < 1
        for a in outcomes
        for b in outcomes
        if a is not b
    )
    assert (
        study.share_at_best("random") == outcomes[0].times / 40 < study.share_at_best("k-means++")
    )


def test_small_groups_beside_a_crowded_one_are_suggested():
    shape = "unequal-sizes"
    assert studied(Generated(shape, blobs=SHAPES[shape].blobs).dataset().values).suggestion.k == 3


def test_where_no_k_stands_out_a_few_are_still_offered():
    suggestion = studied(np.random.RandomState(0).lognormal(0, 0.3, (400, 4))).suggestion
    assert suggestion.k == 1 and len(suggestion.others) == 3 and "anyway" in suggestion.reason


def test_a_mixtures_curve_never_rises_on_whole_numbers():
    X = np.random.RandomState(0).normal(np.repeat([0, 9], 150), 1, (2, 300)).T.round()
    *_, study = study_k(GaussianMixture(Points(X)), 7, 0)
    assert study.suggestion.k == 2 and (np.diff(study.costs) <= 1e-9).all()


def test_the_gap_equals_a_plain_reference():
    """Tibshirani, Walther and Hastie (2001), with noise that is uniform in the data's box."""
    random = np.random.RandomState(0)
    X = np.vstack(
        [random.normal(center, 1, (80, 2)) for center in ((0, 0), (7, 0), (0, 7), (7, 7))]
    )

    def log_costs(rows):
        return np.log([KMeans(k, n_init=2, random_state=0).fit(rows).inertia_ for k in range(1, 7)])

    noise = [log_costs(random.uniform(X.min(0), X.max(0), X.shape)) for _ in range(12)]
    gap = studied(X, 6).gap
    np.testing.assert_allclose(gap.values, np.mean(noise, axis=0) - log_costs(X), atol=0.06)
    assert gap.error == pytest.approx(np.std(noise, axis=0).mean(), rel=0.5)
