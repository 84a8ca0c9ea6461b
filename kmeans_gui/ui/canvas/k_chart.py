"""A measure against K as a control: click a K to see it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from kmeans_gui.graphics.axes import Axes
from kmeans_gui.graphics.charts.by_k import ByK
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.ui.canvas.chart import Chart


class KChart(Chart):
    k_requested = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.measure = ByK()
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def show_measure(self, measure: ByK) -> None:
        self.measure = measure
        self.set_range(*measure.limits)

    def axes_for(self, view: Viewport) -> Axes:
        return self.measure.axes(view)

    def draw(self, painter: QPainter, view: Viewport) -> None:
        self.measure.draw(painter, view, self.theme)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.k_requested.emit(round(self.view.to_data(self.spot(event))[0]))
