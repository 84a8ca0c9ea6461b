"""The textbook loop. `fit`, `steps` and the window all run this one."""

from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Real

from kmeans_gui import progress
from kmeans_gui.engine.method import DEFAULT_STIFFNESS, Method
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import Centroids, Ending, Step
from kmeans_gui.errors import InputError
from kmeans_gui.limits import MAX_ITERATIONS, check_whole


@dataclass(frozen=True)
class Stop:
    """When to end a run that has not converged."""

    max_iter: int = 300
    tol: float = 0.0

    def check(self) -> None:
        check_whole(self.max_iter, "max_iter", 1, MAX_ITERATIONS)
        if not isinstance(self.tol, Real) or not 0 <= self.tol < float("inf"):
            raise InputError(f"tol must be a number, 0 or more, not {self.tol!r}.")

    def reason(
        self, points: Points, updates: int, before: Centroids, after: Centroids
    ) -> Ending | None:
        if self.tol > 0:
            shift = points.scale(after.centroids - before.centroids)
            if (shift**2).sum() <= self.tol * points.mean_variance:
                return "tol"
        return "max_iter" if updates >= self.max_iter else None


def half_steps(method: Method, stars: Centroids, stop: Stop, first: int = 1) -> Iterator[Step]:
    """Assign, update, assign, ... from iteration `first`. Only an assign ends a run."""
    iteration = first
    ending: Ending | None = None
    while True:
        assignment = method.assign(stars)
        if assignment.settled:
            ending = "converged"
        yield Step("assign", iteration, stars, assignment, ending)
        if ending:
            return

        before, stars = stars, method.update(stars)
        yield Step("update", iteration, stars, assignment)
        ending = stop.reason(method.points, iteration - first + 1, before, stars)
        if not ending:
            iteration += 1


@dataclass(frozen=True)
class Runner:
    """Makes runs of one method on one set of points."""

    points: Points
    method: type[Method]
    stop: Stop
    stiffness: float = DEFAULT_STIFFNESS

    def begin(self) -> Method:
        return self.method(self.points, self.stiffness)

    def steps(self, start: Centroids, first: int = 1) -> Iterator[Step]:
        method = self.begin()
        return half_steps(method, method.completed(start), self.stop, first)

    def last(self, start: Centroids) -> Step:
        for step in self.steps(start):
            if step.phase == "update":
                progress.report(f"Iteration {step.iteration}")
        return step


def beats(step: Step, other: Step) -> bool:
    """Costs within rounding are a tie, which the earlier run wins on every machine."""
    assert step.cost is not None and other.cost is not None
    # A collapsed component buys a low cost with a spike on a point or two, which is no better answer.
    spiked = [
        bool(each.stars.components and each.stars.components.collapsed) for each in (step, other)
    ]
    if spiked[0] != spiked[1]:
        return spiked[1] and step.cost < other.cost
    return step.cost < other.cost - 1e-11 * abs(other.cost)
