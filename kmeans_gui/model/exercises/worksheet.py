"""The working of the step on screen, and nothing ahead of it."""

from kmeans_gui.i18n import tr
from kmeans_gui.model.exercises.working import assign_table, distance_name, update_table
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.tables import TextTable


def worksheet_table(frame: Frame) -> TextTable:
    points, metric = frame.prepared.values, frame.method.metric
    if frame.step.phase == "update":
        return update_table(points, frame.step, metric, frame.prepared.dataset.columns[:6])
    return assign_table(points, frame.step, metric)


def worksheet_note(frame: Frame) -> str:
    if frame.step.phase == "update":
        return tr("Each centroid, worked out from its points.")
    text = (
        tr("Each point's {distance} to each centroid. The least add up to the cost.")
        if frame.step.assignment
        else tr("What is each point's {distance} to each centroid? Step to see.")
    )
    return text.format(distance=distance_name(frame.method.metric))
