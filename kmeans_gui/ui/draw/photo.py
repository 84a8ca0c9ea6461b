"""An image beside its K-color version, over the palette."""

import numpy as np
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from kmeans_gui.arrays import Bytes
from kmeans_gui.data.photo import Photo
from kmeans_gui.demo.frame import Frame
from kmeans_gui.demo.numbers import count
from kmeans_gui.render.palette import Theme, channels
from kmeans_gui.ui.draw.colors import star_colors
from kmeans_gui.ui.style import color, font, pen

_TITLE, _PALETTE, _GAP = 22, 22, 8


def _image(pixels: Bytes) -> QImage:
    return QImage(pixels.data, pixels.shape[1], len(pixels), QImage.Format.Format_RGBA8888).copy()


def draw_photo(painter: QPainter, area: QRectF, frame: Frame, theme: Theme) -> None:
    photo, colors = frame.settings.data.source, star_colors(frame, theme)
    assert isinstance(photo, Photo)
    recolored = None
    if frame.labels is not None:
        recolored = photo.reduced.copy()
        rgb = channels(colors).astype(np.uint8).take(frame.labels, axis=0)
        recolored.reshape(-1, 4)[frame.space.dataset.rows, :3] = rgb
    room = QSizeF((area.width() - 3 * _GAP) / 2, area.height() - _TITLE - _PALETTE - _GAP)
    size = QSizeF(*photo.full_size).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
    middle, center = area.center().x(), Qt.AlignmentFlag.AlignCenter
    top = area.top() + _TITLE + (room.height() - size.height()) / 2
    painter.setRenderHint(
        QPainter.RenderHint.SmoothPixmapTransform, size.width() < 2 * photo.reduced.shape[1]
    )
    painter.setFont(font(12))
    halves = (
        ("Original", photo.smooth, -size.width() - _GAP / 2),
        (f"In {count(len(colors), 'color')}", recolored, _GAP / 2),
    )
    for title, pixels, offset in halves:
        place = QRectF(middle + offset, top, size.width(), size.height())
        painter.setPen(color(theme.muted))
        painter.drawText(place.adjusted(-30, -_TITLE, 30, -size.height()), center, title)
        painter.fillRect(place, color(theme.grid))
        if pixels is None:
            painter.drawText(
                place, center | Qt.TextFlag.TextWordWrap, "Appears when the pixels are assigned."
            )
        else:
            painter.drawImage(place, _image(pixels))
    # Each color is as wide as its share of the pixels.
    sizes = frame.step.grouping.sizes() if frame.step.grouping else np.ones(len(colors))
    span = max(2 * size.width() + _GAP, area.width() / 2)
    edges = middle - span / 2 + span * np.concatenate(([0], sizes.cumsum())) / max(sizes.sum(), 1)
    for star, rgb_value in enumerate(colors.tolist()):
        swatch = QRectF(
            edges[star], top + size.height() + _GAP - 2, edges[star + 1] - edges[star], _PALETTE - 2
        )
        painter.setPen(pen(theme.line))
        painter.setBrush(color(rgb_value))
        painter.drawRect(swatch)
        painter.setPen(color(0 if color(rgb_value).lightness() > 125 else 0xFFFFFF))
        painter.drawText(swatch, center, str(star + 1) * (swatch.width() > 16))
