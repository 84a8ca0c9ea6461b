"""Icons and the style sheet, in Qt's terms."""

from dataclasses import fields
from functools import cache
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QIcon, QPalette
from PySide6.QtWidgets import QWidget

from kmeans_gui.files import RESOURCES
from kmeans_gui.graphics.paint import color, family
from kmeans_gui.graphics.palette import DARK, LIGHT, THEMES, Theme


@cache
def icon(name: str) -> QIcon:
    return QIcon(str(RESOURCES / "icons" / f"{name}.svg"))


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
    sizes = {f"px{size}": f"{round(size * scale)}px" for size in (12, 13, 14, 15, 16, 24)}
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
