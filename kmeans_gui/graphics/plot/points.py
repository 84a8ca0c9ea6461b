"""The points of the plot, as images or as vector markers of the same look."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from kmeans_gui.arrays import Ints
from kmeans_gui.data.strokes import within_box
from kmeans_gui.graphics.colors import is_photo, point_colors
from kmeans_gui.graphics.marks import NO_PEN, draw_marker, is_raster, polygon
from kmeans_gui.graphics.paint import color, pen
from kmeans_gui.graphics.palette import Colors, Theme
from kmeans_gui.graphics.plot.space import hazed
from kmeans_gui.graphics.raster.marker_style import point_style, ring_style
from kmeans_gui.graphics.raster.markers import shapes_of
from kmeans_gui.graphics.raster.raster import Layer, Raster
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.model.frame import Frame

MOST_VECTOR_POINTS = 20_000


class RenderRequest(NamedTuple):
    frame: Frame
    theme: Theme
    focus: int | None
    view: Viewport
    ratio: float  # pixels of the picture for each of the view's

    @property
    def groups(self) -> Ints | None:
        return self.frame.prepared.dataset.groups if self.frame.settings.view.true_groups else None

    @property
    def colors(self) -> Colors:
        frame, colors = self.frame, point_colors(self.frame, self.theme, self.focus)
        deep = frame.projection.space and not is_photo(frame)  # a pixel's color is its data
        return hazed(colors, frame.projection, self.theme.card) if deep else colors

    @property
    def marker_scale(self) -> float:
        """Larger plots and very few points get larger markers."""
        area = self.view.width * self.view.height / (640 * 520)
        few = 1.25 if self.frame.prepared.n <= 40 else 1.0
        return round(float(np.clip(area**0.2, 0.55, 1.3)) * few, 2)


class PointImages:
    """Keeps its raster for as long as only the colors change."""

    def __init__(self) -> None:
        self._raster: tuple[tuple[object, ...], Raster] | None = None

    def layers(self, wanted: RenderRequest) -> list[Layer]:
        frame, theme, focus, view, ratio = wanted
        key = (frame.projection, wanted.groups is None, theme, view, ratio)
        if self._raster is None or self._raster[0] != key:
            self._raster = None
            physical = view._replace(width=view.width * ratio, height=view.height * ratio)
            scale = wanted.marker_scale * ratio
            self._raster = key, Raster(frame.projection.xy, wanted.groups, physical, scale, theme)
        ringed = None if focus is not None else frame.switched
        return self._raster[1].picture(wanted.colors, ringed)


def draw_layers(painter: QPainter, view: Viewport, layers: list[Layer]) -> None:
    """Layers that were made for another view are moved and scaled into place."""
    for pixels, covers in layers:
        corners = np.array([(covers.left, covers.top), (covers.right, covers.bottom)])
        (left, top), (right, bottom) = placed = view.to_pixels(corners).round(3)
        if np.abs(placed).max() < 1e5:
            image = QImage(pixels.data, pixels.shape[1], len(pixels), QImage.Format.Format_ARGB32)
            # A vector file may read the image after the array is gone.
            kept = image if is_raster(painter) else image.copy()
            painter.drawImage(QRectF(left, top, right - left, bottom - top), kept)


def draw_markers(painter: QPainter, wanted: RenderRequest) -> None:
    frame, theme, _, view, _ = wanted
    xy, colors = frame.projection.xy, wanted.colors
    shown = within_box(xy, np.array((view.left, view.bottom)), np.array((view.right, view.top)))
    ringed = shown[:0] if frame.switched is None else np.intersect1d(shown, frame.switched)
    plain = point_style(len(shown), wanted.marker_scale)
    rings = ring_style(len(ringed), plain, wanted.marker_scale)
    for points, style, rim in ((shown, plain, theme.card), (ringed, rings, theme.ink)):
        groups = np.zeros(len(points), np.intp) if wanted.groups is None else wanted.groups[points]
        spots, brushed = polygon(view.to_pixels(xy[points])).toList(), None
        painter.setPen(pen(rim, style.rim) if style.rim else NO_PEN)
        for spot, rgb, shape in zip(spots, colors[points].tolist(), shapes_of(groups), strict=True):
            if rgb != brushed:
                painter.setBrush(color(brushed := rgb, style.opacity))
            draw_marker(painter, spot, style.radius - style.rim / 2, shape)
