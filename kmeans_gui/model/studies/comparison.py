"""Every method on the same data."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from kmeans_gui import progress
from kmeans_gui.arrays import Ints, Labels
from kmeans_gui.data.dataset import Dataset
from kmeans_gui.engine.methods import METHODS
from kmeans_gui.engine.selection.scores import adjusted_rand, crosstab
from kmeans_gui.errors import InputError
from kmeans_gui.model import intents
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.prepared import PreparedData
from kmeans_gui.model.settings import Settings
from kmeans_gui.model.timeline import END, Timeline

MOST_POINTS = 3_000


class Result(NamedTuple):
    settings: Settings  # that open its run
    points: Ints
    labels: Labels | None  # None if the method cannot take this data
    rand_index: float | None = None
    problem: str = ""


def compare_methods(frame: Frame) -> Iterator[Result]:
    whole, points = frame.prepared, np.arange(frame.prepared.n)
    sampled = whole.n > MOST_POINTS
    points = np.sort(RandomState(0).choice(points, MOST_POINTS, False)) if sampled else points
    groups = None if whole.dataset.groups is None else whole.dataset.groups[points]
    prepared = PreparedData(Dataset(whole.values[points], whole.dataset.columns, groups), False)
    common = intents.with_start(replace(frame.settings, pinned=None), "k-means++")
    for index, name in enumerate(METHODS):
        settings = intents.with_method(common, name)
        try:
            with progress.task(METHODS[name].words.full_title, index / len(METHODS)):
                timeline = Timeline(prepared, settings.run)
                step = timeline.entries[timeline.reach(END)].step
        except InputError as error:
            yield Result(settings, points, None, problem=str(error))
            continue
        labels, score = step.assignment.labels() if step.assignment else None, None
        if groups is not None and labels is not None and groups.max() >= 0:
            score = adjusted_rand(crosstab(groups, labels, step.k))
        yield Result(settings, points, labels, score)
