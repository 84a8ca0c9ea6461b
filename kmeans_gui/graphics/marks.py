"""The strokes that the plot and the charts are drawn with."""

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QIcon, QImage, QPaintEngine, QPainter, QPixmap, QPolygonF

from kmeans_gui.arrays import Floats
from kmeans_gui.graphics.paint import color, font, pen
from kmeans_gui.graphics.palette import Theme
from kmeans_gui.graphics.raster.markers import outline

NO_PEN = Qt.PenStyle.NoPen
NO_BRUSH = Qt.BrushStyle.NoBrush
_FAR = 1e7  # pixels; Qt's rasterizer overflows on much more


def polygon(pixels: Floats) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in pixels.clip(-_FAR, _FAR).tolist()])


def is_raster(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


def draw_path(painter: QPainter, pixels: Floats) -> None:
    """Separate lines are several times as fast as a stroked polyline."""
    corners = polygon(pixels).toList()
    painter.drawLines([QLineF(*ends) for ends in pairwise(corners)])


def _stamp(
    painter: QPainter, at: QPointF, reach: float, draw: Callable[..., None], *looks: object
) -> None:
    """On screen, a mark is drawn once and then copied. In a vector file it stays a path."""
    if is_raster(painter):
        ratio = painter.deviceTransform().m11()
        sprite = _sprite(math.ceil(reach * ratio), ratio, draw, *looks)
        half = sprite.width() / ratio / 2
        painter.drawImage(at - QPointF(half, half), sprite)
    else:
        painter.translate(at)
        draw(painter, *looks)
        painter.translate(-at)


@lru_cache(maxsize=1024)
def _sprite(reach: int, ratio: float, draw: Callable[..., None], *looks: object) -> QImage:
    image = QImage(2 * reach, 2 * reach, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(reach, reach)
        painter.scale(ratio, ratio)
        draw(painter, *looks)
    image.setDevicePixelRatio(ratio)
    return image


@lru_cache(maxsize=64)
def _star_outline(radius: float) -> QPolygonF:
    angles, reaches = np.arange(10) * math.pi / 5, np.tile((radius, 0.45 * radius), 5)
    return polygon(np.column_stack((np.sin(angles), -np.cos(angles))) * reaches[:, None])


def _star(painter: QPainter, radius: float, rgb: int, theme: Theme, hollow: bool) -> None:
    if radius > 11:
        painter.setPen(NO_PEN)
        painter.setBrush(color(theme.card))
        painter.drawPolygon(_star_outline(radius + 5))
    painter.setPen(pen(rgb if hollow else theme.ink, 2 if hollow else 1.6 if radius > 11 else 1))
    painter.setBrush(color(theme.card if hollow else rgb))
    painter.drawPolygon(_star_outline(radius))


def draw_star(
    painter: QPainter, at: QPointF, radius: float, rgb: int, theme: Theme, *, hollow: bool = False
) -> None:
    _stamp(painter, at, radius + 6, _star, radius, rgb, theme, bool(hollow))


@lru_cache(maxsize=256)  # an image has ever new colors
def star_icon(rgb: int, theme: Theme, hollow: bool = False, as_dot: bool = False) -> QIcon:
    if as_dot:  # for a cluster that has no centroid
        return as_icon(_sprite(20, 2.0, _dot, 5, rgb, rgb, 1))
    return as_icon(_sprite(20, 2.0, _star, 9, rgb, theme, hollow))


def as_icon(image: QImage) -> QIcon:
    """One that keeps its colors when it is selected."""
    made = QIcon(pixmap := QPixmap.fromImage(image))
    made.addPixmap(pixmap, QIcon.Mode.Selected)
    return made


def _tag(painter: QPainter, text: str, pixels: int, theme: Theme) -> None:
    painter.setFont(font(pixels, bold=True))
    width, height = QFontMetricsF(painter.font()).horizontalAdvance(text), 0.73 * pixels
    painter.setPen(NO_PEN)
    painter.setBrush(color(theme.card, 0.8))
    painter.drawRoundedRect(QRectF(-3, -height - 2.5, width + 6, height + 5), 5, 5)
    painter.setPen(color(theme.ink))
    painter.drawText(QPointF(), text)


def draw_tag(painter: QPainter, at: QPointF, text: str, pixels: int, theme: Theme) -> None:
    """A number that stays readable over points. `at` is the left end of its baseline."""
    if pixels > 10:
        _stamp(painter, at, 0.7 * pixels * len(text) + 5, _tag, text, pixels, theme)
    else:  # hundreds of plates would hide the points, and take long to make
        painter.setFont(font(pixels, bold=True))
        painter.setPen(color(theme.ink))
        painter.drawText(at, text)


def draw_pill(
    painter: QPainter,
    middle: QPointF,
    text: str,
    theme: Theme,
    within: QRectF,
    *,
    strong: bool = False,
) -> None:
    """Text on a rounded plate, wrapped and shifted to stay `within`."""
    painter.setFont(font(12, bold=strong))
    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
    room = within.adjusted(14, 0, -14, 0)
    plate = QFontMetricsF(painter.font()).boundingRect(room, flags, text).adjusted(-8, -3, 8, 3)
    plate.moveCenter(middle)
    inside = within.adjusted(5, 5, -5, -5)
    plate.moveLeft(max(min(plate.left(), inside.right() - plate.width()), inside.left()))
    plate.moveTop(max(min(plate.top(), inside.bottom() - plate.height()), inside.top()))
    painter.setPen(NO_PEN if strong else pen(theme.line))
    painter.setBrush(color(theme.ink) if strong else color(theme.card, 0.94))
    painter.drawRoundedRect(plate, 7, 7)
    painter.setPen(color(theme.card if strong else theme.ink))
    painter.drawText(plate.adjusted(6, 0, -6, 0), flags, text)


def _dot(painter: QPainter, radius: float, fill: int, edge: int, width: float) -> None:
    painter.setPen(pen(edge, width))
    painter.setBrush(color(fill))
    painter.drawEllipse(QPointF(), radius, radius)


def draw_dot(
    painter: QPainter, at: QPointF, radius: float, fill: int, edge: int, width: float = 1.5
) -> None:
    _stamp(painter, at, radius + width + 1, _dot, round(radius, 1), fill, edge, round(width, 1))


def draw_marker(painter: QPainter, at: QPointF, radius: float, shape: int) -> None:
    """A point's shape as a path, in the painter's pen and brush."""
    corners = outline(shape)
    if corners is None:
        painter.drawEllipse(at, radius, radius)
    else:
        painter.drawPolygon(polygon(corners * radius).translated(at))
