"""One measure against K: the elbow curve, the mean silhouette or the gap."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from kmeans_gui.render.viewport import Viewport
from kmeans_gui.ui.draw.axes import Axes, draw_cursor, round_ticks
from kmeans_gui.ui.draw.marks import NO_BRUSH, draw_dot, draw_path, polygon
from kmeans_gui.ui.plot.chart import Chart
from kmeans_gui.ui.style import pen


class KChart(Chart):
    k_requested = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.marks = np.empty((0, 2))
        self._current = self._suggested = 0
        self._error = 0.0
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def show_measure(
        self,
        values: Sequence[float | None],
        max_k: int,
        current: int,
        suggested: int,
        error: float = 0,
        from_zero: bool = True,
    ) -> None:
        known = [(k, value) for k, value in enumerate(values, 1) if value is not None]
        self.marks = np.reshape(known, (-1, 2)).astype(float)
        self._current, self._suggested, self._error = current, suggested, error
        heights = np.append(self.marks[:, 1], [0.0] * (from_zero or not known))
        low, high = heights.min() - error, heights.max() + error
        room = (high - low) or 1
        self.set_range((0.5, max_k + 0.5), (low - 0.07 * room, high + 0.1 * room))

    def axes_for(self, view: Viewport) -> Axes:
        across = round_ticks(view.left, view.right, min(view.width / 24, view.right - view.left))
        whole = [(k, f"{k:.0f}") for k, _ in across if k == int(k)]
        up = round_ticks(view.bottom, view.top, max(view.height / 55, 2.5))
        return Axes(whole, up if len(self.marks) else [])

    def draw(self, painter: QPainter, view: Viewport) -> None:
        theme, pixels = self.theme, view.to_pixels(self.marks)
        self.axes.draw_grid(painter, view, self.theme)
        if self._current < view.right:
            draw_cursor(painter, view, self.theme, self._current)
        painter.setPen(pen(theme.ink, 2))
        draw_path(painter, pixels)
        bar = QPointF(0, self._error * view.pixels_per_unit[1])
        for k, spot in zip(self.marks[:, 0], polygon(pixels).toList(), strict=True):
            painter.setPen(pen(theme.muted))
            painter.drawLine(spot - bar, spot + bar)
            rgb = theme.accent if k == self._suggested else theme.ink
            draw_dot(painter, spot, min(3.5, view.pixels_per_unit[0] / 3), rgb, rgb)
            if k == self._suggested:
                painter.setPen(pen(theme.accent, 2))
                painter.setBrush(NO_BRUSH)
                painter.drawEllipse(spot, 8, 8)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.k_requested.emit(round(self.view.to_data(self.spot(event))[0]))
