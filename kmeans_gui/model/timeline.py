"""A run's steps, worked out as far as they are asked for."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import RandomState

from kmeans_gui import progress
from kmeans_gui.engine.hard_assignment import fixed_labels
from kmeans_gui.engine.initializers import INITIALIZERS
from kmeans_gui.engine.step import Assignment, Centroids, Step
from kmeans_gui.i18n import tr
from kmeans_gui.model.prepared import PreparedData
from kmeans_gui.model.settings import BY_HAND, Move, Run

END = 2**30  # a position past the end of any run


@dataclass(frozen=True, eq=False)
class TimelineEntry:
    step: Step
    colors: tuple[int, ...]  # each cluster's place in the palette
    move: Move | None = None
    opens_run: bool = False  # the first assign from a start or a move
    groups: Assignment | None = None  # the labels that a run starts from, before any centroid

    @classmethod
    def of(cls, step: Step, groups: Assignment | None = None) -> "TimelineEntry":
        return cls(step, tuple(range(step.k)), groups=groups)

    def place_of(self, color: int) -> int:
        """Which cluster has this color; -1 if none has."""
        return self.colors.index(color) if color in self.colors else -1


class Timeline:
    def __init__(self, prepared: PreparedData, run: Run) -> None:
        self.prepared, self.run = prepared, run
        run.method.check(prepared.n, prepared.d, run.k)
        self.entries = list(self._opening())
        self._opened = len(self.entries)
        self._coming: Iterator[Step] | None = None

    @property
    def waiting(self) -> bool:
        """For more points, or for centroids to be placed."""
        return self.entries[self._opened - 1].step.phase == "pick"

    def _opening(self) -> Iterator[TimelineEntry]:
        """Up to the start. A method that has none gives all its steps at once."""
        run, prepared, random = self.run, self.prepared, RandomState(self.run.start_seed)
        placed = Centroids(np.array(run.placed, float).reshape(-1, prepared.d))
        by_hand = run.init == BY_HAND or bool(run.placed)
        if prepared.n < run.least_points or (by_hand and len(run.placed) < run.k):
            yield TimelineEntry.of(Step("pick", 0, placed))
        elif not run.method.has_start:
            yield from map(TimelineEntry.of, run.method_on(prepared).steps(run.k, run.start_seed))
        elif run.from_groups:
            means, groups = fixed_labels(prepared.points, self._first_labels(random), run.k)
            yield TimelineEntry.of(Step("start", 0, means), groups)
            yield TimelineEntry.of(Step("update", 0, means, groups))
        else:
            method, given = run.loop_on(prepared), [replace(placed, components=run.components)]
            method.points.prefilter  # noqa: B018  (made now, so that the first click is quick)
            for picked in (
                given if by_hand else INITIALIZERS[run.init].picks(method.points, run.k, random)
            ):
                if not picked.candidates:
                    yield TimelineEntry.of(Step("start", 0, method.completed(picked)))
                elif run.start_position:
                    yield TimelineEntry.of(Step("pick", 0, picked))

    def _first_labels(self, random: RandomState) -> np.typing.NDArray[np.uint8]:
        k, n, known = self.run.k, self.prepared.n, self.prepared.dataset.groups
        labels = random.randint(k, size=n)
        if self.run.init == "true-groups" and known is not None:
            labels = np.where(known < 0, labels, known % k)
        if np.bincount(labels, minlength=k).min() == 0:
            labels[random.permutation(n)[:k]] = np.arange(k)
        return labels.astype(np.uint8)

    def ends_at(self, position: int) -> bool:
        ending = self.entries[position].step.ending
        return self.waiting or (ending is not None and self._move_after(position) is None)

    def reach(self, position: int, seconds: float = float("inf")) -> int:
        """The position nearest to the one asked for that the run has, or has within `seconds`."""
        deadline = time.perf_counter() + seconds
        while len(self.entries) <= position and not self.ends_at(len(self.entries) - 1):
            self._extend()
            progress.report(tr("Iteration {number}", number=self.entries[-1].step.iteration))
            # Not at an assign, whose frame would have to work out the labels before it again.
            if time.perf_counter() > deadline and self.entries[-1].step.phase != "assign":
                break
        return min(position, len(self.entries) - 1)

    def _move_after(self, position: int) -> Move | None:
        return next((move for move in self.run.moves if move.after == position), None)

    def _extend(self) -> None:
        last = self.entries[-1]
        move = self._move_after(len(self.entries) - 1)
        opens = move is not None or self._coming is None
        if opens or self._coming is None:
            start = _after(move, last) if move else last.step.state
            iteration = last.step.iteration + (last.step.phase not in ("assign", "move"))
            self._coming = self.run.loop_on(self.prepared).steps_from(start, iteration)
        step = next(self._coming)
        step = replace(step, phase="move") if move else step
        step.cost  # noqa: B018  (cached now, while its labels are at hand)
        self.entries.append(TimelineEntry(step, move.colors if move else last.colors, move, opens))

    def adopt(self, entries: Sequence[TimelineEntry]) -> None:
        """All those of the same run, which were worked out elsewhere."""
        self.entries, self._coming = list(entries), iter(())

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
    return before.step.state.moved_to(move.centroids, origins)
