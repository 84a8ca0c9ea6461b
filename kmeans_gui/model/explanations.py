"""Why a point belongs where it does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from kmeans_gui.arrays import Floats
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.data.tables.table import Table
from kmeans_gui.engine.selection.scores import adjusted_rand
from kmeans_gui.engine.soft_assignment import SoftMethod
from kmeans_gui.engine.step import NOISE
from kmeans_gui.i18n import localized, tr, trn
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.numbers import number

_MOST_CELLS = 8
_MOST_CENTROIDS = 6


@dataclass(frozen=True, eq=False)
class Explanation:
    xy: Floats
    tags: dict[int, str]  # for the few centroids that matter, the winner first
    values: Floats  # each centroid's distance, or its share of the point
    text: str = ""

    @property
    def winner(self) -> int:
        return next(iter(self.tags))


def distances_to_centroids(frame: Frame, coordinates: Floats) -> Floats:
    """M x K."""
    return frame.method.metric.distances(coordinates, frame.step.centroids).T


def _cells(table: Table, row: int) -> Sequence[str]:
    return table.cells(np.array([row]))[0]


def describe_row(frame: Frame, point: int) -> str:
    """A table's row as it was written; empty for other data."""
    source, rows = frame.settings.data.source, frame.prepared.dataset.rows
    if not isinstance(source, Tabular) or rows is None:
        return ""
    cells = [" ".join(cell.split())[:30] for cell in _cells(source.table, int(rows[point]))]
    about = [cells[index] for index in (source.names, source.groups) if index is not None]
    values = [
        f"{source.table.columns[i].name[:30]} {cells[i]}" for i in source.columns[:_MOST_CELLS]
    ]
    more = ", …" if len(source.columns) > _MOST_CELLS else ""
    row = tr("Row {number:,}", number=rows[point] + 1)
    return " · ".join(filter(None, (row, *about, ", ".join(values) + more)))


def _explain(frame: Frame, coordinates: Floats, xy: Floats) -> Explanation:
    """Without its text."""
    if not frame.has_centroids:
        return Explanation(xy, {}, np.empty(0))
    method, assignment = frame.settings.run.method_on(frame.prepared), frame.step.assignment
    if not isinstance(method, SoftMethod):
        distances = distances_to_centroids(frame, coordinates[None])[0]
        order = np.argsort(distances, kind="stable")[:_MOST_CENTROIDS].tolist()
        return Explanation(xy, {index: number(distances[index], 3) for index in order}, distances)
    used = assignment.centroids if assignment and assignment.centroids else frame.step.state
    shares = method.responsibilities(method.completed(used), coordinates[None])[:, 0]
    order = np.argsort(-shares, kind="stable")[:_MOST_CENTROIDS].tolist()
    return Explanation(xy, {index: f"{shares[index]:.0%}" for index in order}, shares)


def _neighbors_within(frame: Frame, point: int, radius: float) -> int:
    values = frame.prepared.values
    near = values[np.abs(values[:, 0] - values[point, 0]) <= radius]
    return int(np.count_nonzero(np.linalg.norm(near - values[point], axis=1) <= radius))


def explain_point(frame: Frame, point: int) -> Explanation:
    found = _explain(frame, frame.prepared.values[point], frame.projection.xy[point])
    own = None if frame.labels is None else int(frame.labels[point])
    if not found.tags:
        text = (
            tr("It is in no cluster.")
            if own in (None, NOISE)
            else tr("It is in cluster {number}.", number=(own or 0) + 1)
        )
        if (story := frame.step.story) and (radius := story.radius):
            core = radius.needed[point] <= radius.value
            kind = tr("It is a core point.") if core else tr("It is no core point.")
            count = _neighbors_within(frame, point, radius.value)
            near = trn(
                "{n} point is within its radius.", "{n} points are within its radius.", count
            )
            text = f"{near} {kind} {text}"
    elif frame.method.is_soft:
        shares = (
            tr("{share} cluster {number}", share=tag, number=index + 1)
            for index, tag in found.tags.items()
            if tag != "0%"
        )
        text = tr("Its responsibilities: {shares}.", shares=", ".join(shares))
    else:
        text = tr(
            "Centroid {number} is nearest, {distance} away.",
            number=found.winner + 1,
            distance=found.tags[found.winner],
        )
        if own is not None and own != found.winner:
            text = tr(
                "It is in cluster {own}, but centroid {number} is nearer now.",
                own=own + 1,
                number=found.winner + 1,
            )
        if own is not None and frame.step.cost is not None:
            adds = found.values[own] ** frame.method.metric.power
            share = number(100 * adds / (frame.step.cost or 1), 2)
            text += " " + tr(
                "It adds {amount} to the total ({share}%).", amount=number(adds, 3), share=share
            )
    return replace(found, text="\n".join(filter(None, (describe_row(frame, point), text))))


def explain_probe(frame: Frame, spot: Floats) -> Explanation:
    found = _explain(frame, spot, frame.projection.project(spot))
    text = (
        tr("A new point here would belong most to cluster {number}. The data is unchanged.")
        if frame.method.is_soft
        else tr("A new point here would join cluster {number}. The data is unchanged.")
    )
    return replace(found, text=text.format(number=found.winner + 1))


def agreement(frame: Frame) -> str:
    """The adjusted Rand index in plain words; empty unless true groups are shown."""
    if frame.crosstab is None or not frame.crosstab.any():
        return ""
    index = adjusted_rand(frame.crosstab)
    verdicts = {
        1: tr("The clusters match the true groups exactly."),
        0.8: tr("The clusters match the true groups closely."),
        0.5: tr("The clusters match the true groups partly."),
        0.1: tr("The clusters match the true groups poorly."),
        -np.inf: tr("The clusters match the true groups no better than chance."),
    }
    shown = localized(f"{min(index, 0.999) if index < 1 else index:z.3f}")
    figure = tr("Adjusted Rand index: {index}, where 1 is perfect and 0 is chance.", index=shown)
    return " ".join((next(words for least, words in verdicts.items() if index >= least), figure))
