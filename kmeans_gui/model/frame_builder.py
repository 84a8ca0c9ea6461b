"""Turns settings and a position into a frame, redoing only what has changed."""

from dataclasses import replace

import numpy as np

from kmeans_gui import progress
from kmeans_gui.data.dataset import Dataset
from kmeans_gui.engine.distances import to_own_centroid
from kmeans_gui.engine.selection.scores import crosstab
from kmeans_gui.i18n import tr
from kmeans_gui.limits import check_k, check_size
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.pinned import PinnedRun
from kmeans_gui.model.prepared import PreparedData
from kmeans_gui.model.settings import DataSettings, Run, Settings
from kmeans_gui.model.timeline import Timeline


class FrameBuilder:
    """For one thread at a time."""

    def __init__(self) -> None:
        self._under_brush: tuple[DataSettings, Dataset] | None = None
        self._space: tuple[object, PreparedData] | None = None
        self._timeline: Timeline | None = None
        self._pinned: PinnedRun | None = None

    def prepared(self, settings: Settings) -> PreparedData:
        data, key = settings.data, (settings.data, settings.metrics)
        if self._space is None or self._space[0] != key:
            progress.report(tr("Making the data"))
            self._space = self._timeline = None  # free the old data before making the new
            dataset = self._dataset(data)
            check_size(*dataset.values.shape)
            self._space = key, PreparedData(dataset, data.standardize, settings.metrics)
        return self._space[1]

    def _dataset(self, data: DataSettings) -> Dataset:
        # While a stroke grows, everything under it stays the same.
        under = DataSettings(data.source, data.strokes[:-1])
        known, dataset = self._under_brush or (None, None)
        done = len(known.strokes) if known else 0
        if dataset is None or known != DataSettings(under.source, under.strokes[:done]):
            self._under_brush = dataset = None
            dataset, done = data.source.dataset(), 0
        for stroke in under.strokes[done:]:
            dataset = stroke.applied_to(dataset)
        self._under_brush = under, dataset
        return data.strokes[-1].applied_to(dataset) if data.strokes else dataset

    def timeline(self, settings: Settings) -> Timeline:
        prepared, run = self.prepared(settings), settings.run
        if not settings.data.is_canvas:
            check_k(run.least_points, prepared.n)
        if self._timeline is None or not self._timeline.follow(run):
            progress.report(tr("Placing centroids"))
            self._timeline = Timeline(prepared, run)
        return self._timeline

    def resume(self, frame: Frame) -> None:
        """Takes over the data of another builder's frame, and its run if that has ended."""
        settings, last = frame.settings, len(frame.entries) - 1
        self._space = (settings.data, settings.metrics), frame.prepared
        self._timeline = None
        if frame.entries[last].step.ending and all(
            move.after < last for move in settings.run.moves
        ):
            self.timeline(settings).adopt(frame.entries)

    def frame(self, settings: Settings, position: int, seconds: float = float("inf")) -> Frame:
        """The frame at `position`, or as near as the run gets within `seconds`."""
        timeline = self.timeline(settings)
        frame = frame_at(timeline, settings, timeline.reach(position, seconds))
        if settings.pinned is None:
            self._pinned = None
            return frame
        pinned = self._pinned_frame(
            settings, settings.pinned, position if frame.at_end else frame.position
        )
        return replace(frame, pinned=pinned)

    def _pinned_frame(self, settings: Settings, run: Run, position: int) -> Frame:
        current, pinned = self.timeline(settings), self._pinned
        if not pinned or (pinned.timeline.prepared, pinned.timeline.run) != (current.prepared, run):
            pinned = self._pinned = PinnedRun(current.prepared, run)
        pinned.match(current)
        line = pinned.timeline
        frame = frame_at(line, replace(settings, run=run), line.reach(position))
        entries = pinned.entries()
        numbers = tuple(color + 1 for color in entries[frame.position].colors)
        return replace(frame, entries=entries, numbers=numbers)


def frame_at(timeline: Timeline, settings: Settings, position: int) -> Frame:
    prepared, entry = timeline.prepared, timeline.entries[position]
    step, groups = entry.step, prepared.dataset.groups
    labels = switched = chances = table = None
    if step.assignment:
        before = timeline.entries[position - 1]
        if position and step.phase != "update" and before.step.assignment and len(step.centroids):
            old = before.step.assignment.labels()
            if before.colors != entry.colors:
                old = np.array([entry.place_of(color) for color in before.colors])[old]
            switched = np.flatnonzero(step.assignment.labels() != old)
        labels = step.assignment.labels()
        if (
            (settings.view.true_groups or prepared.dataset.group_names)
            and groups is not None
            and groups.max() >= 0
        ):
            table = crosstab(groups, labels, step.k)
    elif entry.groups:
        labels = entry.groups.labels()
    elif step.state.candidates:
        points = timeline.run.loop_on(prepared).points
        nearest = points.nearest(step.centroids)
        chances = to_own_centroid(points.scaled, points.scale(step.centroids), nearest)
        chances /= chances.max() or 1
    projection = prepared.projection(settings.view.axes, settings.view.three_d)
    if story := step.story:
        switched = story.ringed
        if story.embedding is not None:
            projection = prepared.embedded(projection, story.embedding)
    ends, waiting = timeline.ends_at(position), timeline.waiting
    entries = tuple(timeline.entries)
    return Frame(
        settings,
        prepared,
        projection,
        entries,
        position,
        ends,
        waiting,
        labels,
        switched,
        chances,
        table,
    )
