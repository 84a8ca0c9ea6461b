"""The points as the algorithm and the plot see them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import numpy as np

from kmeans_gui.arrays import Floats, Mask, sum_by
from kmeans_gui.data.dataset import Dataset, Note
from kmeans_gui.data.projection import PlotColumns, Projection, project, project_space
from kmeans_gui.data.scaling import Scaling, dwarfing, rough_moments
from kmeans_gui.engine.metrics import Metric
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import Step
from kmeans_gui.i18n import tr, trn
from kmeans_gui.model.numbers import listed


class PreparedData:
    def __init__(self, dataset: Dataset, standardize: bool, metrics: Iterable[Metric] = ()) -> None:
        self.given = self.dataset = dataset  # the latter without the points that are skipped
        self.n: int = len(dataset.values)
        self.d: int = dataset.values.shape[1]
        self.standardized = standardize and self.n > 0
        self.values: Floats = dataset.values
        self.scaling = Scaling.none(self.d)
        if self.standardized:
            self.scaling = Scaling.standardizing(dataset.values)
            self.values = self.scaling.apply(dataset.values)
        for metric in metrics:
            if (usable := metric.usable(self.values)) is not None:
                self.dataset, self.values = (
                    _without_zeros(self.dataset, usable),
                    self.values[usable],
                )
                self.n = len(self.values)
        self.means, self.deviations = rough_moments(self.values)
        self._embedded: tuple[Projection, Floats, Projection] | None = None
        self._projected: tuple[object, Projection] | None = None

    @cached_property
    def points(self) -> Points:
        return Points(self.values)

    @cached_property
    def typical_length(self) -> float:
        """How far from the origin a direction is drawn."""
        return float(np.linalg.norm(np.hypot(self.means, self.deviations))) or 1.0

    @property
    def dwarfing(self) -> tuple[int, int] | None:
        return dwarfing(self.deviations) if self.n > 2 and not self.dataset.picture_width else None

    @cached_property
    def value_range(self) -> tuple[float, float]:
        """Of a picture's grays, from a sample of the rows."""
        some = self.dataset.values[:: self.n // 500 + 1]
        return float(some.min()), float(some.max())

    def centers_of(self, step: Step) -> Floats:
        """What describes each cluster: its centroid or, where there is none, its points' mean."""
        return step.centroids if len(step.centroids) else self.means_of(step)

    def means_of(self, step: Step) -> Floats:
        """Of each cluster's points; before an assign, the centroids."""
        if step.assignment is None:
            return step.centroids
        k, bins = step.k + 1, step.assignment.labels() + np.intp(1)  # noise comes first
        sums = np.column_stack([sum_by(bins, column, k) for column in self.values.T])
        return np.asarray(sums / np.maximum(np.bincount(bins, minlength=k), 1)[:, None])[1:]

    def embedded(self, plain: Projection, embedding: Floats) -> Projection:
        """The same object from step to step, so that its picture is only recolored."""
        known = self._embedded
        if known is None or known[0] is not plain or known[1] is not embedding:
            known = self._embedded = (
                plain,
                embedding,
                plain.moved(plain.fitted(embedding, embedding)),
            )
        return known[2]

    def projection(self, axes: PlotColumns, three_d: bool = False) -> Projection:
        known = self._projected  # read once, since an export's thread may replace it
        if known is None or known[0] != (axes, three_d):
            title = tr("{name} (standardized)") if self.standardized else "{name}"
            names = tuple(title.format(name=name) for name in self.dataset.columns)
            made = project_space if three_d else project
            known = self._projected = (axes, three_d), made(self.values, names, axes)
        return known[1]


def _without_zeros(dataset: Dataset, kept: Mask) -> Dataset:
    rows = np.arange(len(kept)) if dataset.rows is None else dataset.rows
    dropped = rows[~kept] + 1
    text = trn(
        "Skipped row {rows}: a point at zero has no direction.",
        "Skipped rows {rows}: a point at zero has no direction.",
        len(dropped),
        rows=listed(dropped),
    )
    return replace(
        dataset,
        values=dataset.values[kept],
        groups=None if dataset.groups is None else dataset.groups[kept],
        rows=rows[kept],
        skipped=dataset.skipped + len(dropped),
        notes=(*dataset.notes, Note(text)),
    )


def dwarfing_note(wide: str, narrow: str) -> str:
    return tr(
        "{wide} dwarfs {narrow}, which hardly counts unless you standardize.",
        wide=wide,
        narrow=narrow,
    )
