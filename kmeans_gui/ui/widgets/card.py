"""The rounded plate that each panel stands on."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from kmeans_gui.graphics.paint import color
from kmeans_gui.ui.widgets.style import theme_of

_RADIUS = 6
_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))


class Card(QWidget):
    """Drawn from rectangles and corners: a style sheet's rounded box costs a fifth of a frame."""

    def __init__(self, layout: QLayout | None = None) -> None:
        super().__init__()
        self.setContentsMargins(1, 1, 1, 1)
        if layout:
            self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, area = theme_of(self), self.rect()
        fill, edge = color(theme.card), color(theme.line)
        with QPainter(self) as painter:
            if area.adjusted(_RADIUS, 1, -_RADIUS, -1).contains(event.rect()):
                painter.fillRect(event.rect(), fill)
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(edge)
            painter.setBrush(fill)
            size = 2 * _RADIUS
            for right, bottom in _CORNERS:
                left, top = right * (area.width() - size - 1), bottom * (area.height() - size - 1)
                painter.drawEllipse(QRectF(left + 0.5, top + 0.5, size, size))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            for x in (0, area.width() - _RADIUS - 1):
                painter.fillRect(x, _RADIUS, _RADIUS + 1, area.height() - size, edge)
            for y in (0, area.height() - 1):
                painter.fillRect(_RADIUS, y, area.width() - size, 1, edge)
            for x in (1, area.width() - _RADIUS - 1):
                painter.fillRect(x, _RADIUS, _RADIUS, area.height() - size, fill)
            painter.fillRect(area.adjusted(_RADIUS, 1, -_RADIUS, -1), fill)
