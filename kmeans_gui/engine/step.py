"""What a run yields: small, frozen records of each half-step."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from kmeans_gui.arrays import Floats, Ints, Labels, frozen

Ending = Literal["converged", "tol", "max_iter"]
NOISE = -1  # the label of a point that is in no cluster


@dataclass(frozen=True, eq=False)
class GaussianComponents:
    """What a mixture has besides its means."""

    weights: Floats  # K
    covariances: Floats  # K x D x D, in `units`, so that no scale of data can overflow them
    units: Floats  # D
    collapsed: tuple[int, ...] = ()  # those that have shrunk onto too few points


@dataclass(slots=True, eq=False)
class Centroids:
    """What an update makes and an assign uses."""

    positions: Floats  # K x D
    jumped: tuple[int, ...] = ()  # those that had no points, and jumped to a far one
    candidates: tuple[int, ...] = ()  # while seeding: the points in the running to be next
    components: GaussianComponents | None = None

    def __post_init__(self) -> None:
        frozen(self.positions)

    def moved_to(self, positions: Floats, origins: list[int]) -> Centroids:
        """Each keeps the component that it had. A new one (-1) gets the average."""
        if (old := self.components) is None:
            return Centroids(positions)
        weights, covariances = (
            np.concatenate((part, part.mean(0)[None]))[origins]
            for part in (old.weights, old.covariances)
        )
        components = GaussianComponents(weights / weights.sum(), covariances, old.units)
        return Centroids(positions, components=components)


@dataclass(slots=True, eq=False)
class Assignment:
    """What an assign makes and an update uses.

    Once released, it works its labels out again if nobody holds them, so that a run's memory does
    not grow as N x iterations.
    """

    centroids: Centroids | None  # that the points were assigned to
    sizes: Ints
    relabel: Callable[[], Labels]
    costs: Callable[[Assignment, Centroids], Floats] | None = None  # of each cluster
    held: Labels | None = None
    switched: int | None = None  # how many labels changed; None when there were none before
    converged: bool = False
    sums: Any = None  # for each cluster, all that its update needs to know of the points
    responsibilities: Callable[[Floats], Floats] | None = None  # K x N, of any rows
    _seen: Callable[[], Labels | None] = field(default=lambda: None, init=False)

    def labels(self) -> Labels:
        if (labels := self._seen() if self.held is None else self.held) is None:
            self._seen = weakref.ref(labels := self.relabel())
        return frozen(labels)

    def release(self) -> None:
        if self.held is not None:
            self._seen, self.held = weakref.ref(self.held), None


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """One half-step. `labels` and `cost` are None until points have been assigned."""

    phase: str  # "pick", "start", "assign", "update", "move", or a method's own
    iteration: int
    state: Centroids  # with no rows, for a method that has none
    assignment: Assignment | None = None
    ending: Ending | None = None
    story: Story | None = None

    @property
    def k(self) -> int:
        return len(self.assignment.sizes if self.assignment else self.centroids)

    @property
    def centroids(self) -> Floats:
        return self.state.positions

    @property
    def weights(self) -> Floats | None:
        """A mixture's K weights."""
        return self.state.components.weights if self.state.components else None

    @property
    def covariances(self) -> Floats | None:
        """A mixture's K x D x D covariances, in the data's own units."""
        components = self.state.components
        return (
            components.covariances * np.outer(components.units, components.units)
            if components
            else None
        )

    @cached_property
    def labels(self) -> NDArray[np.int32] | None:
        return frozen(self.assignment.labels().astype(np.int32)) if self.assignment else None

    @cached_property
    def costs(self) -> Floats | None:
        assignment = self.assignment
        return (
            frozen(assignment.costs(assignment, self.state))
            if assignment and assignment.costs
            else None
        )

    @cached_property
    def cost(self) -> float | None:
        return None if self.costs is None else float(self.costs.sum())

    def __repr__(self) -> str:
        return f"Step(phase={self.phase!r}, iteration={self.iteration}, cost={self.cost})"


@dataclass(frozen=True, eq=False)
class Story:
    """What a step that is neither an assign nor an update says of itself."""

    title: str
    text: str
    line: int = 0  # of the pseudocode
    tree: Any = None  # the hierarchy that it cuts
    ringed: Ints | None = None  # points to mark
    links: Ints | None = None  # E x 2: pairs of points to join
    segment: Floats | None = None  # 2 x D: a link that is not between points
    between: Floats | None = None  # K x K: the distances between the clusters
    radius: Radius | None = None
    embedding: Floats | None = None  # N x 2: where to draw the points instead
    embedded_centroids: Floats | None = None


@dataclass(frozen=True, eq=False)
class Radius:
    """A parameter that is a distance, and what each point would need it to be."""

    parameter: str
    value: float
    suggested: float
    needed: Floats  # N
    curve: Floats  # evenly spaced quantiles of those
