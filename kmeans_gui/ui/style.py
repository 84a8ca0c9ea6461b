"""Fonts, icons and themes, in Qt's terms."""

import threading
from dataclasses import fields
from functools import cache, lru_cache
from importlib import resources
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QIcon, QPalette, QPen
from PySide6.QtWidgets import QWidget

from kmeans_gui.render.palette import DARK, LIGHT, THEMES, Theme

RESOURCES = Path(str(resources.files("kmeans_gui.resources")))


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


@cache
def icon(name: str) -> QIcon:
    return QIcon(str(RESOURCES / "icons" / f"{name}.svg"))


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


def theme_named(name: str) -> Theme:
    """Any other name than "light" and "dark" follows the system."""
    dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return THEMES.get(name, DARK if dark else LIGHT)


def theme_of(widget: QWidget) -> Theme:
    return THEMES.get(widget.window().property("theme"), LIGHT)


def apply_theme(window: QWidget, theme: Theme, scale: float) -> None:
    """`scale` enlarges the type that an audience reads."""
    values = {field.name: getattr(theme, field.name) for field in fields(theme)}
    colors = {name: f"#{value:06x}" for name, value in values.items() if isinstance(value, int)}
    sizes = {f"px{size}": f"{round(size * scale)}px" for size in (12, 14, 15, 16, 24)}
    sheet = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    if window.property("look") == f"{theme.name} {scale}":
        return  # restyling every widget takes tens of milliseconds
    window.setProperty("look", f"{theme.name} {scale}")
    window.setProperty("theme", theme.name)
    window.setPalette(QPalette(color(theme.card), color(theme.window)))
    window.setStyleSheet(
        sheet.substitute(
            colors | sizes, name=theme.name, font=family(), icons=(RESOURCES / "icons").as_posix()
        )
    )
