from collections import deque

import numpy as np

from kmeans_gui.model.studies.choose_k import study_k
from tests.benchmarks.layouts import LAYOUTS
from tests.benchmarks.search import method_on
from tests.benchmarks.timing import header, line

SEEDS = range(100, 140)  # the rule's thresholds were chosen on seeds below 30


def run():
    header("Layout", "Suggested K is right")
    for name, make in LAYOUTS.items():
        cases = (make(np.random.RandomState(seed)) for seed in SEEDS)
        hits = sum(deque(study_k(method_on(X), 12, 0), 1)[0].suggestion.k == k for X, k in cases)
        line(name, f"{hits}/{len(SEEDS)}")
