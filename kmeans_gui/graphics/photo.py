"""An image beside its K-color version, over the palette."""

import numpy as np
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from kmeans_gui.arrays import Bytes
from kmeans_gui.data.photo import Photo
from kmeans_gui.graphics.colors import cluster_colors
from kmeans_gui.graphics.paint import color, font, pen
from kmeans_gui.graphics.palette import Theme, channels
from kmeans_gui.i18n import tr, trn
from kmeans_gui.model.frame import Frame

_TITLE, _PALETTE, _GAP = 22, 22, 8


def _image(pixels: Bytes) -> QImage:
    return QImage(pixels.data, pixels.shape[1], len(pixels), QImage.Format.Format_RGBA8888).copy()


def draw_photo(painter: QPainter, area: QRectF, frame: Frame, theme: Theme) -> None:
    photo, colors = frame.settings.data.source, cluster_colors(frame, theme)
    if not isinstance(photo, Photo):
        return
    recolored = None
    if frame.labels is not None:
        recolored = photo.reduced.copy()
        rgb = (
            channels(np.append(colors, np.uint32(theme.unassigned)))
            .astype(np.uint8)
            .take(frame.labels, axis=0)
        )
        recolored.reshape(-1, 4)[frame.prepared.dataset.rows, :3] = rgb
    room = QSizeF((area.width() - 3 * _GAP) / 2, area.height() - _TITLE - _PALETTE - _GAP)
    size = QSizeF(*photo.full_size).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
    middle, center = area.center().x(), Qt.AlignmentFlag.AlignCenter
    top = area.top() + _TITLE + (room.height() - size.height()) / 2
    painter.setRenderHint(
        QPainter.RenderHint.SmoothPixmapTransform, size.width() < 2 * photo.reduced.shape[1]
    )
    painter.setFont(font(12))
    halves = (
        (tr("Original"), photo.smooth, -size.width() - _GAP / 2),
        (trn("In {n} color", "In {n} colors", len(colors)), recolored, _GAP / 2),
    )
    for title, pixels, offset in halves:
        place = QRectF(middle + offset, top, size.width(), size.height())
        painter.setPen(color(theme.muted))
        painter.drawText(place.adjusted(-30, -_TITLE, 30, -size.height()), center, title)
        painter.fillRect(place, color(theme.grid))
        if pixels is None:
            painter.drawText(
                place,
                center | Qt.TextFlag.TextWordWrap,
                tr("Appears when the pixels are assigned."),
            )
        else:
            painter.drawImage(place, _image(pixels))
    # Each color is as wide as its share of the pixels.
    sizes = frame.step.assignment.sizes if frame.step.assignment else np.ones(len(colors))
    span = max(2 * size.width() + _GAP, area.width() / 2)
    edges = middle - span / 2 + span * np.concatenate(([0], sizes.cumsum())) / max(sizes.sum(), 1)
    for cluster, rgb_value in enumerate(colors.tolist()):
        swatch = QRectF(
            edges[cluster],
            top + size.height() + _GAP - 2,
            edges[cluster + 1] - edges[cluster],
            _PALETTE - 2,
        )
        painter.setPen(pen(theme.line))
        painter.setBrush(color(rgb_value))
        painter.drawRect(swatch)
        painter.setPen(color(0 if color(rgb_value).lightness() > 125 else 0xFFFFFF))
        painter.drawText(swatch, center, str(cluster + 1) * (swatch.width() > 16))
