"""Many starts on the same data: where they end, and how the ways of starting compare."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from kmeans_gui import progress
from kmeans_gui.arrays import Ints, Labels
from kmeans_gui.engine.initializers import INITIALIZERS
from kmeans_gui.engine.loop import Runner
from kmeans_gui.limits import check_whole
from kmeans_gui.model.settings import Run

DEFAULT_RUNS = 30
MOST_RUNS = 1_000
AS_GOOD = 1e-3  # within this share of the lowest cost counts as reaching it
_THUMBNAIL_POINTS = 600


class Trial(NamedTuple):
    init: str
    seed: int
    cost: float
    iterations: int


class Outcome(NamedTuple):
    first: Trial
    times: int
    labels: Labels  # of the points in the thumbnail


@dataclass(frozen=True, eq=False)
class RestartStudy:
    init: str  # the start whose outcomes are kept
    shown: Ints  # the points in the thumbnails
    trials: tuple[Trial, ...] = ()
    outcomes: tuple[Outcome, ...] = ()  # lowest cost first

    def of(self, init: str) -> list[Trial]:
        return [trial for trial in self.trials if trial.init == init]

    def share_at_best(self, init: str) -> float:
        best = min(trial.cost for trial in self.trials)
        return float(np.mean([trial.cost <= best + AS_GOOD * abs(best) for trial in self.of(init)]))


def start_to_repeat(run: Run) -> str:
    """A start by hand or from labels has no other seeds to try."""
    return run.init if run.init in INITIALIZERS else Run.init


def study_restarts(runner: Runner, k: int, init: str, runs: int) -> Iterator[RestartStudy]:
    """Seeds from 0, first for `init` and then for each other start."""
    check_whole(runs, "The number of starts", 1, MOST_RUNS)
    points, random = runner.points, RandomState(0)
    shown = np.linspace(0, points.n - 1, min(points.n, _THUMBNAIL_POINTS)).astype(np.intp)
    study, outcomes = RestartStudy(init, shown), dict[bytes, Outcome]()
    for name in sorted(INITIALIZERS, key=lambda name: name != init):
        for seed in range(runs):
            with progress.task(
                INITIALIZERS[name].title, len(study.trials) / runs / len(INITIALIZERS)
            ):
                random.seed(seed)
                last = runner.last(INITIALIZERS[name].stars(points, k, random))
            assert last.assignment is not None and last.cost is not None
            trial = Trial(name, seed, last.cost, last.iteration)
            trials, ranked = (*study.trials, trial), study.outcomes
            if name == init:
                labels = last.assignment.labels()
                key = _fingerprint(labels, k)
                known = outcomes.get(key) or Outcome(trial, 0, labels[shown])
                outcomes[key] = known._replace(times=known.times + 1)
                ranked = tuple(sorted(outcomes.values(), key=lambda outcome: outcome.first.cost))
            study = RestartStudy(init, shown, trials, ranked)
            yield study


def _fingerprint(labels: Labels, k: int) -> bytes:
    """The same for clusterings that differ only in numbering."""
    data = labels.tobytes()
    by_first_point = sorted(range(k), key=lambda cluster: data.find(cluster) % (len(data) + 1))
    renumbered = data.translate(bytes.maketrans(bytes(by_first_point), bytes(range(k))))
    return hashlib.sha256(renumbered).digest()
