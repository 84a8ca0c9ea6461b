"""A pair of axes with a drawing on them: the base of the plot and of every small chart."""

from collections.abc import Callable, Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QGraphicsWidget, QSizePolicy

from kmeans_gui.graphics.axes import Axes, fit_axes
from kmeans_gui.graphics.charts.drawing import Drawing
from kmeans_gui.graphics.paint import color
from kmeans_gui.graphics.palette import LIGHT, Theme
from kmeans_gui.graphics.viewport import Viewport


class _Layer(QGraphicsWidget):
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

    def __init__(self) -> None:
        self._ready = False
        super().__init__()
        self.theme: Theme = LIGHT
        self.magnification = 1.0
        self.box = pg.ViewBox(enableMenu=False, enableMouse=False, defaultPadding=0)
        self.box.disableAutoRange()
        self._layer = _Layer(self._draw_all)
        for item in (self.box, self._layer):
            self.scene().addItem(item)
        self.axes = Axes()
        self._left = 0
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(60)
        self.setAcceptDrops(False)  # so that a dropped file reaches the window
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self.box.sigRangeChanged.connect(lambda: self.arrange())
        self._ready, self._arranging = True, False

    def draw(self, painter: QPainter, view: Viewport) -> None:
        raise NotImplementedError

    def axes_for(self, view: Viewport) -> Axes:
        raise NotImplementedError

    @property
    def view(self) -> Viewport:
        (left, right), (bottom, top) = self.box.viewRange()
        return Viewport(left, right, bottom, top, self.box.width() or 1, self.box.height() or 1)

    def set_range(self, x: Sequence[float], y: Sequence[float]) -> None:
        self._arranging = True  # once, afterwards, whether or not the range has changed
        self.box.setRange(xRange=tuple(x), yRange=tuple(y), padding=0)
        self._arranging = False
        self.arrange()

    def set_theme(self, theme: Theme, magnification: float = 1.0) -> None:
        """The magnification makes everything larger: type, lines and markers alike."""
        self.theme, self.magnification = theme, magnification
        self.setBackground(color(theme.card))
        self.resizeEvent(None)

    def redraw(self) -> None:
        self.viewport().update()

    def arrange(self) -> None:
        """Fits the axes to their labels, which depend on the range."""
        if self._arranging:
            return
        self._arranging = True

        def view_in(area: QRectF) -> Viewport:
            self.box.setGeometry(area)
            return self.view

        size = self.sceneRect().size().toTuple()
        area, _, self.axes, self._left = fit_axes(
            size, view_in, self.axes_for, self.axes, self._left
        )
        self._layer.setGeometry(area)
        self._arranging = False
        self.redraw()

    def _draw_all(self, painter: QPainter) -> None:
        self.axes.draw(painter, self.view, self.theme, self._layer.x())
        self.draw(painter, self.view)

    def spot(self, event: QMouseEvent | QWheelEvent) -> tuple[float, float]:
        """Where the pointer is, in the pixels that `draw` uses."""
        place = event.position() / self.magnification - self._layer.pos()
        return place.x(), place.y()

    def widget_spot(self, x: float, y: float) -> QPointF:
        """The inverse of `spot`."""
        return QPointF((QPointF(x, y) + self._layer.pos()) * self.magnification)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        if self._ready and not self.closed:
            size = self.size().toSizeF() / self.magnification
            # Not `setRange`, whose margin shrinks the drawing a little, and so blurs and slows it.
            self.setSceneRect(QRectF(QPointF(), size))
            self.setTransform(QTransform.fromScale(self.magnification, self.magnification))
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


class DrawingChart(Chart):
    """Shows any of the small charts, and tells where in its data the pointer is."""

    pressed, moved = Signal(float, float), Signal(float, float, bool)  # and whether it is held
    released, left = Signal(), Signal()

    def __init__(self, cursor: Qt.CursorShape = Qt.CursorShape.ArrowCursor) -> None:
        super().__init__()
        self.drawing: Drawing | None = None
        self.viewport().setCursor(cursor)

    def show_drawing(self, drawing: Drawing | None) -> None:
        self.drawing = drawing
        self.set_range(*(drawing.limits if drawing else ((0, 1), (0, 1))))

    def axes_for(self, view: Viewport) -> Axes:
        return self.drawing.axes(view) if self.drawing else Axes()

    def draw(self, painter: QPainter, view: Viewport) -> None:
        if self.drawing:
            self.drawing.draw(painter, view, self.theme)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pressed.emit(*self.view.to_data(self.spot(event)))
        self.mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.moved.emit(*self.view.to_data(self.spot(event)), bool(event.buttons()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.released.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self.left.emit()
