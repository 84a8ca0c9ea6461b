"""The cost curve: one mark for each half-step."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from kmeans_gui.arrays import Floats
from kmeans_gui.graphics.axes import Axes, draw_cursor, round_ticks
from kmeans_gui.graphics.marks import draw_dot, draw_path, polygon
from kmeans_gui.graphics.paint import color, font, pen
from kmeans_gui.graphics.palette import Theme, mix
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.i18n import tr
from kmeans_gui.model.frame import Frame

Span = tuple[float, float]
_LEAST_SPAN = 8  # half-steps, so that a young curve has room to grow
_RADIUS = 4.3
_DIAMOND = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)]) * 1.5


def _marks(frame: Frame | None) -> Floats:
    """M x 2: the position and the cost of each step that has one."""
    costs = [(index, m.step.cost) for index, m in enumerate(frame.entries if frame else ())]
    return np.reshape([pair for pair in costs if pair[1] is not None], (-1, 2))


def _comparable(frame: Frame) -> Frame | None:
    """The pinned run, if its objective is the same. Others are never put on one scale."""
    pinned = frame.pinned
    return pinned if pinned and pinned.settings.run.shares_objective(frame.settings.run) else None


def legend(frame: Frame) -> str:
    extra = (
        tr("┅ pinned") if _comparable(frame) else tr("◆ move") if frame.settings.run.moves else ""
    )
    return f"{frame.method.words.legend}    {extra}".strip()


class Curve:
    def __init__(self, frame: Frame, *, ahead: bool = True) -> None:
        """Without `ahead`, later steps set the axes but are not drawn."""
        self.frame, self._ahead = frame, ahead
        self.zoomed: Span | None = None
        self.marks, self._pinned = _marks(frame), _marks(_comparable(frame))
        self._axes: tuple[Viewport | None, Axes] = None, Axes()
        self._both = np.vstack((self.marks, self._pinned))
        self.last = max(len(run.entries) for run in (frame, _comparable(frame) or frame)) - 1

    @property
    def whole(self) -> Span:
        first = self.frame.settings.run.start_position
        last = max(self.last, first + _LEAST_SPAN)
        margin = (last - first) / 40
        return first - margin, last + 2 * margin

    @property
    def limits(self) -> tuple[Span, Span]:
        """Zoomed to a span of positions, the costs there fill the height."""
        left, right = self.zoomed or self.whole
        costs = self._both[(self._both[:, 0] >= left) & (self._both[:, 0] <= right), 1]
        low, high = (costs.min(), costs.max()) if len(costs) else (0.0, 1.0)
        # A free energy has no natural zero.
        low = low if self.zoomed or self.frame.method.is_soft else min(low, 0)
        if high == low:  # a single cost gives no scale
            high += abs(high) / 20 or 1
            low -= abs(low) / 20
        room = max(high - low, abs(high) * 1e-11)
        return (left, right), (low - 0.05 * room, high + 0.08 * room)

    def axes(self, view: Viewport) -> Axes:
        if self._axes[0] != view:
            self._axes = view, self._ticks(view)
        return self._axes[1]

    def _ticks(self, view: Viewport) -> Axes:
        if not len(self._both):
            return Axes()
        firsts: dict[int, float] = {}
        for position in self.marks[:, 0].tolist():
            step = self.frame.entries[int(position)].step
            if view.left <= position <= view.right and step.phase != "update":
                firsts.setdefault(step.iteration, position)
        spacing = round_ticks(
            0, (view.right - view.left) / (1 + self.frame.method.has_start), view.width / 45
        )
        every = max(int(spacing[1][0]), 1) if len(spacing) > 1 else 1
        across = [(x, str(number)) for number, x in firsts.items() if number % every == 0]
        return Axes(across, round_ticks(view.bottom, view.top, max(view.height / 48, 2.5)))

    def draw(self, painter: QPainter, view: Viewport, theme: Theme) -> None:
        frame, area = self.frame, QRectF(0, 0, view.width, view.height)
        if not len(self._both):
            painter.setFont(font(12))
            painter.setPen(color(theme.muted))
            text = tr("The curve starts when\nthe points are assigned.")
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)
            return
        self.axes(view).draw_grid(painter, view, theme)
        painter.setClipRect(area.adjusted(-4, -6, 6, 4))
        draw_cursor(painter, view, theme, min(frame.reached, self.last))
        for run, marks in ((frame.pinned, self._pinned), (frame, self.marks)):
            if run:
                shown = marks if self._ahead else marks[marks[:, 0] <= run.position]
                _draw_run(painter, view, theme, run, shown, pinned=run is not frame)


def _draw_run(
    painter: QPainter, view: Viewport, theme: Theme, frame: Frame, marks: Floats, *, pinned: bool
) -> None:
    ink, pixels = theme.unassigned if pinned else theme.ink, view.to_pixels(marks)
    ahead = int(mix(ink, theme.card, 0.62))
    radius = min(_RADIUS, view.pixels_per_unit[0] * 0.42)
    past = int(np.count_nonzero(marks[:, 0] <= frame.position))
    for part, rgb in ((pixels[max(past - 1, 0) :], ahead), (pixels[:past], ink)):
        painter.setPen(pen(rgb, 2 if radius > 1.5 else 1.5, dashed=pinned))
        draw_path(painter, part)
    positions = marks[:, 0].astype(int).tolist()
    for position, spot in zip(positions, polygon(pixels).toList(), strict=True):
        phase = frame.entries[position].step.phase
        rgb = ink if position <= frame.position else ahead
        size = _RADIUS if position == frame.position else radius
        if phase == "move":
            painter.setPen(pen(theme.card))
            painter.setBrush(color(theme.accent))
            painter.drawPolygon(polygon(_DIAMOND * max(radius, 3)).translated(spot))
        elif size > 1.5:
            fill = theme.card if phase == "assign" else rgb
            draw_dot(painter, spot, size, fill, rgb, min(1.5, size / 2))
