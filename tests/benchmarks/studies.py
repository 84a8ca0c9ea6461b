"""The studies on large data. The peer runs once, since it takes up to a minute."""

import time
from collections import deque
from unittest.mock import patch

import numpy as np
from PySide6.QtWidgets import QApplication
from sklearn import cluster
from sklearn.datasets import make_blobs

from kmeans_gui.engine.selection.sweep import sweep
from kmeans_gui.model.studies.choose_k import study_k
from kmeans_gui.model.studies.restarts import study_restarts
from tests.benchmarks.frames import finish, frame_time, open_on
from tests.benchmarks.search import method_on
from tests.benchmarks.timing import (
    at_most,
    compared,
    header,
    judged,
    seconds,
)

STARTS = 30


def first_result(window, tab, panel):
    """Seconds from opening the tab until its study has something to show."""

    def wait():
        window.session.display.set_panels(tab=tab)
        page = window.results.page(panel)
        while page.result is None:
            QApplication.processEvents()
            time.sleep(0.002)

    taken = seconds(wait)
    finish(window)
    return taken


def run():
    X = make_blobs(1_000_000, centers=6, cluster_std=1.3, random_state=11)[0]
    header("1M points", "Ours", "scikit-learn", "Ratio", "Target")
    studies = deque(maxlen=1)
    ours = seconds(lambda: studies.extend(study_k(method_on(X), 10, 0)))
    models = [cluster.KMeans(k, n_init=10, random_state=0) for k in range(1, 11)]
    compared("Choose K", ours, seconds(lambda: [model.fit(X) for model in models]), 30)
    ours = seconds(lambda: deque(study_restarts(method_on(X), 6, "random", STARTS, compare=False)))
    models = [
        cluster.KMeans(6, init="random", n_init=1, tol=0, random_state=s) for s in range(STARTS)
    ]
    compared("Restarts", ours, seconds(lambda: [model.fit(X) for model in models]), 15)
    with patch("kmeans_gui.engine.search.summary.LEAST_SUMMARIZED", np.inf):
        full = [each.cost for each in sweep(method_on(X), 10, np.random.RandomState(0))]
    excess = (np.array(studies[0].costs) / full).max() - 1
    judged("Choose K's costs above the full search's", excess * 100, at_most(0.1, "%"), "", "")
    print()
    header("In the window", "Seconds", "Target")
    for tab, panel in (("choose-k", "elbow"), ("restarts", "outcomes")):
        window = open_on(1_000_000)
        taken = first_result(window, tab, panel)
        judged(f"First result of {tab}, 1M points", taken, at_most(0.3, " s"))
        window.close()
    window = open_on(3_000_000, 32)
    frame_time(window, window.commands["run_to_end"].trigger)
    taken = frame_time(window, window.commands["find_best"].trigger)
    judged("Find best, 3M points, K=32", taken, at_most(3.6, " s"))
    window.close()
