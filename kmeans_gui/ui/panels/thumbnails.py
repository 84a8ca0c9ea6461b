"""Small pictures of points."""

import math

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from kmeans_gui.arrays import Floats
from kmeans_gui.render.palette import Colors, Theme
from kmeans_gui.render.raster import Raster
from kmeans_gui.render.viewport import Viewport
from kmeans_gui.ui.draw.points import draw_layers

_RATIO = 2


def thumbnail_view(xy: Floats, width: int, height: int, *, stretch: bool = False) -> Viewport:
    low, high = (xy.min(axis=0), xy.max(axis=0)) if len(xy) else (np.zeros(2), np.ones(2))
    room = np.maximum(np.where(high > low, high - low, 1) * 0.05, np.abs(high) * 1e-12)
    view = Viewport(
        low[0] - room[0], high[0] + room[0], low[1] - room[1], high[1] + room[1], width, height
    )
    return view if stretch else view.with_equal_scales()


def thumbnail(xy: Floats, colors: Colors, view: Viewport, theme: Theme) -> QIcon:
    width, height = int(view.width) * _RATIO, int(view.height) * _RATIO
    scale = math.sqrt(width * height) / 330
    large = view._replace(width=width, height=height)
    pixmap = QPixmap(width, height)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        draw_layers(painter, large, Raster(xy, None, large, scale, theme).picture(colors))
    pixmap.setDevicePixelRatio(_RATIO)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon
