"""True groups against clusters."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from kmeans_gui.graphics.marks import NO_PEN, draw_marker
from kmeans_gui.graphics.paint import color
from kmeans_gui.graphics.palette import Theme
from kmeans_gui.graphics.raster.markers import shapes_of
from kmeans_gui.model.frame import Frame
from kmeans_gui.ui.widgets.tables import TableWidget

_MOST_CELLS = 4_000


@cache
def _marker_icon(shape: int, theme: Theme) -> QIcon:
    pixmap = QPixmap(32, 32)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(NO_PEN)
        painter.setBrush(color(theme.muted))
        draw_marker(painter, QPointF(16, 16), 9, shape)
    return QIcon(pixmap)


class Groups(TableWidget):
    title = "Groups"
    tip = "How many points of each true group are in each cluster"

    def __init__(self) -> None:
        super().__init__(self.title, self.tip, row_height=24)

    def applies(self, frame: Frame) -> bool:
        dataset = frame.prepared.dataset
        known = bool(dataset.group_names) or (
            frame.settings.view.true_groups and dataset.groups is not None
        )
        return known and (frame.crosstab is None or frame.crosstab.size <= _MOST_CELLS)

    def show_frame(self, frame: Frame, theme: Theme) -> None:
        table = [] if frame.crosstab is None else frame.crosstab.tolist()
        names = frame.prepared.dataset.group_names or [
            f"group {row + 1}" for row in range(len(table))
        ]
        rows = [
            [name[:24], *(f"{points:,}" if points else "·" for points in counts)]
            for name, counts in zip(names, table, strict=False)
        ]
        self.fill(
            ["", *(f"★ {cluster + 1}" for cluster in range(len(frame.step.centroids)))],
            rows,
            left=1,
        )
        for row, shape in enumerate(shapes_of(np.arange(len(rows))).tolist()):
            self.cell(row, 0).setIcon(_marker_icon(shape, theme))
        self.size_to_contents()
