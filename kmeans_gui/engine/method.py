"""What a clustering method supplies: its steps, parameters, metric, overlays and words."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, ClassVar, Literal, Self

import numpy as np

from kmeans_gui.arrays import Ints, Labels
from kmeans_gui.engine.metrics import EUCLIDEAN, Metric
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import NOISE, Assignment, Centroids, Step, Story
from kmeans_gui.errors import InputError
from kmeans_gui.i18n import Translated, tr, tr_noop

Overlay = Literal["regions", "trails", "distances", "rays", "ellipses", "tree", "radius"]


@dataclass(frozen=True)
class Parameter(Translated):
    """It gets a control, a command-line option, a keyword of `KMeans` and a place in files."""

    name: str
    title: str
    tip: str
    default: float | None  # None lets the method choose from the data
    low: float
    high: float
    whole: bool = False
    slider: tuple[float, float] | None = None  # its ends, on a log scale; else there is a field

    def check(self, value: Any) -> None:
        if value is None is self.default:
            return
        fits = isinstance(value, Integral if self.whole else Real) and not isinstance(value, bool)
        if not (fits and self.low <= value <= self.high):
            message = (
                tr("{name} must be a whole number from {low:g} to {high:g}, not {value!r}.")
                if self.whole
                else tr("{name} must be from {low:g} to {high:g}, not {value!r}.")
            )
            raise InputError(
                message.format(name=self.name, low=self.low, high=self.high, value=value)
            )


@dataclass(frozen=True, kw_only=True)
class Words(Translated):
    """Mark each with `tr_noop`."""

    title: str
    about: str
    variant: str = ""  # tells apart the methods that share a title, and one menu entry
    pseudocode: str  # one line for each step
    step_button: str = tr_noop("Next step")
    objective: str = ""  # its short name, as a heading; empty if the method has none
    the_objective: str = ""  # as the subject of a sentence
    meaning: str = ""
    formulas: tuple[tuple[str, str], ...] = ()  # a title and TeX for each form of the objective
    legend: str = tr_noop("● step")  # of the cost curve

    @property
    def full_title(self) -> str:
        return f"{self.title} ({self.variant})" if self.variant else self.title


class Method(ABC):
    """A method on one set of points. It keeps nothing of a run, so threads can share it."""

    name: ClassVar[str]  # for --method, and in files
    words: ClassVar[Words]
    rank: ClassVar[int] = 100  # its place in the menu
    metric: ClassVar[Metric] = EUCLIDEAN
    parameters: ClassVar[tuple[Parameter, ...]] = ()
    overlays: ClassVar[tuple[Overlay, ...]] = ()
    takes_k: ClassVar[bool] = True
    chooses_k: ClassVar[Literal["by elbow", "by BIC", ""]] = ""
    has_start: ClassVar[bool] = False  # centroids that are placed first, and can be moved by hand
    starts_from_labels: ClassVar[bool] = False
    is_soft: ClassVar[bool] = False  # each point is shared between the clusters

    def __init__(self, points: Points, values: Mapping[str, Any] = {}) -> None:
        self.points = self.metric.prepare(points)
        self.values = {each.name: values.get(each.name, each.default) for each in self.parameters}

    @abstractmethod
    def steps(self, k: int, seed: int) -> Iterator[Step]:
        """The last has an ending."""

    def solve(self, k: int, seed: int) -> Step:
        return deque(self.steps(k, seed), maxlen=1)[0]

    @classmethod  # noqa: B027
    def check(cls, n: int, d: int, k: int) -> None:
        """Refuse a size that is past the method's own limit."""

    @classmethod
    def check_points(cls, n: int, limit: int) -> None:
        if n > limit:
            text = tr("{method} takes this data up to a limit of {limit:,} points, not {n:,}.")
            raise InputError(text.format(method=cls.words.title, limit=limit, n=n))

    def on(self, points: Points) -> Self:
        """On other points, with the scales that it took from these."""
        other = copy.copy(self)
        other.points = self.metric.prepare(points)
        return other

    def step_of(
        self, labels: Labels | Ints | None, number: int, story: Story, *, last: bool = False
    ) -> Step:
        """A step with no centroids and no cost. Labels count from 0, or are `NOISE`."""
        none, assignment = Centroids(np.empty((0, self.points.d))), None
        if labels is not None:
            kept = labels.astype(np.int32)
            assignment = Assignment(None, np.bincount(kept[kept != NOISE]), lambda: kept)
        return Step("step", number, none, assignment, "converged" if last else None, story)
