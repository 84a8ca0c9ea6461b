"""What a clustering method supplies: two half-steps, an objective, its words and its looks."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import ClassVar, Literal

import numpy as np

from kmeans_gui.arrays import Floats, Ints, Labels, blocks
from kmeans_gui.engine.distances import squared_distances
from kmeans_gui.engine.memory import LabelMemory
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import Assignment, Centroids
from kmeans_gui.errors import InputError

DEFAULT_STIFFNESS = 4.0


def check_stiffness(stiffness: float) -> None:
    if not isinstance(stiffness, Real) or not 1e-6 <= stiffness <= 1e12:
        raise InputError(f"The stiffness must be from 1e-6 to 1e12, not {stiffness!r}.")


@dataclass(frozen=True)
class Words:
    title: str
    about: str
    objective: str  # its short name, in lower case
    meaning: str
    pseudocode: tuple[str, ...]  # start, "repeat", assign, update, end
    formulas: tuple[tuple[str, str], ...]  # a title and TeX for each form of the objective
    assign_button: str = "Assign points"
    update_button: str = "Move centroids"
    assigned: str = "Each point took the color of its nearest star."
    reassigned: str = "{switched} to a nearer star."
    updated: str = "Each star moved to the mean of its points."
    converged: str = "No point switched, so the stars have nowhere left to go."

    @property
    def heading(self) -> str:
        return self.objective[0].upper() + self.objective[1:]


class Method(ABC):
    """One run. The class attributes tell the rest of the program what applies to it."""

    words: ClassVar[Words]
    metric: ClassVar[Literal["euclidean", "manhattan", "cosine"]] = "euclidean"
    iterative: ClassVar[bool] = True  # it has starts, centroids to drag, and restarts
    has_regions: ClassVar[bool] = True
    is_soft: ClassVar[bool] = False
    has_stiffness: ClassVar[bool] = False
    starts_from_groups: ClassVar[bool] = False
    chooses_k: ClassVar[Literal["by elbow", "by BIC", ""]] = "by elbow"

    def __init__(self, points: Points, stiffness: float = DEFAULT_STIFFNESS) -> None:
        self.points, self.stiffness = points, stiffness
        self.memory = LabelMemory(lambda stars: self.classify(points, stars))

    @abstractmethod
    def assign(self, stars: Centroids) -> Assignment: ...

    @abstractmethod
    def update(self, stars: Centroids) -> Centroids:
        """The best centroids for the latest assign."""

    @classmethod  # noqa: B027
    def check(cls, n: int, d: int, k: int) -> None:
        """Refuse a size that is past the method's own limit."""

    @classmethod
    def prepared(cls, points: Points) -> Points:
        """The points as the method sees them."""
        return points

    def completed(self, stars: Centroids) -> Centroids:
        """Bare positions, made into centroids that the method can start from."""
        return stars

    @classmethod
    def distances(cls, rows: Floats, centroids: Floats) -> Floats:
        """K x N, as a student would work them out."""
        return squared_distances(rows, centroids) ** 0.5

    @classmethod
    def cost_at(cls, distance: float) -> float:
        return distance**2

    def classify(self, points: Points, stars: Centroids) -> Labels:
        return points.nearest(stars.centroids)

    def responsibilities(self, rows: Floats, stars: Centroids) -> Floats | None:
        """K x N responsibilities; None if a point belongs to one centroid alone."""
        return None


def labels_by(scores: Callable[[Floats], Floats], rows: Floats, k: int) -> Labels:
    """The centroid with the lowest of its K x N `scores` for each row; in a tie, the first."""
    labels = np.empty(len(rows), np.uint8)
    for block in blocks(len(rows), k * rows.shape[1]):
        labels[block] = scores(rows[block]).argmin(axis=0)
    return labels


@dataclass(eq=False)
class Assigned(Assignment):
    """The grouping of an iterative method."""

    switched: int | None
    method: Method
    stars: Centroids
    counts: Floats | Ints
    costs_at: Callable[[Centroids], Floats]
    converged: bool | None = None  # for methods that do not end when no point switches

    @property
    def settled(self) -> bool:
        return self.switched == 0 if self.converged is None else self.converged

    def labels(self) -> Labels:
        return self.method.memory.labels(self.stars)

    def sizes(self) -> Ints:
        return self.counts.astype(np.intp)

    def costs(self, stars: Centroids) -> Floats:
        return self.costs_at(stars)

    def responsibilities(self, rows: Floats) -> Floats | None:
        return self.method.responsibilities(rows, self.stars)
