"""Each cluster's mean on each column, which says what kind of thing the cluster is."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPainter

from kmeans_gui.graphics.axes import Axes, round_ticks
from kmeans_gui.graphics.colors import cluster_colors
from kmeans_gui.graphics.marks import draw_path, draw_star, polygon
from kmeans_gui.graphics.paint import font, pen
from kmeans_gui.graphics.palette import Theme
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.numbers import number
from kmeans_gui.ui.canvas.chart import Chart
from kmeans_gui.ui.widgets.builders import plain_tip

_MOST_LINES = 6_000


class Profile(Chart):
    title = "Profile"
    tip = "Each cluster's centroid, in standard deviations from the mean of all"

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tip)
        self.frame: Frame | None = None
        self.scores = np.empty((0, 0))  # K x D
        self.set_theme(self.theme)

    def applies(self, frame: Frame) -> bool:
        return frame.prepared.dataset.rows is not None or frame.prepared.d > 2

    def show_frame(self, frame: Frame, theme: Theme) -> None:
        self.frame, prepared = frame, frame.prepared
        self.scores = (frame.step.centroids - prepared.means) / np.where(
            prepared.deviations > 0, prepared.deviations, 1
        )
        reach = max(np.abs(self.scores).max(initial=0), 1) * 1.12
        if theme is not self.theme:
            self.set_theme(theme)
        self.set_range((-reach, reach), (0.5 - prepared.d, 0.5))

    def axes_for(self, view: Viewport) -> Axes:
        names = self.frame.prepared.dataset.columns if self.frame else ()
        every, metrics = int(15 / view.pixels_per_unit[1]) + 1, QFontMetrics(font(12))
        room = int(self.width() * 0.38)
        shown = [
            (float(-row), metrics.elidedText(names[row], Qt.TextElideMode.ElideRight, room))
            for row in range(0, len(names), every)
        ]
        return Axes(round_ticks(view.left, view.right, 4), shown)

    def draw(self, painter: QPainter, view: Viewport) -> None:
        if self.frame is None:
            return
        self.axes.draw_grid(painter, view, self.theme)
        painter.setPen(pen(self.theme.line))
        painter.drawLine(QPointF(view.width / 2, 0), QPointF(view.width / 2, view.height))
        rows = np.arange(0, self.frame.prepared.d, self.scores.size // _MOST_LINES + 1)
        for scores, rgb in zip(
            self.scores, cluster_colors(self.frame, self.theme).tolist(), strict=True
        ):
            pixels = view.to_pixels(np.column_stack((scores[rows], -rows)))
            painter.setPen(pen(rgb, 2 if len(rows) < 60 else 1))
            draw_path(painter, pixels)
            for spot in polygon(pixels).toList() if view.pixels_per_unit[1] > 9 else ():
                draw_star(painter, spot, 7, rgb, self.theme)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        score, height = self.view.to_data(self.spot(event))
        if self.frame and len(self.scores):
            column = min(max(round(-height), 0), self.frame.prepared.d - 1)
            star = int(np.abs(self.scores[:, column] - score).argmin())
            value = number(self.frame.centroids[star, column])
            self.setToolTip(
                plain_tip(
                    f"Cluster {star + 1}, {self.frame.prepared.dataset.columns[column]}: {value}"
                )
            )
