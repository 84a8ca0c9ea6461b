"""The textbook loop. `fit`, `steps` and the window all run this one."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import ClassVar, Literal

import numpy as np
from numpy.random import RandomState

from kmeans_gui import progress
from kmeans_gui.arrays import Labels
from kmeans_gui.engine.initializers import INITIALIZERS
from kmeans_gui.engine.method import Method, Overlay, Words
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import Assignment, Centroids, Ending, Step
from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr, tr_noop
from kmeans_gui.limits import MAX_ITERATIONS, check_whole

Assign = Callable[[Centroids, Assignment | None], Assignment]  # it is given the one before


@dataclass(frozen=True)
class Stop:
    """When to end a run that has not converged."""

    max_iter: int = 300
    tol: float = 0.0

    def check(self) -> None:
        check_whole(self.max_iter, "max_iter", 1, MAX_ITERATIONS)
        if not isinstance(self.tol, Real) or not 0 <= self.tol < float("inf"):
            raise InputError(tr("tol must be a number, 0 or more, not {value!r}.", value=self.tol))

    def reason(
        self, points: Points, updates: int, before: Centroids, after: Centroids
    ) -> Ending | None:
        if self.tol > 0:
            shift = points.scale(after.positions - before.positions)
            if (shift**2).sum() <= self.tol * points.mean_variance:
                return "tol"
        return "max_iter" if updates >= self.max_iter else None


@dataclass(frozen=True, kw_only=True)
class LoopWords(Words):
    """Its pseudocode has five lines: the start, "repeat", assign, update and the end."""

    step_button: str = tr_noop("Assign points")
    update_button: str = tr_noop("Move centroids")
    legend: str = tr_noop("○ assign    ● update")
    assigned: str = tr_noop("Each point took the color of its nearest centroid.")
    reassigned: str = tr_noop("{switched} to a nearer centroid.")
    updated: str = tr_noop("Each centroid moved to the mean of its points.")
    converged: str = tr_noop("No point switched, so the centroids have nowhere left to go.")


class IterativeMethod(Method):
    """From a start, it assigns and updates in turn."""

    words: ClassVar[LoopWords]
    overlays: ClassVar[tuple[Overlay, ...]] = ("regions", "trails", "distances")
    has_start = True
    chooses_k: ClassVar[Literal["by elbow", "by BIC", ""]] = "by elbow"

    def __init__(
        self, points: Points, values: Mapping[str, float] = {}, stop: Stop = Stop()
    ) -> None:
        super().__init__(points, values)
        self.stop = stop

    @property
    def takes_weights(self) -> bool:
        """Whether it can run on a weighted summary of the points."""
        return True

    def steps_from(self, centroids: Centroids, first: int = 1) -> Iterator[Step]:
        """From iteration `first`. Only an assign ends a run."""
        centroids, assign = self.completed(centroids), self.assigner(len(centroids.positions))
        iteration, previous = first, None
        ending: Ending | None = None
        while True:
            assignment = assign(centroids, previous)
            if previous:
                previous.release()
            ending = "converged" if assignment.converged else ending
            yield Step("assign", iteration, centroids, assignment, ending)
            if ending:
                return

            before, centroids = centroids, self.update_step(assignment)
            yield Step("update", iteration, centroids, assignment)
            ending = self.stop.reason(self.points, iteration - first + 1, before, centroids)
            iteration, previous = iteration + (ending is None), assignment

    @abstractmethod
    def assign_step(self, centroids: Centroids, previous: Assignment | None) -> Assignment: ...

    @abstractmethod
    def update_step(self, assignment: Assignment) -> Centroids: ...

    @abstractmethod
    def classify(self, centroids: Centroids) -> Labels:
        """Only the labels of an assign."""

    def assigner(self, k: int) -> Assign:
        """For one run. A speed-up may stand in for `assign_step`."""
        return self.assign_step

    def completed(self, start: Centroids) -> Centroids:
        """Bare positions, made into centroids that the method can start from."""
        positions = self.metric.constrain(start.positions, np.eye(1, self.points.d))
        return start if positions is start.positions else Centroids(positions)

    def steps(self, k: int, seed: int) -> Iterator[Step]:
        return self.steps_from(
            INITIALIZERS["k-means++"].centroids(self.points, k, RandomState(seed))
        )

    def last(self, start: Centroids) -> Step:
        for step in self.steps_from(start):
            if step.phase == "update":
                progress.report(tr("Iteration {number}", number=step.iteration))
        return step


def beats(step: Step, other: Step) -> bool:
    """Costs within rounding are a tie, which the earlier run wins on every machine."""
    assert step.cost is not None and other.cost is not None
    # A collapsed component buys a low cost with a spike on a point or two, which is no answer.
    if is_collapsed(step) != is_collapsed(other):
        return is_collapsed(other)
    return step.cost < other.cost - 1e-11 * abs(other.cost)


def is_collapsed(step: Step) -> bool:
    return bool(step.state.components and step.state.components.collapsed)
