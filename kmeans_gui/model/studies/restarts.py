"""Many starts on the same data: where they end, and how the ways of starting compare."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from kmeans_gui import progress
from kmeans_gui.arrays import Ints, Labels
from kmeans_gui.engine.initializers import INITIALIZERS
from kmeans_gui.engine.loop import IterativeMethod
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.search.summary import summarized
from kmeans_gui.engine.selection.sweep import polished
from kmeans_gui.engine.step import Centroids
from kmeans_gui.i18n import tr, trn
from kmeans_gui.limits import check_whole
from kmeans_gui.model.numbers import distinct_numbers
from kmeans_gui.model.settings import Run
from kmeans_gui.model.tables import TextTable

MOST_RUNS = 1_000
AS_GOOD = 1e-3  # within this share of the lowest cost counts as reaching it
_THUMBNAIL_POINTS = 600


class Trial(NamedTuple):
    init: str
    seed: int
    cost: float
    iterations: int
    start: Centroids


class Outcome(NamedTuple):
    first: Trial
    times: int
    labels: Labels  # of the points in the thumbnail


@dataclass(frozen=True, eq=False)
class RestartStudy:
    init: str  # the start whose outcomes are kept
    shown: Ints  # the points in the thumbnails
    summarized: bool  # then a seed gives another start than it would on all the points
    trials: tuple[Trial, ...] = ()
    outcomes: tuple[Outcome, ...] = ()  # lowest cost first

    def of(self, init: str) -> list[Trial]:
        return [trial for trial in self.trials if trial.init == init]

    def share_at_best(self, init: str) -> float:
        best = min(trial.cost for trial in self.trials)
        return float(np.mean([trial.cost <= best + AS_GOOD * abs(best) for trial in self.of(init)]))

    def table(self) -> TextTable:
        rows = [
            (
                initializer.title,
                f"{self.share_at_best(name):.0%}",
                f"{median(rounds):.0f} ({min(rounds)}–{max(rounds)})",
            )
            for name, initializer in INITIALIZERS.items()
            if (rounds := [trial.iterations for trial in self.of(name)])
        ]
        return TextTable(("", tr("reach best"), tr("iterations")), rows)

    def captioned(self, most: int) -> list[tuple[Outcome, str]]:
        outcomes, runs = self.outcomes[:most], len(self.of(self.init))
        costs = distinct_numbers([outcome.first.cost for outcome in outcomes])
        times = (tr("{times} of {runs}", times=outcome.times, runs=runs) for outcome in outcomes)
        return list(zip(outcomes, map("\n".join, zip(costs, times, strict=True)), strict=True))

    def sentence(self) -> str:
        ways = trn("{n} way", "{n} ways", len(self.outcomes))
        text = trn(
            "{n} start ({name}) ended in {ways}.",
            "{n} starts ({name}) ended in {ways}.",
            len(self.of(self.init)),
            name=INITIALIZERS[self.init].title,
            ways=ways,
        )
        return " ".join((text, self.caveat())).strip()

    def caveat(self) -> str:
        return tr("Run on a summary of the points; the costs are of all.") * self.summarized


def start_to_repeat(run: Run) -> str:
    """A start by hand or from labels has no other seeds to try."""
    return run.init if run.init in INITIALIZERS else Run.init


def study_restarts(
    method: IterativeMethod, k: int, init: str, runs: int, *, compare: bool
) -> Iterator[RestartStudy]:
    """Seeds from 0 for `init`, and then to `compare` for each other initializer."""
    check_whole(runs, tr("The number of starts"), 1, MOST_RUNS)
    points, small, random = method.points, summarized(method, k), RandomState(0)
    small = small if small.points.n >= k else method
    shown = np.linspace(0, points.n - 1, min(points.n, _THUMBNAIL_POINTS)).astype(np.intp)
    thumbnail, study = (
        method.on(Points(points.values[shown])),
        RestartStudy(init, shown, small is not method),
    )
    costs, outcomes = dict[bytes, float](), dict[bytes, Outcome]()
    names = sorted(INITIALIZERS, key=lambda name: name != init) if compare else [init]
    for name, seed in product(names, range(runs)):
        with progress.task(INITIALIZERS[name].title, len(study.trials) / runs / len(names)):
            random.seed(seed)
            last = small.last(start := INITIALIZERS[name].centroids(small.points, k, random))
            assert last.assignment is not None and last.cost is not None
            key = _fingerprint(last.assignment.labels(), k)
            if study.summarized and key not in costs:
                costs[key] = polished(method, last.state, most=1).cost
        trial = Trial(name, seed, costs.get(key, last.cost), last.iteration, start)
        if name == init:
            known = outcomes.get(key) or Outcome(trial, 0, thumbnail.classify(last.state))
            outcomes[key] = known._replace(times=known.times + 1)
        ranked = tuple(sorted(outcomes.values(), key=lambda outcome: outcome.first.cost))
        yield (study := replace(study, trials=(*study.trials, trial), outcomes=ranked))


def _fingerprint(labels: Labels, k: int) -> bytes:
    """The same for clusterings that differ only in numbering."""
    data = labels.tobytes()
    by_first_point = sorted(range(k), key=lambda cluster: data.find(cluster) % (len(data) + 1))
    renumbered = data.translate(bytes.maketrans(bytes(by_first_point), bytes(range(k))))
    return hashlib.sha256(renumbered).digest()
