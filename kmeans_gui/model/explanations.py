"""Why a point belongs where it does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from kmeans_gui.arrays import Floats
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.data.tables.table import Table
from kmeans_gui.engine.selection.scores import adjusted_rand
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
    return frame.method.distances(coordinates, frame.step.centroids).T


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
    return " · ".join(filter(None, (f"Row {rows[point] + 1:,}", *about, ", ".join(values) + more)))


def _explain(frame: Frame, coordinates: Floats, xy: Floats) -> tuple[Explanation, bool]:
    """Without its text; and whether the point is shared between the centroids."""
    assignment, method = frame.step.assignment, frame.settings.run.runner(frame.prepared).begin()
    stars = method.completed(frame.step.stars)
    shares = (
        assignment.responsibilities(coordinates[None])
        if assignment
        else method.responsibilities(coordinates[None], stars)
    )
    if shares is None:
        distances = distances_to_centroids(frame, coordinates[None])[0]
        order = np.argsort(distances, kind="stable")[:_MOST_CENTROIDS].tolist()
        return Explanation(
            xy, {cluster: number(distances[cluster], 3) for cluster in order}, distances
        ), False
    order = np.argsort(-shares[:, 0], kind="stable")[:_MOST_CENTROIDS].tolist()
    return Explanation(
        xy, {cluster: f"{shares[cluster, 0]:.0%}" for cluster in order}, shares[:, 0]
    ), True


def explain_point(frame: Frame, point: int) -> Explanation:
    explanation, shared = _explain(frame, frame.prepared.values[point], frame.projection.xy[point])
    own = None if frame.labels is None else int(frame.labels[point])
    text = f"Star {explanation.winner + 1} is nearest, {explanation.tags[explanation.winner]} away."
    if shared:
        parts = (
            f"{tag} star {cluster + 1}" for cluster, tag in explanation.tags.items() if tag != "0%"
        )
        text = f"Its responsibilities: {', '.join(parts)}."
    elif own is not None:
        if own != explanation.winner:
            now = " now" * frame.method.iterative
            text = f"It is in cluster {own + 1}, but star {explanation.winner + 1} is nearer{now}."
        adds = frame.method.cost_at(explanation.values[own])
        share = number(100 * adds / (frame.step.cost or 1), 2)
        text += f" It adds {number(adds, 3)} to the {frame.method.words.objective} ({share}%)."
    return replace(explanation, text="\n".join(filter(None, (describe_row(frame, point), text))))


def explain_probe(frame: Frame, spot: Floats) -> Explanation:
    explanation, shared = _explain(frame, spot, frame.projection.project(spot))
    joins = "belong most to" if shared else "join"
    return replace(
        explanation,
        text=f"A new point here would {joins} cluster {explanation.winner + 1}. The data is unchanged.",
    )


def agreement(frame: Frame) -> str:
    """The adjusted Rand index in plain words; empty unless true groups are shown."""
    if frame.crosstab is None or not frame.crosstab.any():
        return ""
    index = adjusted_rand(frame.crosstab)
    verdicts = ((1, "exactly"), (0.9, "closely"), (0.5, "partly"), (0.1, "poorly"))
    verdict = next((words for least, words in verdicts if index >= least), "no better than chance")
    shown = min(index, 0.999) if index < 1 else index
    return (
        f"The clusters match the true groups {verdict}. "
        f"Adjusted Rand index: {shown:z.3f}, where 1 is perfect and 0 is chance."
    )
