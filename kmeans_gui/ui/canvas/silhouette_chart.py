"""Each point's silhouette as a bar, cluster by cluster, the highest first."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from kmeans_gui.arrays import Floats, Ints, Labels
from kmeans_gui.graphics.axes import Axes, draw_cursor, round_ticks
from kmeans_gui.graphics.colors import cluster_colors
from kmeans_gui.graphics.marks import NO_PEN, draw_dot, polygon
from kmeans_gui.graphics.paint import color, pen
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.model.frame import Frame
from kmeans_gui.ui.canvas.chart import Chart


@dataclass(frozen=True, eq=False)
class Bars:
    """In the order that they are drawn, from the top."""

    points: Ints
    values: Floats
    labels: Labels
    frame: Frame


class SilhouetteChart(Chart):
    pointed = Signal(object)  # a point's index, or None

    def __init__(self) -> None:
        super().__init__()
        self.bars: Bars | None = None
        self.marked: int | None = None

    def show_bars(self, bars: Bars | None) -> None:
        self.bars = bars
        lowest = bars.values.min(initial=0) if bars else 0
        self.set_range((lowest - 0.03, 1.03), (-len(bars.points) if bars else -1, 0))

    def _spans(self) -> list[tuple[int, int, int]]:
        if self.bars is None:
            return []
        stars, starts, sizes = np.unique(self.bars.labels, return_index=True, return_counts=True)
        return list(zip(stars.tolist(), starts.tolist(), (starts + sizes).tolist(), strict=True))

    def axes_for(self, view: Viewport) -> Axes:
        roomy = [s for s in self._spans() if (s[2] - s[1]) * view.pixels_per_unit[1] > 11]
        numbers = [(-(start + end) / 2, str(cluster + 1)) for cluster, start, end in roomy]
        return Axes(round_ticks(view.left, view.right, 4) if self.bars else [], numbers)

    def draw(self, painter: QPainter, view: Viewport) -> None:
        if (bars := self.bars) is None:
            return
        colors = cluster_colors(bars.frame, self.theme).tolist()
        painter.setPen(NO_PEN)
        for cluster, start, end in self._spans():
            # No more bars than there are pixels to show them.
            count = min(end - start, int((end - start) * view.pixels_per_unit[1] * 2) + 2)
            edges = np.linspace(start, end, count + 1).astype(np.intp)
            x = np.concatenate(([0], bars.values[edges[:-1]].repeat(2), [0]))
            painter.setBrush(color(colors[cluster]))
            painter.drawPolygon(polygon(view.to_pixels(np.column_stack((x, -edges.repeat(2))))))
        draw_cursor(painter, view, self.theme, float(bars.values.mean()))
        for row in np.flatnonzero(bars.points == self.marked):
            ends = view.to_pixels(np.array([(0, -row - 0.5), (bars.values[row], -row - 0.5)]))
            painter.setPen(pen(self.theme.ink, 2))
            painter.drawLine(QPointF(*ends[0]), QPointF(*ends[1]))
            draw_dot(painter, QPointF(*ends[1]), 3.5, self.theme.card, self.theme.ink)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        row = int(np.floor(-self.view.to_data(self.spot(event))[1]))
        inside = self.bars is not None and 0 <= row < len(self.bars.points)
        self.pointed.emit(int(self.bars.points[row]) if self.bars and inside else None)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)
