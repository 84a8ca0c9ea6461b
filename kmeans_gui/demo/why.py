"""Why a point belongs where it does."""

from dataclasses import dataclass
from functools import lru_cache

from kmeans_gui.arrays import Floats
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.data.tables.table import Row, Table
from kmeans_gui.demo.frame import Frame
from kmeans_gui.demo.numbers import number
from kmeans_gui.engine.distances import squared_distances
from kmeans_gui.engine.scores import adjusted_rand

_MOST_CELLS = 8


@dataclass(frozen=True, eq=False)
class Why:
    xy: Floats
    distances: Floats  # to each star
    nearest: int
    text: str


def distances_to_stars(frame: Frame, coordinates: Floats) -> Floats:
    """M x K, not squared."""
    return squared_distances(coordinates, frame.step.centroids).T ** 0.5


@lru_cache(maxsize=1)
def _cells(table: Table, row: int) -> Row:
    return table.cells.rows(row, row + 1)[0]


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


def why_point(frame: Frame, point: int) -> Why:
    distances = distances_to_stars(frame, frame.space.values[[point]])[0]
    nearest = int(distances.argmin())
    text = f"Star {nearest + 1} is nearest, {number(distances[nearest], 3)} away."
    if frame.labels is not None:
        own = int(frame.labels[point])
        if own != nearest:
            text = f"It is in cluster {own + 1}, but star {nearest + 1} is nearer now."
        adds = distances[own] ** 2
        share = number(100 * adds / (frame.step.cost or 1), 2)
        text += f" It adds {number(adds, 3)} to the cost ({share}%)."
    if row := describe_row(frame, point):
        text = f"{row}\n{text}"
    return Why(frame.projection.xy[point], distances, nearest, text)


def why_probe(frame: Frame, spot: Floats) -> Why:
    distances = distances_to_stars(frame, spot[None])[0]
    nearest = int(distances.argmin())
    text = f"A new point here would join cluster {nearest + 1}. The data is unchanged."
    return Why(frame.projection.project(spot), distances, nearest, text)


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
