"""A run's steps, worked out as far as they are asked for."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import RandomState

from kmeans_gui import progress
from kmeans_gui.engine.fixed_labels import FixedLabels
from kmeans_gui.engine.initializers import INITIALIZERS
from kmeans_gui.engine.loop import Runner
from kmeans_gui.engine.methods.ward import Ward
from kmeans_gui.engine.step import Assignment, Centroids, Step
from kmeans_gui.model.prepared import PreparedData
from kmeans_gui.model.settings import BY_HAND, Move, Run

END = 2**30  # a position past the end of any run


@dataclass(frozen=True, eq=False)
class TimelineEntry:
    step: Step
    colors: tuple[int, ...]  # each centroid's place in the palette
    move: Move | None = None
    opens_run: bool = False  # the first assign from a start or a move
    groups: Assignment | None = None  # the labels that a run starts from, before it has centroids

    def place_of(self, color: int) -> int:
        """Which centroid has this color; -1 if none has."""
        return self.colors.index(color) if color in self.colors else -1


class Timeline:
    def __init__(self, prepared: PreparedData, run: Run) -> None:
        self.prepared, self.run = prepared, run
        run.method.check(prepared.n, prepared.d, run.k)
        if not run.method.iterative and prepared.n >= run.k:
            merges = Ward(prepared.points).merges(run.k)
            self.entries = [
                TimelineEntry(step, tuple(range(len(step.centroids)))) for step in merges
            ]
        elif run.from_groups and prepared.n >= run.k:
            self.entries = self._from_groups()
        else:
            self.entries = [
                TimelineEntry(s, tuple(range(len(s.centroids)))) for s in self._opening()
            ]
        self._opened = len(self.entries)
        self._coming: Iterator[Step] | None = None

    @property
    def waiting(self) -> bool:
        """For more points, or for centroids to be placed."""
        return self.entries[self._opened - 1].step.phase == "pick"

    def _from_groups(self) -> list[TimelineEntry]:
        k, random = self.run.k, RandomState(self.run.start_seed)
        labels, known = random.randint(k, size=self.prepared.n), self.prepared.dataset.groups
        if self.run.init == "true-groups" and known is not None:
            labels = np.where(known < 0, labels, known % k)
        if np.bincount(labels, minlength=k).min() == 0:
            labels[random.permutation(self.prepared.n)[:k]] = np.arange(k)
        groups = FixedLabels(self.prepared.points, labels.astype(np.uint8), k)
        stars, colors = groups.means(), tuple(range(k))
        return [
            TimelineEntry(Step("start", 0, stars), colors, groups=groups),
            TimelineEntry(Step("update", 0, stars, groups), colors),
        ]

    @property
    def runner(self) -> Runner:
        return self.run.runner(self.prepared)

    def _opening(self) -> Iterator[Step]:
        run, prepared = self.run, self.prepared
        if run.init == BY_HAND or run.placed or prepared.n < run.k:
            stars = Centroids(np.array(run.placed, float).reshape(-1, prepared.d))
            ready = len(run.placed) == run.k <= prepared.n
            yield (
                Step("start", 0, self.runner.begin().completed(stars))
                if ready
                else Step("pick", 0, stars)
            )
            return
        points = self.runner.points
        points.prefilter  # noqa: B018  (made now, so that the first click is quick)
        for stars in INITIALIZERS[run.init].picks(points, run.k, RandomState(run.start_seed)):
            if not stars.candidates:
                yield Step("start", 0, self.runner.begin().completed(stars))
            elif run.start_position:
                yield Step("pick", 0, stars)

    def ends_at(self, position: int) -> bool:
        ending = self.entries[position].step.ending
        return self.waiting or (ending is not None and self._move_after(position) is None)

    def reach(self, position: int, seconds: float = float("inf")) -> int:
        """The position nearest to the one asked for that the run has, or has within `seconds`."""
        deadline = time.perf_counter() + seconds
        while len(self.entries) <= position and not self.ends_at(len(self.entries) - 1):
            self._extend()
            progress.report(f"Iteration {self.entries[-1].step.iteration}")
            if time.perf_counter() > deadline:
                break
        return min(position, len(self.entries) - 1)

    def _move_after(self, position: int) -> Move | None:
        return next((move for move in self.run.moves if move.after == position), None)

    def _extend(self) -> None:
        last = self.entries[-1]
        move = self._move_after(len(self.entries) - 1)
        opens = move is not None or self._coming is None
        if opens or self._coming is None:
            stars = _after(move, last) if move else last.step.stars
            iteration = last.step.iteration + (last.step.phase not in ("assign", "move"))
            self._coming = self.runner.steps(stars, iteration)
        step = next(self._coming)
        step = replace(step, phase="move") if move else step
        step.cost  # noqa: B018  (cached now, while its labels are at hand)
        self.entries.append(TimelineEntry(step, move.colors if move else last.colors, move, opens))

    def follow(self, run: Run) -> bool:
        """Take over a run that differs only in its moves, keeping the steps that they share."""
        if replace(run, moves=()) != replace(self.run, moves=()):
            return False
        differing = set(run.moves) ^ set(self.run.moves)
        self.run = run
        fork = min((move.after for move in differing), default=END)
        if fork < len(self.entries) - 1:
            del self.entries[fork + 1 :]
            self._coming = None
        last = len(self.entries) - 1
        if self._coming is None and self._move_after(last) is None:
            # A run cannot be resumed in the middle, so it is replayed from its last move.
            earlier = (move.after for move in run.moves if move.after < last)
            del self.entries[max(earlier, default=self._opened - 1) + 1 :]
        return True


def _after(move: Move, before: TimelineEntry) -> Centroids:
    if move.kind in ("swap", "nudge"):  # Find best tried them as a fresh start
        return Centroids(move.centroids)
    origins = [before.place_of(color) for color in move.colors]
    return before.step.stars.moved_to(move.centroids, origins)
