"""Find best, as moves on the timeline."""

from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from kmeans_gui import progress
from kmeans_gui.arrays import Floats
from kmeans_gui.engine.loop import beats
from kmeans_gui.engine.search.refine import best_start, improvements
from kmeans_gui.engine.search.summary import summarized
from kmeans_gui.engine.step import Step
from kmeans_gui.i18n import tr
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.frame_builder import FrameBuilder
from kmeans_gui.model.intents import with_start
from kmeans_gui.model.settings import Move, MoveKind, Run, Settings


def with_best_moves(frame: Frame) -> Run:
    """The run that ends in this frame, followed by each move that ends lower than the last."""
    run, position, last = frame.settings.run, frame.position, frame.step
    if frame.waiting:
        return run
    method, random = run.loop_on(frame.prepared), RandomState(run.start_seed)

    def moved(run: Run, position: int, before: Step, kind: MoveKind, to: Floats) -> Run:
        farthest = int(np.linalg.norm(to - before.centroids, axis=1).argmax())
        return replace(
            run, moves=(*run.moves, Move(position, to, frame.entry.colors, kind, farthest))
        )

    with progress.task(tr("Looking for a better answer")):
        if summarized(method, last.k) is not method:  # one move, since each run on it is long
            start, _ = best_start(method, last.state, random)
            trial = next(
                step
                for step in method.steps_from(start)
                if step.ending or step.iteration > 2 * (1 + 4 * method.is_soft)
            )
            return (
                moved(run, position, last, "swap", start.positions) if beats(trial, last) else run
            )
        for better in improvements(method, last, random):
            run = moved(run, position, last, better.kind, better.start.positions)
            position, last = position + better.half_steps, better.last
    return run


def with_best_start(settings: Settings, builder: FrameBuilder) -> Settings:
    """A run that goes straight to the best answer that can be found."""
    if not settings.run.method.has_start:
        return settings
    timeline = builder.timeline(replace(with_start(settings, "k-means++"), pinned=None))
    run, start = timeline.run, timeline.entries[timeline.run.start_position].step.state
    best, _ = best_start(run.loop_on(timeline.prepared), start, RandomState(run.start_seed))
    run = replace(run, placed=tuple(map(tuple, best.positions.tolist())))
    return replace(settings, run=run, pinned=None, names=())
