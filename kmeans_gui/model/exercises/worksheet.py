"""The working of the step on screen, and nothing ahead of it."""

import numpy as np

from kmeans_gui.arrays import Floats
from kmeans_gui.i18n import tr
from kmeans_gui.model.exercises.working import assign_table, distance_name, members_of, update_table
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.numbers import number
from kmeans_gui.model.tables import TextTable


def worksheet_table(frame: Frame) -> TextTable:
    points, metric = frame.prepared.values, frame.method.metric
    if (story := frame.step.story) and story.between is not None:
        return _between_clusters(frame, story.between)
    if frame.step.phase == "update":
        return update_table(points, frame.step, metric, frame.prepared.dataset.columns[:6])
    return assign_table(points, frame.step, metric)


def _between_clusters(frame: Frame, between: Floats) -> TextTable:
    """Each pair once, with the next merge marked."""
    assert frame.labels is not None
    k, below = len(between), np.where(np.tri(len(between), k=-1), between, np.inf)
    names = [members_of(frame.labels, cluster).replace(", ", "") for cluster in range(k)]
    rows = [
        [names[a], *(number(between[a, b], 3) * (b < a) for b in range(k - 1))] for a in range(1, k)
    ]
    first, second = divmod(int(below.argmin()), k)
    marked = [(second + 1) * (row == first) for row in range(1, k)]
    return TextTable(["", *names[:-1]], rows, marked)


def worksheet_note(frame: Frame) -> str:
    if frame.step.story:
        return tr("The distances between the clusters. The least is the next merge.")
    if frame.step.phase == "update":
        return tr("Each centroid, worked out from its points.")
    text = (
        tr("Each point's {distance} to each centroid. The least add up to the cost.")
        if frame.step.assignment
        else tr("What is each point's {distance} to each centroid? Step to see.")
    )
    return text.format(distance=distance_name(frame.method.metric))
