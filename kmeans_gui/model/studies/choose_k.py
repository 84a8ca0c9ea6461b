"""How many clusters? Three measures for each K, and a suggestion with its reason."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from kmeans_gui import progress
from kmeans_gui.arrays import Floats, Ints
from kmeans_gui.engine.loop import Runner
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.selection.gap import Gap, gap_statistic, log_costs
from kmeans_gui.engine.selection.silhouette import silhouettes
from kmeans_gui.engine.selection.sweep import Solution, sweep
from kmeans_gui.errors import InputError
from kmeans_gui.limits import MAX_K, check_whole

DEFAULT_MAX_K = 10
SILHOUETTE_SAMPLE = 5_000
_GAP_SAMPLE = 2_000
_LABELINGS_AT_ONCE = 20
_SHARP = 2  # at an elbow, the last centroid saved this many times as much as the next would


class Suggestion(NamedTuple):
    k: int
    reason: str


@dataclass(frozen=True, eq=False)
class KStudy:
    """Filled in from the top down. Each sequence starts at K = 1."""

    max_k: int
    solutions: tuple[Solution, ...] = ()
    silhouettes: tuple[float | None, ...] = ()
    gap: Gap | None = None
    suggestion: Suggestion | None = None

    @property
    def costs(self) -> list[float]:
        return [solution.last.cost or 0.0 for solution in self.solutions]


def sample(n: int, size: int) -> Ints:
    """Always the same for the same sizes."""
    return np.arange(n) if n <= size else np.sort(RandomState(0).permutation(n)[:size])


def study_k(runner: Runner, max_k: int, seed: int) -> Iterator[KStudy]:
    check_whole(max_k, "The largest K", 1, MAX_K)
    points, random, method = runner.points, RandomState(seed), runner.method
    if not method.chooses_k:
        raise InputError(f"{method.words.title} gives no measure that compares one K with another.")
    method.check(points.n, points.d, max_k + 1)
    study = KStudy(min(max_k, points.n))
    # One K further, to tell whether the curve bends at the last.
    solutions = []
    for solution in sweep(runner, min(max_k + 1, points.n, MAX_K), random):
        solutions.append(solution)
        study = replace(study, solutions=tuple(solutions[:max_k]))
        yield study

    chosen = sample(points.n, SILHOUETTE_SAMPLE)
    for first in range(0, study.max_k, _LABELINGS_AT_ONCE):
        assignments = (
            s.last.assignment for s in study.solutions[first : first + _LABELINGS_AT_ONCE]
        )
        labelings = [assignment.labels()[chosen] for assignment in assignments if assignment]
        values = silhouettes(points.scaled[chosen], labelings, method)
        means = (None if each is None else float(each.mean()) for each in values)
        study = replace(study, silhouettes=(*study.silhouettes, *means))
        yield study

    costs = np.array([solution.last.cost for solution in solutions], float)
    if method.chooses_k == "by BIC":
        yield replace(study, suggestion=_suggest_by_bic(study, points))
        return
    gap = _gap(runner, solutions, random)
    suggestion = _suggest(costs, gap, study.silhouettes, points.n)
    yield replace(study, gap=Gap(gap.values[:max_k], gap.error), suggestion=suggestion)


def _gap(runner: Runner, solutions: Sequence[Solution], random: RandomState) -> Gap:
    lasts = [solution.last for solution in solutions]
    if runner.points.n > _GAP_SAMPLE:
        # Data and noise must be clustered at the same size, since fewer points are fitted closer.
        some = runner.points.values[sample(runner.points.n, _GAP_SAMPLE)]
        runner = replace(runner, points=Points(some))
        with progress.task("Comparing with noise", 0):
            if runner.method.iterative:
                lasts = [runner.last(last.stars) for last in lasts]
            else:
                lasts = [solution.last for solution in sweep(runner, len(lasts), random)]
    return gap_statistic(runner, np.array([last.cost for last in lasts], float), random)


def _suggest_by_bic(study: KStudy, points: Points) -> Suggestion:
    """A mixture's likelihood is weighed against how many numbers it takes."""
    numbers = (points.d + 1) * (points.d + 2) / 2 * np.arange(1, study.max_k + 1)
    bic = 2 * np.array(study.costs) + numbers * np.log(points.n)
    bic[1:][
        [
            bool(s.last.stars.components and s.last.stars.components.collapsed)
            for s in study.solutions[1:]
        ]
    ] = np.inf
    k, *rest = (bic.argsort(kind="stable") + 1).tolist()
    if k == 1:
        return Suggestion(1, "No sign of clusters: by BIC, one bell explains the data best.")
    if bic[rest[0] - 1] - bic[k - 1] < 6:
        return Suggestion(k, f"Perhaps K = {k}: it has the lowest BIC, but K = {rest[0]} is close.")
    return Suggestion(
        k, f"K = {k}: more bells do not fit enough better to pay for themselves (BIC)."
    )


def _suggest(costs: Floats, gap: Gap, means: Sequence[float | None], n: int) -> Suggestion:
    """Of the sharp elbows that noise cannot explain, the one that stands farthest from noise.

    The elbow alone prefers coarse groupings, and the gap alone is fooled by uneven blobs.
    """
    savings = -np.diff(log_costs(costs))
    bends = np.zeros(len(means))
    bends[1 : len(savings)] = savings[:-1] / np.maximum(savings[1:], 1e-9)
    gaps = gap.values[: len(means)]
    rises = gaps - np.minimum.accumulate(gaps)
    real = (gaps > 3 * gap.error) & (rises > 2 * gap.error) & (np.arange(1, len(gaps) + 1) <= n / 2)
    elbows = np.flatnonzero(real & (bends > _SHARP))
    if not len(elbows):
        if (real & (rises > 4 * gap.error)).any():
            reason = f"the data is lumpier than noise, but no K up to {len(means)} makes an elbow."
            return Suggestion(1, f"No clear sign of clusters: {reason}")
        return Suggestion(1, "No sign of clusters: no elbow is sharper than noise would make it.")
    elbows = elbows[gaps[elbows] >= gaps[elbows].max() - 2 * gap.error]
    k = int(elbows[bends[elbows].argmax()]) + 1
    favorites = {
        "the silhouette": int(np.argmax([-1 if mean is None else mean for mean in means])) + 1,
        "the gap": k if gaps[k - 1] >= gaps.max() - gap.error else int(gaps.argmax()) + 1,
    }
    if others := [f"{name} prefers {best}" for name, best in favorites.items() if best != k]:
        reason = f"the cost levels off there, but {' and '.join(others)}."
        return Suggestion(k, f"Perhaps K = {k}: {reason}")
    return Suggestion(k, f"K = {k}: the cost levels off there, and silhouette and gap agree.")
