"""Find best, as moves on the timeline."""

from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from kmeans_gui import progress
from kmeans_gui.engine.search.refine import improvements
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.settings import Move, Run
from kmeans_gui.model.timeline import END, Timeline


def with_best_moves(frame: Frame) -> Run:
    """The run that ends in this frame, followed by each move that ends lower than the last."""
    run, position, entry = frame.settings.run, frame.position, frame.entry
    if frame.waiting:
        return run
    last, random = entry.step, RandomState(run.start_seed)
    with progress.task("Looking for a better answer"):
        for better in improvements(run.runner(frame.prepared), last, random):
            distances = np.linalg.norm(better.start.centroids - last.centroids, axis=1)
            cluster = int(distances.argmax())
            move = Move(position, better.start.centroids, entry.colors, better.kind, cluster)
            run = replace(run, moves=(*run.moves, move))
            position, last = position + better.half_steps, better.last
    return run


def best_start(timeline: Timeline) -> Run:
    """A run that goes straight to the best answer that can be found from this one."""
    run, last = timeline.run, timeline.entries[timeline.reach(END)].step
    for better in improvements(timeline.runner, last, RandomState(run.start_seed)):
        run = replace(run, placed=tuple(map(tuple, better.start.centroids.tolist())))
    return run
