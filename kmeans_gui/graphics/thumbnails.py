"""Small pictures of points."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from kmeans_gui.arrays import Floats
from kmeans_gui.graphics.paint import pen
from kmeans_gui.graphics.palette import Colors, Theme
from kmeans_gui.graphics.plot.points import draw_layers
from kmeans_gui.graphics.raster.raster import Raster
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.studies.restarts import Outcome, RestartStudy

_RATIO = 2


def thumbnail_view(xy: Floats, width: int, height: int, *, stretch: bool = False) -> Viewport:
    low, high = (xy.min(axis=0), xy.max(axis=0)) if len(xy) else (np.zeros(2), np.ones(2))
    room = np.maximum(np.where(high > low, high - low, 1) * 0.09, np.abs(high) * 1e-12)
    view = Viewport(
        low[0] - room[0], high[0] + room[0], low[1] - room[1], high[1] + room[1], width, height
    )
    return view if stretch else view.with_equal_scales()


def thumbnail(xy: Floats, colors: Colors, view: Viewport, theme: Theme) -> QImage:
    width, height = int(view.width) * _RATIO, int(view.height) * _RATIO
    scale = math.sqrt(width * height) / 330
    large = view._replace(width=width, height=height)
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        draw_layers(painter, large, Raster(xy, None, large, scale, theme).picture(colors))
    image.setDevicePixelRatio(_RATIO)
    return image


def outcome_thumbnail(
    study: RestartStudy, outcome: Outcome, frame: Frame, size: tuple[int, int], theme: Theme
) -> QImage:
    xy = frame.projection.xy[study.shown]
    colors = np.array([theme.cluster(cluster) for cluster in range(frame.k)], np.uint32)
    view = thumbnail_view(xy, *size, stretch=frame.stretched)
    return framed(thumbnail(xy, colors[outcome.labels], view, theme), theme)


def framed(image: QImage, theme: Theme) -> QImage:
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen(theme.unassigned, opacity=0.6))
        painter.drawRoundedRect(
            QRectF(QPointF(), image.deviceIndependentSize()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5
        )
    return image
