import tracemalloc

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from kmeans_gui.data.shapes import SHAPES, Generated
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
