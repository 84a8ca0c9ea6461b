"""The points of the plot: their colors, and the picture of them, made on a worker when large."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtGui import QImage, QPainter

from kmeans_gui.arrays import Ints
from kmeans_gui.demo.frame import Frame
from kmeans_gui.render.palette import Theme
from kmeans_gui.render.raster import Layer, Raster
from kmeans_gui.render.viewport import Viewport
from kmeans_gui.ui.plot.colors import point_colors
from kmeans_gui.ui.worker import Worker

_INSTANT_POINTS = 12_000


class Wanted(NamedTuple):
    frame: Frame
    theme: Theme
    focus: int | None
    view: Viewport
    ratio: float  # pixels of the picture for each of the view's

    @property
    def groups(self) -> Ints | None:
        return self.frame.space.dataset.groups if self.frame.settings.view.true_groups else None

    @property
    def marker_scale(self) -> float:
        """Larger plots and very few points get larger markers."""
        area = self.view.width * self.view.height / (640 * 520)
        few = 1.25 if self.frame.space.n <= 40 else 1.0
        return round(float(np.clip(area**0.2, 0.55, 1.3)) * few, 2)


class PointsLayer(QObject):
    ready = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self._wanted: Wanted | None = None
        self._raster: tuple[tuple[object, ...], Raster] | None = None
        self._picture: list[Layer] = []

    def want(self, wanted: Wanted, *, now: bool = False) -> None:
        if wanted == self._wanted:
            return
        before, self._wanted = self._wanted, wanted
        if now:
            self.worker.stop()
        if (now or wanted.frame.space.n <= _INSTANT_POINTS) and not self.worker.busy:
            self._picture = next(self._pictures(wanted))
            return
        other_axes = (
            before is None or before.frame.projection.titles != wanted.frame.projection.titles
        )
        if other_axes:
            self._picture = []
        self.worker.submit(self._pictures(wanted), self._show, interrupt=other_axes)

    def _show(self, picture: list[Layer]) -> None:
        self._picture = picture
        self.ready.emit()

    def _pictures(self, wanted: Wanted) -> Iterator[list[Layer]]:
        frame, theme, focus, view, ratio = wanted
        key = (frame.projection, wanted.groups is None, theme, view, ratio)
        if self._raster is None or self._raster[0] != key:
            self._raster = None
            physical = view._replace(width=view.width * ratio, height=view.height * ratio)
            scale = wanted.marker_scale * ratio
            self._raster = key, Raster(frame.projection.xy, wanted.groups, physical, scale, theme)
        ringed = None if focus is not None else frame.switched
        yield self._raster[1].picture(point_colors(frame, theme, focus), ringed)

    def draw(self, painter: QPainter, view: Viewport) -> None:
        """Until a new picture is ready, the old one is moved and scaled into place."""
        draw_layers(painter, view, self._picture)


def draw_layers(painter: QPainter, view: Viewport, layers: list[Layer]) -> None:
    for pixels, covers in layers:
        corners = view.to_pixels(
            np.array([(covers.left, covers.top), (covers.right, covers.bottom)])
        )
        (left, top), (right, bottom) = corners.round(3)
        if np.abs(corners).max() < 1e5:
            image = QImage(pixels.data, pixels.shape[1], len(pixels), QImage.Format.Format_ARGB32)
            painter.drawImage(QRectF(left, top, right - left, bottom - top), image)
