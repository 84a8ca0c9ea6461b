"""The textbook loop. `fit`, `steps` and the window all run this one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from numbers import Real

from kmeans_gui import progress
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import Ending, Grouping, Stars, Step
from kmeans_gui.errors import InputError
from kmeans_gui.limits import MAX_ITERATIONS, check_whole


class Method(ABC):
    """The two half-steps of one run."""

    def __init__(self, points: Points) -> None:
        self.points = points

    @abstractmethod
    def assign(self, stars: Stars) -> Grouping: ...

    @abstractmethod
    def update(self, stars: Stars) -> Stars:
        """The best stars for the latest assign."""


@dataclass(frozen=True)
class Stop:
    """When to end a run that has not converged."""

    max_iter: int = 300
    tol: float = 0.0

    def check(self) -> None:
        check_whole(self.max_iter, "max_iter", 1, MAX_ITERATIONS)
        if not isinstance(self.tol, Real) or not 0 <= self.tol < float("inf"):
            raise InputError(f"tol must be a number, 0 or more, not {self.tol!r}.")

    def reason(self, points: Points, updates: int, before: Stars, after: Stars) -> Ending | None:
        if self.tol > 0:
            shift = points.scale(after.centroids - before.centroids)
            if (shift**2).sum() <= self.tol * points.mean_variance:
                return "tol"
        return "max_iter" if updates >= self.max_iter else None


def half_steps(method: Method, stars: Stars, stop: Stop, first: int = 1) -> Iterator[Step]:
    """Assign, update, assign, ... from iteration `first`. Only an assign ends a run."""
    iteration = first
    ending: Ending | None = None
    while True:
        grouping = method.assign(stars)
        if grouping.settled:
            ending = "converged"
        yield Step("assign", iteration, stars, grouping, ending)
        if ending:
            return

        before, stars = stars, method.update(stars)
        yield Step("update", iteration, stars, grouping)
        ending = stop.reason(method.points, iteration - first + 1, before, stars)
        if not ending:
            iteration += 1


@dataclass(frozen=True)
class Runner:
    """Makes runs of one method on one set of points."""

    points: Points
    method: Callable[[Points], Method]
    stop: Stop

    def steps(self, start: Stars, first: int = 1) -> Iterator[Step]:
        return half_steps(self.method(self.points), start, self.stop, first)

    def last(self, start: Stars) -> Step:
        for step in self.steps(start):
            if step.phase == "update":
                progress.report(f"Iteration {step.iteration}")
        return step


def beats(step: Step, other: Step) -> bool:
    """Costs within rounding are a tie, which the earlier run wins on every machine."""
    assert step.cost is not None and other.cost is not None
    return step.cost < other.cost - 1e-11 * abs(other.cost)
