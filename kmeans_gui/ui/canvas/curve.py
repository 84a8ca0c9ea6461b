"""The cost curve as the timeline: click or drag to go to a step."""

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent

from kmeans_gui.arrays import Floats
from kmeans_gui.graphics.charts.cost_curve import Curve, Span
from kmeans_gui.model.frame import Frame
from kmeans_gui.ui.canvas.chart import DrawingChart


class CostCurve(DrawingChart):
    position_requested = Signal(int)
    zoom_changed = Signal(bool)

    def __init__(self) -> None:
        super().__init__(Qt.CursorShape.PointingHandCursor)
        self._curve: Curve | None = None
        self._scrubbing = False
        self.moved.connect(self._scrub)
        self.released.connect(lambda: self._scrub(0, 0, False))

    @property
    def marks(self) -> Floats:
        return self._curve.marks if self._curve else np.empty((0, 2))

    def show_frame(self, frame: Frame) -> None:
        before, self._curve = self._curve, Curve(frame)
        span = before.zoomed if before and before.frame.entries[0] is frame.entries[0] else None
        if span and not self._scrubbing:
            span = min(span[0], frame.position - 0.5), max(span[1], frame.position + 0.5)
        self._zoom(span)

    def toggle_zoom(self) -> None:
        """Between the whole run and its later half."""
        positions = self.marks[:, 0]
        whole = len(positions) < 3 or (self._curve and self._curve.zoomed)
        self._zoom(None if whole else (positions[len(positions) // 2] - 0.5, positions[-1] + 0.5))

    def _zoom(self, span: Span | None) -> None:
        if self._curve:
            self._curve.zoomed = span
            self.show_drawing(self._curve)
        self.zoom_changed.emit(span is not None)

    def _scrub(self, x: float, _: float, held: bool) -> None:
        self._scrubbing, curve = held, self._curve
        if (
            held
            and curve
            and (position := min(max(round(x), 0), curve.last)) != curve.frame.reached
        ):
            self.position_requested.emit(position)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._curve is None:
            return
        view, (first, last) = self.view, self._curve.whole
        around = min(view.to_data(self.spot(event))[0], self._curve.last + 0.5)
        shrink = max(0.998 ** event.angleDelta().y(), 2.5 / (view.right - view.left))
        left, right = (around + (edge - around) * shrink for edge in (view.left, view.right))
        self._zoom(
            None if left <= first and right >= last else (max(left, first), min(right, last))
        )
