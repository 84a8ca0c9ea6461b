"""How many clusters? Three measures for each K, and a suggestion with its reason."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import RandomState

from kmeans_gui import progress
from kmeans_gui.arrays import Floats, Ints, Labels
from kmeans_gui.engine.loop import IterativeMethod, is_collapsed
from kmeans_gui.engine.method import Method
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.search.summary import summarized
from kmeans_gui.engine.selection.gap import Gap, gap_statistic
from kmeans_gui.engine.selection.separation import groups_apart
from kmeans_gui.engine.selection.silhouette import silhouettes
from kmeans_gui.engine.selection.sweep import Solution, sweep
from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr
from kmeans_gui.limits import MAX_K, check_whole
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.studies.suggestion import Suggestion, by_bic, by_elbow

SILHOUETTE_SAMPLE = 5_000
_MEAN_SAMPLE = 3_000  # the mean of so many is good to about 0.005
_GAP_SAMPLE = 2_000
_LEAST_OF_EACH = 20  # points of each cluster in a sample, so that a small far group survives
_LABELINGS_AT_ONCE = 20


@dataclass(frozen=True, eq=False)
class KStudy:
    """Filled in from the top down. Each sequence starts at K = 1."""

    max_k: int
    summarized: bool = False
    sampled: tuple[str, ...] = ()  # the measures that are of a sample
    solutions: tuple[Solution, ...] = ()
    silhouettes: tuple[float | None, ...] = ()
    silhouette_points: int = 0
    gap: Gap | None = None
    suggestion: Suggestion | None = None

    @property
    def costs(self) -> list[float]:
        return [solution.cost for solution in self.solutions]

    def caveat(self, measure: str) -> str:
        if measure == "elbow":
            return (
                tr("Searched on a summary of the points; the costs are of all.") * self.summarized
            )
        return tr("From a sample of the points.") * (measure in self.sampled)


@dataclass(frozen=True, eq=False)
class PointSilhouettes:
    """Cluster by cluster, the highest first."""

    points: Ints
    values: Floats
    labels: Labels
    frame: Frame

    def sentence(self) -> str:
        sampled = tr("From a sample of the points.") * (len(self.points) < self.frame.prepared.n)
        mean = tr("Mean silhouette {mean:.3f} (dashed).", mean=self.values.mean())
        return f"{mean} {sampled}".strip()


def sample(labels: Labels, size: int) -> Ints:
    """Always the same for the same labels."""
    if len(labels) <= size:
        return np.arange(len(labels))
    random, n = RandomState(0), len(labels)
    drawn = random.permutation(n)[:size] if n < 20 * size else random.randint(n, size=size)
    rare = np.flatnonzero(np.bincount(labels[drawn], minlength=int(labels.max()) + 1) < 2)
    return np.unique(
        np.concatenate([drawn, *(np.flatnonzero(labels == each)[:_LEAST_OF_EACH] for each in rare)])
    )


def _labels(solution: Solution) -> Labels:
    assert solution.last.assignment is not None
    return solution.last.assignment.labels()


def point_silhouettes(frame: Frame) -> Iterator[PointSilhouettes]:
    if frame.labels is None:
        return
    points, method = (
        sample(frame.labels, SILHOUETTE_SAMPLE),
        frame.settings.run.method_on(frame.prepared),
    )
    labels = frame.labels[points]
    (values,) = silhouettes(method.points.scaled[points], [labels], method.metric)
    if values is not None:
        order = np.lexsort((-values, labels))
        yield PointSilhouettes(points[order], values[order], labels[order], frame)


def study_k(method: Method, max_k: int, seed: int) -> Iterator[KStudy]:
    check_whole(max_k, tr("The largest K"), 1, MAX_K)
    points, random = method.points, RandomState(seed)
    if not method.chooses_k:
        raise InputError(
            tr(
                "{method} gives no measure that compares one K with another.",
                method=method.words.title,
            )
        )
    method.check(points.n, points.d, max_k + 1)
    large = isinstance(method, IterativeMethod) and summarized(method, max_k + 1) is not method
    limits = {"silhouette": SILHOUETTE_SAMPLE, "gap": _GAP_SAMPLE}
    sampled = tuple(measure for measure, limit in limits.items() if points.n > limit)
    study, solutions = KStudy(min(max_k, points.n), large, sampled), []
    # One K further, to tell whether the curve bends at the last.
    for solution in sweep(method, min(max_k + 1, points.n, MAX_K), random):
        solutions.append(solution)
        yield (study := replace(study, solutions=tuple(solutions[:max_k])))

    finest = _labels(solutions[-1])
    chosen = sample(finest, SILHOUETTE_SAMPLE if points.n <= SILHOUETTE_SAMPLE else _MEAN_SAMPLE)
    study = replace(study, silhouette_points=len(chosen))
    for first in range(0, study.max_k, _LABELINGS_AT_ONCE):
        labelings = [_labels(each)[chosen] for each in study.solutions[first:][:_LABELINGS_AT_ONCE]]
        values = silhouettes(points.scaled[chosen], labelings, method.metric)
        means = (None if each is None else float(each.mean()) for each in values)
        yield (study := replace(study, silhouettes=(*study.silhouettes, *means)))

    costs = np.array([solution.cost for solution in solutions])
    if method.chooses_k == "by BIC":
        collapsed = [is_collapsed(solution.last) for solution in study.solutions]
        yield replace(study, suggestion=by_bic(costs[: study.max_k], collapsed, points.n, points.d))
        return
    gap = _gap(method, solutions, sample(finest, _GAP_SAMPLE), random)
    apart = groups_apart(
        points.scaled[chosen], points.scale(solutions[-1].last.centroids), finest[chosen]
    )
    suggestion = by_elbow(costs, gap, study.silhouettes, points.n, apart)
    scores = [-1 if mean is None else mean for mean in study.silhouettes]
    if (
        2 < max_k < points.n / 2
        and min(np.argmax(scores), gap.values[:max_k].argmax()) == max_k - 1
    ):
        more = tr("The measures still rise at K = {k}, so try a higher limit.", k=max_k)
        suggestion = suggestion._replace(reason=f"{suggestion.reason} {more}")
    yield replace(study, gap=Gap(gap.values[:max_k], gap.error), suggestion=suggestion)


def _gap(method: Method, solutions: Sequence[Solution], chosen: Ints, random: RandomState) -> Gap:
    if len(chosen) < method.points.n:
        # Data and noise must be clustered at the same size, since fewer points are fitted closer.
        method = method.on(Points(method.points.values[chosen]))
        with progress.task(tr("Comparing with noise"), 0):
            solutions = (
                [Solution(each.start, method.last(each.last.state)) for each in solutions]
                if isinstance(method, IterativeMethod)
                else list(sweep(method, len(solutions), random))
            )
    return gap_statistic(method, np.array([solution.cost for solution in solutions]), random)
