"""Fonts, colors and pens, in Qt's terms."""

import threading
from functools import cache, lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPen

from kmeans_gui.files import RESOURCES


@cache
def family() -> str:
    """The font that ships with the program, so that layouts are the same on every machine."""
    for path in sorted(RESOURCES.glob("fonts/*.otf")):
        QFontDatabase.addApplicationFont(str(path))
    return "Inter"


def font(pixels: int, bold: bool = False) -> QFont:
    return _font(pixels, bold, threading.get_ident())  # threads must not share a QFont


@lru_cache(maxsize=64)
def _font(pixels: int, bold: bool, thread: int) -> QFont:
    made = QFont(family())
    made.setPixelSize(pixels)
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return made


@lru_cache(maxsize=2048)
def color(rgb: int, opacity: float = 1.0) -> QColor:
    return QColor.fromRgba(int(rgb) | round(opacity * 255) << 24)


@lru_cache(maxsize=2048)
def pen(rgb: int, width: float = 1.0, *, opacity: float = 1.0, dashed: bool = False) -> QPen:
    made = QPen(color(rgb, opacity), width)
    made.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    made.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dashed:
        made.setDashPattern([3.5, 2])
    return made
