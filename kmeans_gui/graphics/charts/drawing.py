"""What every small chart is, for the window and the exports alike."""

from typing import Protocol

from PySide6.QtGui import QPainter

from kmeans_gui.graphics.axes import Axes
from kmeans_gui.graphics.palette import Theme
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.model.scenes import Limits


class Drawing(Protocol):
    @property
    def limits(self) -> Limits: ...

    def axes(self, view: Viewport) -> Axes: ...

    def draw(self, painter: QPainter, view: Viewport, theme: Theme) -> None: ...
