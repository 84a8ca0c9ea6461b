"""One position on a timeline, with everything that the views draw for it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kmeans_gui.arrays import Floats, Ints, Labels, mostly_early
from kmeans_gui.data.projection import Camera, Projection
from kmeans_gui.data.scaling import DWARFS
from kmeans_gui.engine import neighbors
from kmeans_gui.engine.distances import plain_nearest
from kmeans_gui.engine.method import Method, Overlay
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import NOISE, Step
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
        moved = self.labels is not None and self.method.has_start
        return self.step.k if moved or not self.method.takes_k else self.settings.run.k

    @property
    def method(self) -> type[Method]:
        return self.settings.run.method

    @property
    def movable(self) -> bool:
        """Whether centroids can be dragged, added and removed."""
        return self.projection.faithful and self.method.has_start

    @property
    def has_centroids(self) -> bool:
        return len(self.step.centroids) > 0 and self.entry.groups is None

    @property
    def centroids_shown(self) -> bool:
        return self.has_centroids and self.settings.view.stars

    @cached_property
    def cluster_names(self) -> list[ClusterName | None]:
        prepared, centroids = self.prepared, self.step.centroids

        def classify(rows: slice) -> Labels | None:
            if len(centroids):
                return plain_nearest(prepared.values[rows], centroids)
            return None if self.labels is None else self.labels[rows]

        return resolve_names(
            self.settings.names, self.entry.colors, prepared.dataset.values, classify
        )

    @property
    def names(self) -> list[str]:
        """What the user calls each cluster; empty where it has only its number."""
        return [name.text if name else "" for name in self.cluster_names]

    @property
    def labels_by_row(self) -> Ints:
        """One for each row that was given: -1 for a skipped row, and before any assign."""
        dataset = self.prepared.dataset
        labels = np.full(self.prepared.n + dataset.skipped, NOISE)
        if self.labels is not None:
            labels[slice(None) if dataset.rows is None else dataset.rows] = self.labels
        return labels

    def shows(self, overlay: Overlay) -> bool:
        """Whether the method has it, and the view can show it truthfully."""
        flat_is_enough = overlay in ("trails", "ellipses", "tree")
        if overlay == "distances" and self.projection.space and self.prepared.d == 3:
            flat_is_enough = self.method.metric.path == "straight"
        return overlay in self.method.overlays and (flat_is_enough or self.projection.faithful)

    def seen_from(self, camera: Camera) -> "Frame":
        """A view in three dimensions, turned. Any other stays as it is."""
        if (space := self.projection.space) is None or camera == self.projection.camera:
            return self
        pinned = self.pinned and self.pinned.seen_from(camera)
        return replace(self, projection=space.seen_from(camera), pinned=pinned)

    def classify(self, coordinates: Floats) -> Labels:
        """The clusters that other points would have been given by the latest assign."""
        assign = self.entries[self.position - (self.step.phase == "update")].step
        if not self.method.has_start:  # with no rule for new points, the nearest known one decides
            assert self.labels is not None
            return self.labels[neighbors.nearest_one(self.prepared.values, coordinates)]
        if (usable := self.method.metric.usable(coordinates)) is not None:
            coordinates = coordinates + ~usable[:, None]  # black has no direction, but gray has
        method = self.settings.run.loop_on(self.prepared)
        return method.on(Points(coordinates, beside=assign.centroids)).classify(assign.state)

    def _drawn(self, centroids: Floats) -> Floats:
        return self.projection.project(
            self.method.metric.drawn(centroids, self.prepared.typical_length)
        )

    @property
    def centroids(self) -> Floats:
        """In the data's own units."""
        return self.prepared.scaling.undo(self.step.centroids)

    @cached_property
    def pixel_colors(self) -> Floats:
        """For an image: the color of each cluster. With no centroid for it, its pixels' mean."""
        drawn = self.method.metric.drawn(self.step.centroids, self.prepared.typical_length)
        if self.labels is None or (self.has_centroids and drawn is self.step.centroids):
            return self.prepared.scaling.undo(drawn).clip(0, 255)
        return self.prepared.scaling.undo(self.prepared.means_of(self.step))

    @cached_property
    def centers(self) -> Floats:
        return self.prepared.centers_of(self.step)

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
        past = mostly_early(past, _LONGEST_TRAIL)  # late moves are tiny
        colors, trail = self.entry.colors, []
        places, alive = self.step.centroids, np.ones(len(colors), np.bool_)
        for entry in reversed(past):
            then = entry.step.centroids
            if entry.colors != colors or not alive.all():  # centroids were added or removed since
                indexes = np.full(256, -1)
                indexes[list(entry.colors)] = np.arange(len(entry.colors))
                indexes = indexes[list(colors)]
                alive &= indexes >= 0
                then = places.copy()
                then[alive] = entry.step.centroids[indexes[alive]]
            trail.append(places := then)
        drawn = self._drawn(np.concatenate(trail[::-1]))
        return drawn.reshape(len(trail), len(colors), 2).transpose(1, 0, 2)
