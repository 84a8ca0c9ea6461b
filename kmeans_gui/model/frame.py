"""One position on a timeline, with everything that the views draw for it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kmeans_gui.arrays import Floats, Ints, Labels, sum_by
from kmeans_gui.data.projection import Projection
from kmeans_gui.data.scaling import DWARFS
from kmeans_gui.engine.method import Method
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import Step
from kmeans_gui.model.names import ClusterName, resolve_names
from kmeans_gui.model.prepared import PreparedData
from kmeans_gui.model.settings import Settings
from kmeans_gui.model.timeline import TimelineEntry

_LONGEST_TRAIL = 40


@dataclass(frozen=True, eq=False)
class Frame:
    settings: Settings
    prepared: PreparedData
    projection: Projection
    entries: tuple[TimelineEntry, ...]  # all that have been worked out; may go on past `position`
    position: int
    at_end: bool
    waiting: bool
    labels: Labels | None = None
    switched: Ints | None = None  # the points that have just changed centroid
    chances: Floats | None = None  # while seeding: squared distances, as parts of the largest
    crosstab: Ints | None = None  # true groups x clusters, while true groups are shown
    pinned: "Frame | None" = None
    numbers: tuple[int, ...] = ()  # in place of 1, 2, 3, ..., for a pinned run

    @property
    def reached(self) -> int:
        """The position, or that of the pinned run if it goes on longer."""
        return max(self.position, self.pinned.position if self.pinned else 0)

    @property
    def finished(self) -> bool:
        return self.at_end and (self.pinned is None or self.pinned.at_end)

    @property
    def entry(self) -> TimelineEntry:
        return self.entries[self.position]

    @property
    def step(self) -> Step:
        return self.entry.step

    @property
    def k(self) -> int:
        """K as it is now, after any centroids that were added or removed."""
        moved = self.labels is not None and self.method.iterative
        return len(self.step.centroids) if moved else self.settings.run.k

    @property
    def method(self) -> type[Method]:
        return self.settings.run.method

    @property
    def movable(self) -> bool:
        """Whether centroids can be dragged, added and removed."""
        return self.projection.faithful and self.method.iterative

    @property
    def has_centroids(self) -> bool:
        return len(self.step.centroids) > 0 and self.entry.groups is None

    @property
    def centroids_shown(self) -> bool:
        return self.has_centroids and self.settings.view.stars

    @cached_property
    def cluster_names(self) -> list[ClusterName | None]:
        prepared, step = self.prepared, self.step
        names, colors = self.settings.names, self.entry.colors
        return resolve_names(
            names, colors, step.centroids, prepared.dataset.values, prepared.scaling
        )

    @property
    def names(self) -> list[str]:
        """What the user calls each cluster; empty where it has only its number."""
        return [name.text if name else "" for name in self.cluster_names]

    def classify(self, coordinates: Floats) -> Labels:
        """The clusters that other points would have been given by the latest assign."""
        assign = self.entries[self.position - (self.step.phase == "update")].step
        if self.method.metric == "cosine":  # black has no direction, so it goes with gray
            coordinates = coordinates + ~coordinates.any(axis=1, keepdims=True)
        points = self.method.prepared(Points(coordinates, beside=assign.centroids))
        return self.settings.run.runner(self.prepared).begin().classify(points, assign.stars)

    def _drawn(self, centroids: Floats) -> Floats:
        """A centroid that is only a direction is drawn out among the points, on its ray."""
        if self.method.metric == "cosine":
            lengths = np.linalg.norm(centroids, axis=1, keepdims=True)
            centroids = centroids * (
                self.prepared.typical_length / np.where(lengths > 0, lengths, 1)
            )
        return self.projection.project(centroids)

    @property
    def centroids(self) -> Floats:
        """In the data's own units."""
        return self.prepared.scaling.undo(self.step.centroids)

    @cached_property
    def pixel_colors(self) -> Floats:
        """For an image: the color that each centroid stands for. A direction takes its pixels' mean."""
        if self.method.metric != "cosine":
            return self.centroids.clip(0, 255)
        if self.labels is None:
            return (self.step.centroids * self.prepared.typical_length).clip(0, 255)
        k, pixels = len(self.step.centroids), self.prepared.dataset.values
        sums = np.column_stack([sum_by(self.labels, column, k) for column in pixels.T])
        return np.asarray(sums / np.maximum(np.bincount(self.labels, minlength=k), 1)[:, None])

    @cached_property
    def centroid_xy(self) -> Floats:
        return self._drawn(self.step.centroids)

    @property
    def stretched(self) -> bool:
        """Whether one axis dwarfs the other, so that equal scales would show a line."""
        if self.projection.one_column:
            return True
        # Painting must not make the axes jump, so only the source's own points may stretch them.
        if self.prepared.n < 3 or self.settings.data.on_empty_canvas:
            return False
        narrow, wide = np.sort(self.projection.deviations)
        return bool(0 < narrow * DWARFS < wide)

    @cached_property
    def trails(self) -> Floats:
        """K x T x 2: where each centroid has been since the start, the latest place last."""
        past = [m for m in self.entries[: self.position + 1] if m.step.phase != "assign"]
        # Late moves are tiny, so a long run is thinned out toward its end.
        if len(past) > _LONGEST_TRAIL:
            kept = np.unique(np.geomspace(1, len(past), _LONGEST_TRAIL).round().astype(int)) - 1
            past = [past[index] for index in kept]
        colors, trail = self.entry.colors, []
        places, alive = self.step.centroids, np.ones(len(colors), np.bool_)
        for entry in reversed(past):
            then = entry.step.centroids
            if entry.colors != colors or not alive.all():  # centroids were added or removed since
                stars = np.full(256, -1)
                stars[list(entry.colors)] = np.arange(len(entry.colors))
                stars = stars[list(colors)]
                alive &= stars >= 0
                then = places.copy()
                then[alive] = entry.step.centroids[stars[alive]]
            trail.append(places := then)
        drawn = self._drawn(np.concatenate(trail[::-1]))
        return drawn.reshape(len(trail), len(colors), 2).transpose(1, 0, 2)
