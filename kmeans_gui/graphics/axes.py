"""Tick labels and axis titles. Pixels count from the top left of the area between the axes."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from kmeans_gui.graphics.marks import NO_PEN, draw_marker
from kmeans_gui.graphics.paint import color, font, pen
from kmeans_gui.graphics.palette import Theme
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.i18n import localized
from kmeans_gui.model.numbers import number

Ticks = Sequence[tuple[float, str]]
MARGIN = 8  # above and to the right
_TICK_PIXELS, _TITLE_PIXELS, _NOTE_PIXELS = 12, 18, 11
_LEGEND_PIXELS = 18
_WRAPPED = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap


def round_ticks(low: float, high: float, about: float) -> Ticks:
    """About so many ticks at multiples of 1, 2 or 5, each with as few digits as tell them apart."""
    rough = (high - low) / max(about, 1.5)
    if not rough > 1e-300:
        return []
    power = math.floor(math.log10(rough))
    step = next(m * 10.0**power for m in (1, 2, 5, 10) if m * 10.0**power >= rough * 0.75)
    values = [i * step for i in range(math.ceil(low / step), math.floor(high / step) + 1)]
    power = math.floor(math.log10(step) + 1e-9)
    top = math.floor(math.log10(max(abs(low), abs(high))))
    if -6 < power < 5 or (power >= 5 and top < 6):
        return [(value, localized(f"{value:z,.{max(-power, 0)}f}")) for value in values]
    if power >= 5 and top < 10:
        return [(value, localized(f"{value / 1e6:z,g}M") if value else "0") for value in values]
    return [(value, number(value, max(top - power + 1, 1))) for value in values]


class Axes(NamedTuple):
    across: Ticks = ()
    up: Ticks = ()
    titles: tuple[str, str] = ("", "")
    note: str = ""  # under the axes
    legend: Sequence[tuple[int, str]] = ()  # marker shapes and their names, under the note

    @property
    def left(self) -> int:
        """The room that the vertical axis needs."""
        metrics = QFontMetricsF(font(_TICK_PIXELS))
        widest = max((metrics.horizontalAdvance(text) for _, text in self.up), default=0)
        labels = max(math.ceil(widest) + 12, 32) if widest else MARGIN
        return labels + _TITLE_PIXELS * bool(self.titles[1])

    def inside(self, size: tuple[float, float], left: int) -> QRectF:
        """The area between the axes, in a chart of this size."""
        bottom = 22 + 17 * bool(self.titles[0]) + self._note_height(size[0] - MARGIN)
        bottom += _LEGEND_PIXELS * bool(self.legend)
        width, height = int(size[0] - left - MARGIN), int(size[1] - MARGIN - bottom)
        return QRectF(left, MARGIN, max(width, 1), max(height, 1))

    def _note_height(self, width: float) -> int:
        if not self.note:
            return 0
        room = QRectF(0, 0, width, 1000)
        return (
            int(QFontMetricsF(font(_NOTE_PIXELS)).boundingRect(room, _WRAPPED, self.note).height())
            + 4
        )

    def draw(self, painter: QPainter, view: Viewport, theme: Theme, left: float) -> None:
        painter.setFont(font(_TICK_PIXELS))
        painter.setPen(color(theme.muted))
        center, metrics = Qt.AlignmentFlag.AlignCenter, QFontMetricsF(painter.font())
        for value, text in self.across:
            x = (value - view.left) * view.pixels_per_unit[0]
            half = metrics.horizontalAdvance(text) / 2
            if -left < x - half and x + half < view.width + MARGIN:
                painter.drawText(QPointF(x - half, view.height + 17), text)
        for value, text in self.up:
            y = (view.top - value) * view.pixels_per_unit[1]
            painter.drawText(QPointF(-7 - metrics.horizontalAdvance(text), y + 4), text)
        if any(self.titles):
            across, up = (
                metrics.elidedText(title, Qt.TextElideMode.ElideMiddle, room)
                for title, room in zip(self.titles, (view.width, view.height), strict=True)
            )
            painter.drawText(QRectF(0, view.height + 21, view.width, _TITLE_PIXELS), center, across)
            painter.rotate(-90)
            painter.drawText(QRectF(-view.height, 2 - left, view.height, _TITLE_PIXELS), center, up)
            painter.rotate(90)
        if self.note:
            painter.setFont(font(_NOTE_PIXELS))
            top = view.height + 22 + 17 * bool(self.titles[0])
            painter.drawText(QRectF(-left, top, view.width + left, 100), _WRAPPED, self.note)
        if self.legend:
            top = (
                view.height + 22 + 17 * bool(self.titles[0]) + self._note_height(view.width + left)
            )
            self._draw_legend(painter, QRectF(-left, top, view.width + left, _LEGEND_PIXELS), theme)

    def _draw_legend(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        painter.setFont(font(_TICK_PIXELS))
        metrics, room = QFontMetricsF(painter.font()), area.width() / len(self.legend) - 26
        names = [
            metrics.elidedText(name, Qt.TextElideMode.ElideRight, room) for _, name in self.legend
        ]
        widths = [metrics.horizontalAdvance(name) + 26 for name in names]
        x, y = area.center().x() - sum(widths) / 2, area.center().y()
        for (shape, _), name, width in zip(self.legend, names, widths, strict=True):
            painter.setPen(NO_PEN)
            painter.setBrush(color(theme.muted))
            draw_marker(painter, QPointF(x + 10, y), 4, shape)
            painter.setPen(color(theme.ink))
            painter.drawText(QPointF(x + 19, y + 4), name)
            x += width

    def draw_grid(self, painter: QPainter, view: Viewport, theme: Theme) -> None:
        painter.setPen(color(theme.grid))
        for value, _ in self.up:
            y = round((view.top - value) * view.pixels_per_unit[1]) + 0.5
            painter.drawLine(QPointF(0, y), QPointF(view.width, y))


def fit_axes(
    size: tuple[float, float],
    view_in: Callable[[QRectF], Viewport],
    axes_of: Callable[[Viewport], Axes],
    axes: Axes,
    left: int = 0,
) -> tuple[QRectF, Viewport, Axes, int]:
    """The room for the labels and the labels depend on each other. `left` is the room so far."""
    for attempt in range(4):
        view = view_in(area := axes.inside(size, left))
        before, axes = axes, axes_of(view)
        # Room to spare keeps the plot still while labels come and go.
        if attempt == 3 or (0 <= left - axes.left < 14 and before[2:] == axes[2:]):
            break
        left = axes.left if attempt < 2 else max(left, axes.left)
    return area, view, axes, left


def draw_cursor(painter: QPainter, view: Viewport, theme: Theme, at: float) -> None:
    x = round((at - view.left) * view.pixels_per_unit[0]) + 0.5
    painter.setPen(pen(theme.accent, 1.2, dashed=True))
    painter.drawLine(QPointF(x, 0), QPointF(x, view.height))
