"""Why a point belongs where it does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from kmeans_gui.arrays import Floats
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.data.tables.table import Table
from kmeans_gui.demo.frame import Frame
from kmeans_gui.demo.numbers import number
from kmeans_gui.engine.scores import adjusted_rand

_MOST_CELLS = 8
_MOST_STARS = 6


@dataclass(frozen=True, eq=False)
class Why:
    xy: Floats
    tags: dict[int, str]  # for the few stars that matter, the winner first
    values: Floats  # each star's distance, or its share of the point
    text: str = ""

    @property
    def winner(self) -> int:
        return next(iter(self.tags))


def distances_to_stars(frame: Frame, coordinates: Floats) -> Floats:
    """M x K."""
    return frame.method.distances(coordinates, frame.step.centroids).T


def _cells(table: Table, row: int) -> Sequence[str]:
    return table.cells(np.array([row]))[0]


def describe_row(frame: Frame, point: int) -> str:
    """A table's row as it was written; empty for other data."""
    source, rows = frame.settings.data.source, frame.space.dataset.rows
    if not isinstance(source, Tabular) or rows is None:
        return ""
    cells = [" ".join(cell.split())[:30] for cell in _cells(source.table, int(rows[point]))]
    about = [cells[index] for index in (source.names, source.groups) if index is not None]
    values = [
        f"{source.table.columns[i].name[:30]} {cells[i]}" for i in source.columns[:_MOST_CELLS]
    ]
    more = ", …" if len(source.columns) > _MOST_CELLS else ""
    return " · ".join(filter(None, (f"Row {rows[point] + 1:,}", *about, ", ".join(values) + more)))


def _why(frame: Frame, coordinates: Floats, xy: Floats) -> tuple[Why, bool]:
    """Without its text; and whether the point is shared between the stars."""
    grouping, method = frame.step.grouping, frame.settings.run.runner(frame.space).begin()
    stars = method.completed(frame.step.stars)
    shares = (
        grouping.shares(coordinates[None]) if grouping else method.shares(coordinates[None], stars)
    )
    if shares is None:
        distances = distances_to_stars(frame, coordinates[None])[0]
        order = np.argsort(distances, kind="stable")[:_MOST_STARS].tolist()
        return Why(xy, {star: number(distances[star], 3) for star in order}, distances), False
    order = np.argsort(-shares[:, 0], kind="stable")[:_MOST_STARS].tolist()
    return Why(xy, {star: f"{shares[star, 0]:.0%}" for star in order}, shares[:, 0]), True


def why_point(frame: Frame, point: int) -> Why:
    why, shared = _why(frame, frame.space.values[point], frame.projection.xy[point])
    own = None if frame.labels is None else int(frame.labels[point])
    text = f"Star {why.winner + 1} is nearest, {why.tags[why.winner]} away."
    if shared:
        parts = (f"{tag} star {star + 1}" for star, tag in why.tags.items() if tag != "0%")
        text = f"Its responsibilities: {', '.join(parts)}."
    elif own is not None:
        if own != why.winner:
            now = " now" * frame.method.iterative
            text = f"It is in cluster {own + 1}, but star {why.winner + 1} is nearer{now}."
        adds = frame.method.cost_at(why.values[own])
        share = number(100 * adds / (frame.step.cost or 1), 2)
        text += f" It adds {number(adds, 3)} to the {frame.method.words.objective} ({share}%)."
    return replace(why, text="\n".join(filter(None, (describe_row(frame, point), text))))


def why_probe(frame: Frame, spot: Floats) -> Why:
    why, shared = _why(frame, spot, frame.projection.project(spot))
    joins = "belong most to" if shared else "join"
    return replace(
        why, text=f"A new point here would {joins} cluster {why.winner + 1}. The data is unchanged."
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
