"""The cost curve as the timeline: click or drag to go to a step."""

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QWheelEvent

from kmeans_gui.arrays import Floats
from kmeans_gui.graphics.axes import Axes
from kmeans_gui.graphics.charts.cost_curve import Curve, Span
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.model.frame import Frame
from kmeans_gui.ui.canvas.chart import Chart


class CostCurve(Chart):
    position_requested = Signal(int)
    zoom_changed = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self._curve: Curve | None = None
        self._zoomed: Span | None = None
        self._scrubbing = False
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def marks(self) -> Floats:
        return self._curve.marks if self._curve else np.empty((0, 2))

    def show_frame(self, frame: Frame) -> None:
        before, self._curve = self._curve, Curve(frame)
        if before is None or before.frame.entries[0] is not frame.entries[0]:
            self._zoomed = None
        elif self._zoomed and not self._scrubbing:
            low, high = self._zoomed
            self._zoomed = min(low, frame.position - 0.5), max(high, frame.position + 0.5)
        self._fit()

    def toggle_zoom(self) -> None:
        """Between the whole run and its later half."""
        positions = self.marks[:, 0]
        whole = self._zoomed or len(positions) < 3
        self._zoomed = (
            None if whole else (positions[len(positions) // 2] - 0.5, positions[-1] + 0.5)
        )
        self._fit()

    def _fit(self) -> None:
        if self._curve:
            self.set_range(*self._curve.limits(self._zoomed))
        self.zoom_changed.emit(self._zoomed is not None)

    def axes_for(self, view: Viewport) -> Axes:
        return self._curve.axes(view) if self._curve else Axes()

    def draw(self, painter: QPainter, view: Viewport) -> None:
        if self._curve:
            self._curve.draw(painter, view, self.theme, self.axes)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._scrubbing = True
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._scrubbing and self._curve:
            position = min(max(round(self.view.to_data(self.spot(event))[0]), 0), self._curve.last)
            if position != self._curve.frame.reached:
                self.position_requested.emit(position)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._scrubbing = False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._curve is None:
            return
        view, (first, last) = self.view, self._curve.whole
        around = min(view.to_data(self.spot(event))[0], self._curve.last + 0.5)
        shrink = max(0.998 ** event.angleDelta().y(), 2.5 / (view.right - view.left))
        left, right = (around + (edge - around) * shrink for edge in (view.left, view.right))
        whole = left <= first and right >= last
        self._zoomed = None if whole else (max(left, first), min(right, last))
        self._fit()
