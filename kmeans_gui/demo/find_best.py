"""Find best, as moves on the timeline."""

from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from kmeans_gui import progress
from kmeans_gui.demo.frame import Frame
from kmeans_gui.demo.settings import Move, Run
from kmeans_gui.demo.timeline import END, Timeline
from kmeans_gui.engine.refine import improvements


def with_best_moves(frame: Frame) -> Run:
    """The run that ends in this frame, followed by each move that ends lower than the last."""
    run, position, moment = frame.settings.run, frame.position, frame.moment
    if frame.waiting:
        return run
    last, random = moment.step, RandomState(run.start_seed)
    with progress.task("Looking for a better answer"):
        for better in improvements(run.runner(frame.space), last, random):
            distances = np.linalg.norm(better.start.centroids - last.centroids, axis=1)
            star = int(distances.argmax())
            move = Move(position, better.start.centroids, moment.colors, better.kind, star)
            run = replace(run, moves=(*run.moves, move))
            position, last = position + better.half_steps, better.last
    return run


def best_start(timeline: Timeline) -> Run:
    """A run that goes straight to the best answer that can be found from this one."""
    run, last = timeline.run, timeline.moments[timeline.reach(END)].step
    for better in improvements(timeline.runner, last, RandomState(run.start_seed)):
        run = replace(run, placed=tuple(map(tuple, better.start.centroids.tolist())))
    return run
