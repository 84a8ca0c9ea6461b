"""Rename, reorder and remove the scenes of a demo."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QListWidget, QPlainTextEdit, QWidget

from kmeans_gui.demo.scenes import Scene
from kmeans_gui.ui.dialogs.base import Dialog
from kmeans_gui.ui.widgets import button, column, describe, label, row


class ScenesDialog(Dialog):
    def __init__(self, parent: QWidget, scenes: tuple[Scene, ...], current: int) -> None:
        super().__init__(parent, "Scenes", "Done")
        self.scenes = list(scenes)
        self.list = describe(QListWidget(), "Scenes", "In the order that they are presented")
        self.title = describe(QLineEdit(), "Title", "Shown above the plot")
        self.note = describe(
            QPlainTextEdit(), "Note", "A question or a hint, shown under the title"
        )
        self.note.setTabChangesFocus(True)
        self.title.textEdited.connect(self._edit)
        self.note.textChanged.connect(self._edit)
        self.list.currentRowChanged.connect(self._select)
        order = row(
            button("Up", "Show this scene earlier", lambda: self._move(-1)),
            button("Down", "Show this scene later", lambda: self._move(1)),
            button("Remove", "Remove this scene", self._remove),
        )
        words = column(label("Title", "muted"), self.title, label("Note", "muted"), self.note)
        self.setLayout(
            column(row(column(self.list, order), words, gap=14), self.buttons, margins=(14, 12))
        )
        self.resize(640, 360)
        self._list(current)
        self.title.setFocus()
        self.title.selectAll()

    def _list(self, current: int) -> None:
        self.list.clear()
        self.list.addItems([scene.title or "Untitled" for scene in self.scenes])
        self.list.setCurrentRow(min(current, len(self.scenes) - 1))

    def _select(self, index: int) -> None:
        scene = self.scenes[index] if 0 <= index < len(self.scenes) else None
        self.note.blockSignals(True)
        self.title.setText(scene.title if scene else "")
        self.note.setPlainText(scene.note if scene else "")
        self.note.blockSignals(False)

    def _edit(self) -> None:
        if (index := self.list.currentRow()) >= 0:
            title, note = self.title.text().strip() or "Untitled", self.note.toPlainText().strip()
            self.scenes[index] = replace(self.scenes[index], title=title, note=note)
            self.list.item(index).setText(title)

    def _move(self, by: int) -> None:
        old = self.list.currentRow()
        if old >= 0 and 0 <= old + by < len(self.scenes):
            self.scenes.insert(old + by, self.scenes.pop(old))
            self._list(old + by)

    def _remove(self) -> None:
        if (index := self.list.currentRow()) >= 0:
            del self.scenes[index]
            self._list(index)
