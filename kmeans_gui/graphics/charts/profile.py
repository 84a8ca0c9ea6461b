"""Each cluster's mean on each column, which says what kind of thing the cluster is."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from kmeans_gui.graphics.axes import Axes, round_ticks
from kmeans_gui.graphics.colors import cluster_colors
from kmeans_gui.graphics.marks import draw_path, draw_star, polygon
from kmeans_gui.graphics.paint import font, pen
from kmeans_gui.graphics.palette import Theme
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.i18n import tr
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.members import standard_scores
from kmeans_gui.model.scenes import Limits

_MOST_COLUMNS = 12
_LONGEST_NAME = 130  # pixels


class Profile:
    def __init__(self, frame: Frame) -> None:
        self.scores, order = standard_scores(frame)
        self.frame, self.columns = frame, order[:_MOST_COLUMNS]

    @property
    def limits(self) -> Limits:
        reach = max(np.abs(self.scores[:, self.columns]).max(initial=0), 1) * 1.12
        return (-reach, reach), (0.5 - len(self.columns), 0.5)

    def axes(self, view: Viewport) -> Axes:
        metrics, names = QFontMetricsF(font(12)), self.frame.prepared.dataset.columns
        every, elide = int(12 / view.pixels_per_unit[1]) + 1, Qt.TextElideMode.ElideMiddle
        shown = [
            (-float(row), metrics.elidedText(names[index], elide, _LONGEST_NAME))
            for row, index in enumerate(self.columns)
        ]
        note = tr(
            "The {count} of {total} columns that differ most", count=len(shown), total=len(names)
        )
        return Axes(
            round_ticks(view.left, view.right, 4),
            shown[::every],
            note=note * (len(shown) < len(names)),
        )

    def draw(self, painter: QPainter, view: Viewport, theme: Theme) -> None:
        self.axes(view).draw_grid(painter, view, theme)
        painter.setPen(pen(theme.line))
        painter.drawLine(QPointF(view.width / 2, 0), QPointF(view.width / 2, view.height))
        for scores, rgb in zip(
            self.scores, cluster_colors(self.frame, theme).tolist(), strict=True
        ):
            pixels = view.to_pixels(
                np.column_stack((scores[self.columns], -np.arange(len(self.columns))))
            )
            painter.setPen(pen(rgb, 2))
            draw_path(painter, pixels)
            for spot in polygon(pixels).toList() if len(self.scores) <= 30 else ():
                draw_star(painter, spot, 7, rgb, theme)
