"""The points as the algorithm and the plot see them."""

from functools import cached_property

from kmeans_gui.arrays import Floats
from kmeans_gui.data.dataset import Dataset
from kmeans_gui.data.projection import Axes, Projection, project
from kmeans_gui.data.scaling import Scaling, dwarfing, rough_moments
from kmeans_gui.engine.points import Points


class Space:
    def __init__(self, dataset: Dataset, standardize: bool) -> None:
        self.dataset = dataset
        self.n: int = len(dataset.values)
        self.d: int = dataset.values.shape[1]
        self.standardized = standardize and self.n > 0
        self.values: Floats = dataset.values
        self.scaling = Scaling.none(self.d)
        if self.standardized:
            self.scaling = Scaling.standardizing(dataset.values)
            self.values = self.scaling.apply(dataset.values)
        self.means, self.deviations = rough_moments(self.values)
        self._projected: tuple[Axes, Projection] | None = None

    @cached_property
    def points(self) -> Points:
        return Points(self.values)

    @property
    def dwarfing(self) -> tuple[int, int] | None:
        return dwarfing(self.deviations) if self.n > 2 else None

    def projection(self, axes: Axes) -> Projection:
        if self._projected is None or self._projected[0] != axes:
            suffix = " (standardized)" if self.standardized else ""
            names = tuple(name + suffix for name in self.dataset.columns)
            self._projected = axes, project(self.values, names, axes)
        return self._projected[1]
