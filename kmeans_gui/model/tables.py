"""The tables beside the plot, as text. The window and the exports both show these."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kmeans_gui.data.photo import Photo
from kmeans_gui.i18n import separator, tr
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.numbers import coordinate, number, whole

_MOST_COORDINATES = 3  # more would be cut off, and the Centroids page has them by name
MOST_ROWS = 256


class TextTable(NamedTuple):
    """The first column names the rows. The others hold numbers."""

    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    marked: Sequence[int] = ()  # the column that stands out in each row


def coordinates(frame: Frame, columns: Sequence[int] | None = None) -> list[list[str]]:
    """Of each centroid, in the data's own units."""
    prepared, is_photo = frame.prepared, isinstance(frame.settings.data.source, Photo)
    spreads = [255.0] * 3 if is_photo else (prepared.deviations * prepared.scaling.spread).tolist()
    wanted = range(prepared.d) if columns is None else columns
    centers = prepared.scaling.undo(frame.centers)
    return [[coordinate(center[i], spreads[i]) for i in wanted] for center in centers]


def cluster_table(frame: Frame) -> TextTable:
    step, k = frame.step, min(frame.step.k, MOST_ROWS)
    assignment, blank = step.assignment or frame.entry.groups, ["–"] * k
    sizes = (
        [whole(size) if size else tr("empty") for size in assignment.sizes[:k]]
        if assignment
        else blank
    )
    columns = {
        "": [f"{index + 1}  {name}".strip() for index, name in enumerate(frame.names[:k])],
        tr("points"): sizes,
    }
    if (len(step.centroids) or frame.waiting) and frame.prepared.d <= _MOST_COORDINATES:
        places = list(map(separator().join, coordinates(frame)))
        columns[tr("centroid")] = places if frame.has_centroids else blank
    if step.weights is not None and step.covariances is not None:
        variances = (
            np.diagonal(step.covariances, axis1=1, axis2=2) * frame.prepared.scaling.spread**2
        )
        columns[tr("weight")] = [f"{weight:.0%}" for weight in step.weights]
        columns[tr("spread")] = [number(value, 2) for value in np.sqrt(variances.mean(axis=1))]
    elif frame.method.words.objective:
        columns[tr("cost")] = blank if step.costs is None else list(map(number, step.costs))
    rows = list(zip(*columns.values(), strict=True))
    if assignment or step.story:
        counts = assignment.sizes if assignment else np.zeros(0, np.intp)
        rest, noise = counts[k:].sum(), frame.prepared.n - counts.sum()
        others = (
            (tr("{count:,} more", count=step.k - k), rest),
            (tr("noise") if step.ending else tr("none yet"), noise),
        )
        rows += [(name, whole(size), *[""] * (len(columns) - 2)) for name, size in others if size]
    return TextTable(list(columns), rows)


def group_names(frame: Frame) -> list[str]:
    dataset = frame.prepared.dataset
    count = 0 if dataset.groups is None else int(dataset.groups.max(initial=-1)) + 1
    return list(dataset.group_names) or [tr("group {number}", number=i + 1) for i in range(count)]


def groups_table(frame: Frame) -> TextTable:
    counts = [] if frame.crosstab is None else frame.crosstab.tolist()
    mark = "★ " * frame.has_centroids
    headers = ["", *(f"{mark}{index + 1}" for index in range(frame.step.k))]
    headers += [tr("noise")] * (bool(counts) and len(counts[0]) > frame.step.k)
    rows = [
        [name[:24], *(whole(n) if n else "·" for n in row)]
        for name, row in zip(group_names(frame), counts, strict=False)
    ]
    return TextTable(headers, rows)
