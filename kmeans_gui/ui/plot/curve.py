"""The cost curve, which is also the timeline."""

import math

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QWheelEvent

from kmeans_gui.arrays import Floats
from kmeans_gui.demo.frame import Frame
from kmeans_gui.render.palette import mix
from kmeans_gui.render.viewport import Viewport
from kmeans_gui.ui.plot.chart import Chart, Ticks, round_ticks
from kmeans_gui.ui.plot.marks import draw_dot, draw_path, polygon
from kmeans_gui.ui.style import color, font, pen

_LEAST_SPAN = 8  # half-steps, so that a young curve has room to grow
_DIAMOND = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)]) * 1.5


def _costs(frame: Frame) -> Floats:
    """M x 2: the position and the cost of each step that has one."""
    costs = [(index, moment.step.cost) for index, moment in enumerate(frame.moments)]
    return np.reshape([pair for pair in costs if pair[1] is not None], (-1, 2))


class CostCurve(Chart):
    position_requested = Signal(int)
    zoom_changed = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.frame: Frame | None = None
        self.marks = self._pinned_marks = self._both = np.empty((0, 2))
        self._window: tuple[float, float] | None = None  # the positions in view, while zoomed
        self._scrubbing = False
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def show_frame(self, frame: Frame) -> None:
        before, self.frame = self.frame, frame
        self.marks = _costs(frame)
        self._pinned_marks = _costs(frame.pinned) if frame.pinned else self.marks[:0]
        self._both = np.vstack((self.marks, self._pinned_marks))
        if before is None or before.moments[0] is not frame.moments[0]:
            self._window = None
        elif self._window and not self._scrubbing:
            low, high = self._window
            self._window = min(low, frame.position - 0.5), max(high, frame.position + 0.5)
        self._fit()

    def toggle_zoom(self) -> None:
        """Between the whole run and its later half."""
        if self._window or len(self.marks) < 3:
            self._window = None
        else:
            self._window = self.marks[len(self.marks) // 2, 0] - 0.5, self.marks[-1, 0] + 0.5
        self._fit()

    def _whole(self) -> tuple[float, float]:
        first = self.frame.settings.run.start_position if self.frame else 0
        last = max(self._both[:, 0].max(initial=0), first + _LEAST_SPAN)
        margin = (last - first) / 40
        return first - margin, last + 2 * margin

    def _fit(self) -> None:
        left, right = self._window or self._whole()
        costs = self._both[(self._both[:, 0] >= left) & (self._both[:, 0] <= right), 1]
        low, high = (costs.min(), costs.max()) if len(costs) else (0.0, 1.0)
        low = low if self._window else min(low, 0)
        room = max(high - low, abs(high) * 1e-11) or 1
        self.set_range((left, right), (low - 0.05 * room, high + 0.08 * room))
        self.zoom_changed.emit(self._window is not None)

    def ticks(self, view: Viewport) -> list[Ticks]:
        if self.frame is None or not len(self._both):
            return [[], []]
        firsts: dict[int, int] = {}
        for index in self.marks[:, 0].astype(int).tolist():
            if (
                view.left <= index <= view.right
                and self.frame.moments[index].step.phase != "update"
            ):
                firsts.setdefault(self.frame.moments[index].step.iteration, index)
        spacing = round_ticks(0, (view.right - view.left) / 2, view.width / 45)
        every = max(int(spacing[1][0]), 1) if len(spacing) > 1 else 1
        across = [(float(x), str(number)) for number, x in firsts.items() if number % every == 0]
        return [across, round_ticks(view.bottom, view.top, max(view.height / 60, 2.5))]

    def draw(self, painter: QPainter, view: Viewport) -> None:
        frame, theme = self.frame, self.theme
        area = QRectF(0, 0, view.width, view.height)
        if frame is None or not len(self._both):
            painter.setFont(font(12))
            painter.setPen(color(theme.muted))
            text = "The curve starts when\nthe points are assigned."
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)
            return
        self.draw_grid(painter, view)
        painter.setClipRect(area.adjusted(-4, -6, 6, 4))
        self.draw_cursor(painter, view, frame.reached)
        if frame.pinned:
            self._draw_run(painter, view, frame.pinned, self._pinned_marks, theme.unassigned)
        self._draw_run(painter, view, frame, self.marks, theme.ink)

    def _draw_run(
        self, painter: QPainter, view: Viewport, frame: Frame, marks: Floats, ink: int
    ) -> None:
        theme, pixels = self.theme, view.to_pixels(marks)
        ahead = int(mix(ink, theme.card, 0.62))
        radius = min(4.3, view.pixels_per_unit[0] * 0.42)
        past = int(np.count_nonzero(marks[:, 0] <= frame.position))
        for part, rgb in ((pixels[max(past - 1, 0) :], ahead), (pixels[:past], ink)):
            painter.setPen(pen(rgb, 2 if radius > 1.5 else 1, dashed=frame is not self.frame))
            draw_path(painter, part)
        for position, spot in zip(
            marks[:, 0].astype(int).tolist(), polygon(pixels).toList(), strict=True
        ):
            phase, rgb = (
                frame.moments[position].step.phase,
                ink if position <= frame.position else ahead,
            )
            if phase == "move":
                painter.setPen(pen(theme.card))
                painter.setBrush(color(theme.accent))
                painter.drawPolygon(polygon(_DIAMOND * max(radius, 3)).translated(spot))
            elif radius > 1.5 or position == frame.position:
                size = 4.3 if position == frame.position else radius
                draw_dot(
                    painter,
                    spot,
                    size,
                    rgb if phase == "update" else theme.card,
                    rgb,
                    min(1.5, size / 2),
                )

    def _go(self, event: QMouseEvent) -> None:
        if self.frame is not None:
            position = round(self.view.to_data(self.spot(event))[0])
            position = min(
                max(position, 0), int(self._both[:, 0].max(initial=len(self.frame.moments) - 1))
            )
            if position != self.frame.reached:
                self.position_requested.emit(position)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._scrubbing = True
        self._go(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._scrubbing:
            self._go(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._scrubbing = False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        view, (first, last) = self.view, self._whole()
        around = min(view.to_data(self.spot(event))[0], self.marks[:, 0].max(initial=0) + 0.5)
        shrink = max(math.pow(0.998, event.angleDelta().y()), 2.5 / (view.right - view.left))
        left, right = (around + (edge - around) * shrink for edge in (view.left, view.right))
        self._window = (
            None if left <= first and right >= last else (max(left, first), min(right, last))
        )
        self._fit()
