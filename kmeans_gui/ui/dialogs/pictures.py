"""Choose what picture to export, in what format, size and theme."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from kmeans_gui.export.pictures import FORMATS, Export, ExportKind
from kmeans_gui.graphics.palette import THEMES, Theme
from kmeans_gui.model.scenes import Scene
from kmeans_gui.ui.dialogs.base import Dialog
from kmeans_gui.ui.widgets.builders import column, combo, describe, select

_WHAT = {
    "picture": "The picture on screen",
    "run": "The whole run, a half-step at a time",
    "filmstrip": "A filmstrip of the iterations, on one page",
    "scenes": "Every scene, a half-step at a time",
}
_FORMAT_NAMES = {".png": "PNG image", ".svg": "SVG drawing", ".pdf": "PDF", ".gif": "Animated GIF"}
_SIZES = {
    "1280 × 720 (wide slide)": (1280, 720),
    "1920 × 1080 (full HD)": (1920, 1080),
    "3840 × 2160 (print)": (3840, 2160),
    "1024 × 768 (older projector)": (1024, 768),
    "1190 × 842 (A4 across)": (1190, 842),
    "1000 × 1000 (square)": (1000, 1000),
    "800 × 450 (web)": (800, 450),
}


class PicturesDialog(Dialog):
    chosen = Signal(Export, str)  # with the file's suffix

    def __init__(
        self, parent: QWidget, current: Scene, scenes: tuple[Scene, ...], theme: Theme
    ) -> None:
        super().__init__(parent, "Export pictures", "Export…")
        self._current, self._scenes = current, scenes
        self.what = combo("What", "What to export", lambda _: self._list_formats())
        self.format = combo("Format", "SVG and PDF stay sharp at any size", lambda _: None)
        self.sizes = combo("Size", "In pixels, or in points for PDF", lambda _: None)
        self.theme = combo("Theme", "The picture's colors", lambda _: None)
        for key, text in list(_WHAT.items())[: 4 if len(scenes) > 1 else 3]:
            self.what.addItem(text, key)
        self.sizes.addItems(list(_SIZES))
        for name in THEMES:
            self.theme.addItem(name.capitalize(), name)
        select(self.theme, theme.name)
        self.words = describe(
            QCheckBox("With caption and cost curve"),
            "With caption and cost curve",
            "Untick for the plot alone",
        )
        self.words.setChecked(True)
        self._form = QFormLayout()
        for control in (self.what, self.format, self.sizes, self.theme):
            self._form.addRow(control.accessibleName(), control)
        self._form.addRow("", self.words)
        self.setLayout(column(self._form, 8, self.buttons, margins=(14, 12)))
        self.setMinimumWidth(440)
        self._list_formats()

    def _export(self) -> Export:
        what = self.what.currentData()
        scene = replace(self._current, position=0) if what == "run" else self._current
        scenes = self._scenes if what == "scenes" else (scene,)
        kind: ExportKind = "run" if what == "scenes" else what
        theme, size = THEMES[self.theme.currentData()], _SIZES[self.sizes.currentText()]
        return Export(scenes, kind, theme, size, not self.words.isChecked())

    def _list_formats(self) -> None:
        kind = self._export().kind
        self.format.clear()
        for suffix in FORMATS[kind]:
            slides = " slides" * (kind == "run" and suffix == ".pdf")
            self.format.addItem(_FORMAT_NAMES[suffix] + slides, suffix)
        self._form.setRowVisible(self.words, kind != "filmstrip")

    def accept(self) -> None:
        export, suffix = self._export(), self.format.currentData()
        super().accept()
        self.chosen.emit(export, suffix)
