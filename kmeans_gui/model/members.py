"""What a cluster is: its centroid column by column, and its members."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kmeans_gui.arrays import Floats, Ints, blocks
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.i18n import localized, tr
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.numbers import number
from kmeans_gui.model.tables import TextTable, coordinates

_STANDS_OUT = 0.5  # standard deviations
_MOST_COLUMNS, _MOST_CLUSTERS = 40, 30


def standard_scores(frame: Frame) -> tuple[Floats, Ints]:
    """K x D, and the columns with those that set the clusters furthest apart first."""
    prepared = frame.prepared
    deviations = np.where(prepared.deviations > 0, prepared.deviations, 1)
    scores = (frame.centers - prepared.means) / deviations
    return scores, (-scores.var(axis=0)).argsort(kind="stable")


def centroid_table(frame: Frame) -> TextTable:
    (scores, order), names = standard_scores(frame), frame.prepared.dataset.columns
    order, k = order[:_MOST_COLUMNS], min(len(scores), _MOST_CLUSTERS)
    marks = np.where(abs(scores) > _STANDS_OUT, np.where(scores > 0, "▲ ", "▼ "), "")
    texts = coordinates(frame, order.tolist())
    rows = [
        [names[column][:30], *(marks[i, column] + texts[i][place] for i in range(k))]
        for place, column in enumerate(order)
    ]
    return TextTable(
        ["", *(frame.names[i][:14] or f"{'★ ' * frame.has_centroids}{i + 1}" for i in range(k))],
        rows,
    )


@dataclass(frozen=True, eq=False)
class Members:
    """Nearest to the centroid first, unless sorted otherwise."""

    frame: Frame
    cluster: int
    points: Ints
    distances: Floats

    @classmethod
    def of(cls, frame: Frame, cluster: int, by: int = 1, falling: bool = False) -> "Members":
        """`by` is a column of the table."""
        cluster, values = min(cluster, frame.step.k - 1), frame.prepared.values
        points = np.flatnonzero(np.asarray(frame.labels) == cluster)
        distances = np.zeros(len(points))
        if frame.has_centroids:
            for block in blocks(len(points), frame.prepared.d):
                rows, centroid = values.take(points[block], axis=0), frame.step.centroids[[cluster]]
                distances[block] = frame.method.metric.distances(rows, centroid)[0]
        key = points if by == 0 else distances if by == 1 else values[points, by - 2]
        order = key.argsort()[:: -1 if falling else 1]
        return cls(frame, cluster, points[order], distances[order])

    @cached_property
    def headers(self) -> list[str]:
        dataset = self.frame.prepared.dataset
        columns = () if dataset.picture_width else dataset.columns[:_MOST_COLUMNS]
        return [tr("row"), tr("distance"), *columns]

    def row(self, index: int) -> Sequence[str]:
        point, source = self.points[index], self.frame.settings.data.source
        dataset = self.frame.prepared.dataset
        row, about = int(point if dataset.rows is None else dataset.rows[point]), []
        if isinstance(source, Tabular) and (source.names, source.groups) != (None, None):
            (cells,) = source.table.cells(np.array([row]))
            about = [cells[each][:24] for each in (source.names, source.groups) if each is not None]
        values = dataset.values[point, : len(self.headers) - 2].tolist()
        distance = number(self.distances[index], 3) if self.frame.has_centroids else "–"
        return [
            " · ".join((str(row + 1), *about)),
            distance,
            *(localized(f"{x:.7g}") for x in values),
        ]

    def table(self, most: int) -> TextTable:
        rows = [self.row(index)[:4] for index in range(min(most, len(self.points)))]
        return TextTable(self.headers[:4], rows)
