"""A pinned run, in the colors of the clusters that it shares with the current one."""

from dataclasses import replace

import numpy as np

from kmeans_gui.engine.distances import squared_distances
from kmeans_gui.engine.search.summary import LEAST_SUMMARIZED, summarized
from kmeans_gui.engine.step import Centroids
from kmeans_gui.model.prepared import PreparedData
from kmeans_gui.model.settings import Run
from kmeans_gui.model.timeline import END, Timeline, TimelineEntry


class PinnedRun:
    def __init__(self, prepared: PreparedData, run: Run) -> None:
        self.timeline, self._beside = Timeline(prepared, run), run
        self._colors, self._recolored = list(range(256)), list[TimelineEntry]()
        if prepared.n < LEAST_SUMMARIZED:  # so that its whole curve shows
            self.timeline.reach(END)

    def match(self, current: Timeline) -> None:
        """Colors are matched on where the runs end, and are left alone by the user's moves."""
        if (unmoved := replace(current.run, moves=())) == self._beside:
            return
        prepared, lines = current.prepared, (self.timeline, current)
        if current.run == self.timeline.run:
            colors = list(range(256))
        elif prepared.n >= LEAST_SUMMARIZED and all(map(_has_started, lines)):
            colors = matched_colors(*map(_likely_end, lines, (self.timeline.run, unmoved)))
        else:
            lines = self.timeline, Timeline(prepared, unmoved)
            colors = matched_colors(*(line.entries[line.reach(END)] for line in lines))
        self._beside, self._colors, self._recolored = unmoved, colors, []

    def entries(self) -> tuple[TimelineEntry, ...]:
        self._recolored += (
            replace(entry, colors=tuple(self._colors[c] if c < 256 else c for c in entry.colors))
            for entry in self.timeline.entries[len(self._recolored) :]
        )
        return tuple(self._recolored)


def _has_started(timeline: Timeline) -> bool:
    return timeline.run.method.has_start and not timeline.waiting


def _likely_end(timeline: Timeline, run: Run) -> TimelineEntry:
    """From a summary of the points, since two whole runs could take a minute."""
    start = timeline.entries[run.start_position]
    centroids, colors = start.step.state, start.colors
    if run.moves:
        centroids, colors = Centroids(run.moves[-1].centroids), run.moves[-1].colors
    method = summarized(run.loop_on(timeline.prepared), len(colors))
    return TimelineEntry(method.last(centroids), colors)


def matched_colors(pinned: TimelineEntry, current: TimelineEntry) -> list[int]:
    """For each of the 256 colors, the one that replaces it in the pinned run."""
    from scipy.optimize import linear_sum_assignment

    old, new = pinned.step, current.step
    if len(old.centroids) and len(new.centroids):
        unlike = squared_distances(new.centroids, old.centroids)
    else:  # by the points that they share
        unlike = np.zeros((min(old.k, 256), min(new.k, 256)))
        if old.assignment and new.assignment:
            pairs = np.array([old.assignment.labels(), new.assignment.labels()], np.intp)
            np.subtract.at(unlike, tuple(pairs[:, ((pairs >= 0) & (pairs < 256)).all(axis=0)]), 1)
    matches = {
        pinned.colors[a]: current.colors[b]
        for a, b in zip(*linear_sum_assignment(unlike), strict=True)
    }
    spare = iter(sorted(set(range(256)) - set(matches.values()), key=current.colors.__contains__))
    return [matches[color] if color in matches else next(spare) for color in range(256)]
