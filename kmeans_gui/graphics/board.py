"""Named points on a grid, as on the board: for the plot, for Practice and for printed sheets."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from kmeans_gui.arrays import Floats, Ints
from kmeans_gui.graphics.axes import Axes, Ticks, round_ticks
from kmeans_gui.graphics.labels import draw_labels
from kmeans_gui.graphics.marks import NO_BRUSH, draw_marker, draw_star, polygon
from kmeans_gui.graphics.paint import color, pen
from kmeans_gui.graphics.palette import Theme
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.model.exercises.working import point_name
from kmeans_gui.model.scenes import Limits


def grid_ticks(low: float, high: float, pixels: float) -> Ticks:
    """At each whole number, where there is room."""
    whole = 3 < high - low < pixels / 13
    return round_ticks(low, high, high - low if whole else pixels / 45)


def grid_axes(view: Viewport, *, flat: bool = False) -> Axes:
    up = () if flat else grid_ticks(view.bottom, view.top, view.height)
    return Axes(grid_ticks(view.left, view.right, view.width), up)


def draw_grid(painter: QPainter, view: Viewport, axes: Axes, rgb: int) -> None:
    across = view.to_pixels(np.reshape([(x, 0) for x, _ in axes.across], (-1, 2)))[:, 0]
    up = view.to_pixels(np.reshape([(0, y) for y, _ in axes.up], (-1, 2)))[:, 1]
    painter.setPen(pen(rgb, opacity=0.3))
    painter.drawLines([QLineF(x, 0, x, view.height) for x in across.tolist()])
    painter.drawLines([QLineF(0, y, view.width, y) for y in up.tolist()])


def draw_names(
    painter: QPainter, pixels: Floats, taken: Floats, theme: Theme, size: int = 13
) -> None:
    """`taken` are the places of the centroids and of their numbers."""
    names, pixels = list(map(point_name, range(len(pixels)))), pixels.clip(-1e6, 1e6)
    draw_labels(painter, pixels, names, np.vstack((pixels, taken)), size, -1.05 * size, theme)


@dataclass
class Board:
    points: Floats  # N x 1 or N x 2
    centroids: Floats
    labels: Ints  # -1 where there is none
    empty: bool = False  # only the grid that the points would need
    small: bool = False
    ringed: Sequence[int] = ()

    @property
    def flat(self) -> bool:
        return bool(self.points.shape[1] == 1)

    def xy(self, values: Floats, height: float = 0) -> Floats:
        return np.pad(values, ((0, 0), (0, int(self.flat))), constant_values=height)

    @property
    def limits(self) -> Limits:
        xy = self.xy(np.vstack((self.points, self.centroids)))
        room = (np.ptp(xy, axis=0).max() or 1) * 0.12
        (left, bottom), (right, top) = xy.min(axis=0) - room, xy.max(axis=0) + room
        return (left, right), (bottom, top)

    def axes(self, view: Viewport) -> Axes:
        return grid_axes(view, flat=self.flat)

    def draw(self, painter: QPainter, view: Viewport, theme: Theme) -> None:
        draw_grid(painter, view, self.axes(view), theme.muted)
        pixels, size = view.to_pixels(self.xy(self.points)), 0.65 if self.small else 1
        if self.flat:
            painter.setPen(pen(theme.muted))
            painter.drawLine(QLineF(0, pixels[0, 1], view.width, pixels[0, 1]))
        if self.empty:
            return
        stars = view.to_pixels(self.xy(self.centroids)) - (0, 26 * size * self.flat)
        for cluster, spot in enumerate(polygon(stars).toList()):
            draw_star(painter, spot, 17 * size, theme.cluster(cluster), theme)
        numbers, taken = [str(i + 1) for i in range(len(stars))], np.vstack((pixels, stars))
        taken = draw_labels(
            painter, stars, numbers, taken, max(int(14 * size), 11), 16 * size, theme
        )
        # A shape for each cluster too, for print in gray.
        for spot, label in zip(polygon(pixels).toList(), self.labels.tolist(), strict=True):
            painter.setPen(pen(theme.ink))
            painter.setBrush(color(theme.card if label < 0 else theme.cluster(label)))
            draw_marker(painter, spot, 6.5 * size, max(label, 0) % 5)
        painter.setPen(pen(theme.danger, 2.5))
        painter.setBrush(NO_BRUSH)
        for spot in polygon(pixels[list(self.ringed)]).toList():
            painter.drawEllipse(spot, 13, 13)
        draw_names(painter, pixels, taken, theme, int(13 * size))
