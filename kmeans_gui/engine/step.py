"""What a run yields: small, frozen records of each half-step."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kmeans_gui.arrays import Floats, Ints, Labels, frozen

Phase = Literal["pick", "start", "assign", "update", "move", "merge"]
Ending = Literal["converged", "tol", "max_iter"]


class GaussianComponents(NamedTuple):
    """What the centroids of a mixture have besides their place."""

    weights: Floats  # K
    covariances: Floats  # K x D x D, in `units`
    units: Floats  # D
    collapsed: tuple[int, ...] = ()  # those that have shrunk onto too few points


@dataclass(slots=True, eq=False)
class Centroids:
    """What an update makes and an assign uses."""

    centroids: Floats  # K x D
    jumped: tuple[int, ...] = ()  # centroids that had no points, and jumped to a far one
    candidates: tuple[
        int, ...
    ] = ()  # while seeding: the points in the running for the next centroid
    components: GaussianComponents | None = None

    def __post_init__(self) -> None:
        frozen(self.centroids)

    def moved_to(self, centroids: Floats, origins: list[int]) -> Centroids:
        """Each keeps the component of the centroid that it was; a new one (-1) gets the average."""
        if self.components is None:
            return Centroids(centroids)
        weights, covariances = (
            np.concatenate((part, part.mean(0)[None]))[origins] for part in self.components[:2]
        )
        return Centroids(
            centroids,
            components=GaussianComponents(
                weights / weights.sum(), covariances, self.components.units
            ),
        )


class Assignment(ABC):
    """What an assign makes and an update uses. It holds no labels, so it is cheap to keep."""

    switched: int | None  # how many labels changed; None when there were none before

    @property
    def settled(self) -> bool:
        return self.switched == 0

    @abstractmethod
    def labels(self) -> Labels: ...

    @abstractmethod
    def sizes(self) -> Ints: ...

    @abstractmethod
    def costs(self, stars: Centroids) -> Floats:
        """Each cluster's share of the cost."""

    def responsibilities(self, rows: Floats) -> Floats | None:
        """K x N responsibilities; None if a point belongs to one centroid alone."""
        return None


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """One half-step. `labels` and `cost` are None until points have been assigned."""

    phase: Phase
    iteration: int
    stars: Centroids
    assignment: Assignment | None = None
    ending: Ending | None = None

    @property
    def centroids(self) -> Floats:
        return self.stars.centroids

    @cached_property
    def labels(self) -> NDArray[np.int32] | None:
        return (
            None if self.assignment is None else frozen(self.assignment.labels().astype(np.int32))
        )

    @cached_property
    def costs(self) -> Floats | None:
        return None if self.assignment is None else frozen(self.assignment.costs(self.stars))

    @cached_property
    def cost(self) -> float | None:
        return None if self.costs is None else float(self.costs.sum())

    def __repr__(self) -> str:
        return f"Step(phase={self.phase!r}, iteration={self.iteration}, cost={self.cost})"
