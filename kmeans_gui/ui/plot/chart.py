"""A pair of axes with a drawing on them: the base of the plot and of every small chart."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import PySide6  # noqa: F401  (first, or pyqtgraph would pick PyQt6 where that is installed)

# isort: split
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsWidget, QSizePolicy

from kmeans_gui.demo.numbers import number
from kmeans_gui.render.palette import LIGHT, Theme
from kmeans_gui.render.viewport import Viewport
from kmeans_gui.ui.style import color, font, pen

Ticks = Sequence[tuple[float, str]]
_TICK_PIXELS = 12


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
        return [(value, f"{value:z,.{max(-power, 0)}f}") for value in values]
    if power >= 5 and top < 10:
        return [(value, f"{value / 1e6:z,g}M" if value else "0") for value in values]
    return [(value, number(value, max(top - power + 1, 1))) for value in values]


class _Drawing(QGraphicsWidget):
    def __init__(self, draw: Callable[[QPainter], None]) -> None:
        super().__init__()
        self._draw = draw
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.save()
        try:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw(painter)
        finally:
            painter.restore()


class Chart(pg.GraphicsView):
    """Subclasses draw in pixels from the top left of the area between the axes."""

    margins = (0, 8, 8, 0)  # left, top, right and bottom, around the axes

    def __init__(self) -> None:
        self._ready = False
        super().__init__()
        self.theme: Theme = LIGHT
        self.magnification = 1.0
        self.titles = ("", "")
        self.box = pg.ViewBox(enableMenu=False, enableMouse=False, defaultPadding=0)
        self.box.disableAutoRange()
        self._drawing = _Drawing(self._draw_all)
        for item in (self.box, self._drawing):
            self.scene().addItem(item)
        self._ticks: list[Ticks] = [[], []]
        self._left = 0
        self.autoPixelRange = False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(60)
        self.setAcceptDrops(False)  # so that a dropped file reaches the window
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self.box.sigRangeChanged.connect(lambda: self.arrange())
        self._ready, self._arranging = True, False

    def draw(self, painter: QPainter, view: Viewport) -> None:
        raise NotImplementedError

    def ticks(self, view: Viewport) -> list[Ticks]:
        """Of the horizontal axis, then of the vertical one."""
        across = round_ticks(view.left, view.right, view.width / 85)
        if max((len(text) for _, text in across), default=0) > 8:
            across = round_ticks(view.left, view.right, view.width / 190)
        return [across, round_ticks(view.bottom, view.top, view.height / 75)]

    @property
    def view(self) -> Viewport:
        (left, right), (bottom, top) = self.box.viewRange()
        return Viewport(left, right, bottom, top, self.box.width() or 1, self.box.height() or 1)

    def set_range(self, x: Sequence[float], y: Sequence[float]) -> None:
        self.box.setRange(xRange=tuple(x), yRange=tuple(y), padding=0)
        self.arrange()

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.setBackground(color(theme.card))
        self.redraw()

    def magnify(self, magnification: float) -> None:
        """Draws everything larger: type, lines and markers alike."""
        self.magnification = magnification
        self.resizeEvent(None)

    def redraw(self) -> None:
        self.viewport().update()

    def arrange(self) -> None:
        """Fits the axes to their labels, which depend on the range."""
        if self._arranging:
            return
        self._arranging = True
        left, top, right, bottom = self.margins
        bottom += 22 + 17 * bool(self.titles[0])
        width, height = self.range.width(), self.range.height()
        metrics = QFontMetricsF(font(_TICK_PIXELS))
        for _ in range(2):
            size = max(int(width - self._left - right), 1), max(int(height - top - bottom), 1)
            area = QRectF(self._left, top, *size)
            self.box.setGeometry(area)
            ticks = self.ticks(self.view)
            widest = max((metrics.horizontalAdvance(text) for _, text in ticks[1]), default=0)
            # Room to spare keeps the plot still while labels come and go.
            needed = (
                left + 18 * bool(self.titles[1]) + max(math.ceil(widest) + 12, 32 * bool(widest), 8)
            )
            if needed <= self._left < needed + 14:
                break
            self._left = needed
        self._drawing.setGeometry(area)
        self._ticks, self._arranging = ticks, False
        self.redraw()

    def draw_grid(self, painter: QPainter, view: Viewport) -> None:
        painter.setPen(color(self.theme.grid))
        for value, _ in self._ticks[1]:
            y = round((view.top - value) * view.pixels_per_unit[1]) + 0.5
            painter.drawLine(QPointF(0, y), QPointF(view.width, y))

    def draw_cursor(self, painter: QPainter, view: Viewport, at: float) -> None:
        x = round((at - view.left) * view.pixels_per_unit[0]) + 0.5
        painter.setPen(pen(self.theme.accent, 1.2, dashed=True))
        painter.drawLine(QPointF(x, 0), QPointF(x, view.height))

    def _draw_all(self, painter: QPainter) -> None:
        view = self.view
        painter.setFont(font(_TICK_PIXELS))
        painter.setPen(color(self.theme.muted))
        center, metrics = Qt.AlignmentFlag.AlignCenter, QFontMetricsF(painter.font())
        for value, text in self._ticks[0]:
            x = (value - view.left) * view.pixels_per_unit[0]
            half = metrics.horizontalAdvance(text) / 2
            if -self._left < x - half and x + half < view.width + self.margins[2]:
                painter.drawText(QPointF(x - half, view.height + 17), text)
        for value, text in self._ticks[1]:
            y = (view.top - value) * view.pixels_per_unit[1]
            painter.drawText(QPointF(-7 - metrics.horizontalAdvance(text), y + 4), text)
        across, up = (
            metrics.elidedText(title, Qt.TextElideMode.ElideMiddle, room)
            for title, room in zip(self.titles, (view.width, view.height), strict=True)
        )
        painter.drawText(QRectF(0, view.height + 21, view.width, 18), center, across)
        painter.save()
        painter.rotate(-90)
        painter.drawText(
            QRectF(-view.height, self.margins[0] + 2 - self._drawing.x(), view.height, 18),
            center,
            up,
        )
        painter.restore()
        self.draw(painter, view)

    def render_into(self, painter: QPainter, target: QRectF) -> None:
        self.scene().prepareForPaint()
        self.scene().render(painter, target, self.range, Qt.AspectRatioMode.IgnoreAspectRatio)

    def spot(self, event: QMouseEvent | QWheelEvent) -> tuple[float, float]:
        """Where the pointer is, in the pixels that `draw` uses."""
        place = event.position() / self.magnification - self._drawing.pos()
        return place.x(), place.y()

    def widget_spot(self, x: float, y: float) -> QPointF:
        """The inverse of `spot`."""
        return QPointF((QPointF(x, y) + self._drawing.pos()) * self.magnification)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        if self._ready and not self.closed:
            size = self.size().toSizeF() / self.magnification
            self.setRange(QRectF(QPointF(), size), padding=0, disableAutoPixel=False)
            self.arrange()

    # pyqtgraph's own mouse handling would pan and zoom the axes along with the drawing.
    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
