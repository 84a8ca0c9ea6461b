"""Turns settings and a position into a frame, redoing only what has changed."""

from dataclasses import replace

import numpy as np

from kmeans_gui import progress
from kmeans_gui.data.dataset import Dataset
from kmeans_gui.demo.frame import Frame
from kmeans_gui.demo.matching import matched_colors
from kmeans_gui.demo.settings import Data, Run, Settings
from kmeans_gui.demo.space import Space
from kmeans_gui.demo.timeline import END, Timeline
from kmeans_gui.engine.distances import to_own_star
from kmeans_gui.engine.scores import crosstab
from kmeans_gui.limits import check_k, check_size


class Stage:
    """For one thread at a time."""

    def __init__(self) -> None:
        self._under_brush: tuple[Data, Dataset] | None = None
        self._space: tuple[object, Space] | None = None
        self._timeline: Timeline | None = None
        self._pinned: tuple[object, Timeline] | None = None

    def space(self, settings: Settings) -> Space:
        data, key = settings.data, (settings.data, settings.needs_directions)
        if self._space is None or self._space[0] != key:
            progress.report("Making the data")
            self._space = self._timeline = None  # free the old data before making the new
            dataset = self._dataset(data)
            check_size(*dataset.values.shape)
            self._space = key, Space(dataset, data.standardize, settings.needs_directions)
        return self._space[1]

    def _dataset(self, data: Data) -> Dataset:
        # While a stroke grows, everything under it stays the same.
        under = Data(data.source, data.strokes[:-1])
        known, dataset = self._under_brush or (None, None)
        done = len(known.strokes) if known else 0
        if dataset is None or known != Data(under.source, under.strokes[:done]):
            self._under_brush = dataset = None
            dataset, done = data.source.dataset(), 0
        for stroke in under.strokes[done:]:
            dataset = stroke.applied_to(dataset)
        self._under_brush = under, dataset
        return data.strokes[-1].applied_to(dataset) if data.strokes else dataset

    def timeline(self, settings: Settings) -> Timeline:
        space, run = self.space(settings), settings.run
        if not settings.data.is_canvas:
            check_k(run.k, space.n)
        if self._timeline is None or not self._timeline.follow(run):
            progress.report("Placing stars")
            self._timeline = Timeline(space, run)
        return self._timeline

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
        space = self.space(settings)
        # Colors are matched on where the runs end, and are left alone by the user's moves.
        unmoved = replace(settings.run, moves=())
        if self._pinned is None or self._pinned[0] != (space, run, unmoved):
            timeline, other = Timeline(space, run), Timeline(space, unmoved)
            ends = [line.moments[line.reach(END)] for line in (timeline, other)]
            colors = list(range(256)) if run == settings.run else matched_colors(*ends)
            timeline.moments = [
                replace(moment, colors=tuple(colors[color] for color in moment.colors))
                for moment in timeline.moments
            ]
            self._pinned = (space, run, unmoved), timeline
        timeline = self._pinned[1]
        frame = frame_at(timeline, replace(settings, run=run), timeline.reach(position))
        return replace(frame, numbers=tuple(color + 1 for color in frame.moment.colors))


def frame_at(timeline: Timeline, settings: Settings, position: int) -> Frame:
    space, moment = timeline.space, timeline.moments[position]
    step, groups = moment.step, space.dataset.groups
    labels = switched = chances = table = None
    if step.grouping:
        before = timeline.moments[position - 1]
        if position and step.phase != "update" and before.step.grouping:
            old = before.step.grouping.labels()
            if before.colors != moment.colors:
                old = np.array([moment.place_of(color) for color in before.colors])[old]
            switched = np.flatnonzero(step.grouping.labels() != old)
        labels = step.grouping.labels()
        if (
            (settings.view.true_groups or space.dataset.group_names)
            and groups is not None
            and groups.max() >= 0
        ):
            table = crosstab(groups, labels, len(step.centroids))
    elif moment.groups:
        labels = moment.groups.labels()
    elif step.stars.candidates:
        points = timeline.runner.points
        nearest = points.nearest(step.centroids)
        chances = to_own_star(points.scaled, points.scale(step.centroids), nearest)
        chances /= chances.max() or 1
    projection = space.projection(settings.view.axes)
    ends, waiting = timeline.ends_at(position), timeline.waiting
    moments = tuple(timeline.moments)
    return Frame(
        settings,
        space,
        projection,
        moments,
        position,
        ends,
        waiting,
        labels,
        switched,
        chances,
        table,
    )
