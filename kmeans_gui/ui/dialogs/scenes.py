"""Rename, reorder and remove the scenes of a demo. Each change applies at once."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QListWidget, QPlainTextEdit, QWidget

from kmeans_gui.i18n import tr
from kmeans_gui.model.scenes import Scene
from kmeans_gui.ui.dialogs.base import Dialog
from kmeans_gui.ui.dialogs.messages import DISCARDS, ask
from kmeans_gui.ui.state.scene_list import SceneList
from kmeans_gui.ui.widgets.builders import button, column, describe, label, row


class ScenesDialog(Dialog):
    def __init__(
        self, parent: QWidget, scene_list: SceneList, removed: Callable[[list[Scene]], None]
    ) -> None:
        super().__init__(parent, tr("Scenes"), tr("Done"), cancellable=False)
        self._scene_list, self._removed = scene_list, removed
        self.list = describe(
            QListWidget(), tr("Scenes"), tr("In the order that they are presented")
        )
        self.title = describe(QLineEdit(), tr("Title"), tr("Shown above the plot"))
        tip = tr("A question or a hint, shown under the title")
        self.note = describe(QPlainTextEdit(), tr("Note"), tip)
        self.note.setTabChangesFocus(True)
        order = row(
            button(tr("Up"), tr("Show this scene earlier"), lambda: self._move(-1)),
            button(tr("Down"), tr("Show this scene later"), lambda: self._move(1)),
            button(tr("Remove"), tr("Remove this scene"), self._ask_to_remove),
        )
        words = column(
            label(tr("Title"), "muted"), self.title, label(tr("Note"), "muted"), self.note
        )
        self.setLayout(
            column(row(column(self.list, order), words, gap=14), self.buttons, margins=(14, 12))
        )
        self.resize(640, 360)
        self._show()
        self.title.textEdited.connect(self._edit)
        self.note.textChanged.connect(self._edit)
        self.list.currentRowChanged.connect(self._select)
        self.title.setFocus()
        self.title.selectAll()

    def _show(self) -> None:
        scene_list, scene = self._scene_list, self._scene_list.scene or Scene()
        with QSignalBlocker(self.list), QSignalBlocker(self.note):
            self.list.clear()
            self.list.addItems([each.title or tr("Untitled") for each in scene_list.scenes])
            self.list.setCurrentRow(scene_list.index)
            self.title.setText(scene.title)
            self.note.setPlainText(scene.note)

    def _select(self, index: int) -> None:
        self._scene_list.go(index)
        scene = self._scene_list.scene or Scene()
        with QSignalBlocker(self.note):
            self.title.setText(scene.title)
            self.note.setPlainText(scene.note)

    def _edit(self) -> None:
        scenes, index = list(self._scene_list.scenes), self._scene_list.index
        title, note = self.title.text().strip() or tr("Untitled"), self.note.toPlainText().strip()
        scenes[index] = replace(scenes[index], title=title, note=note)
        self.list.item(index).setText(title)
        self._scene_list.set_scenes(tuple(scenes), index)

    def _move(self, by: int) -> None:
        scenes, old = list(self._scene_list.scenes), self._scene_list.index
        if 0 <= old + by < len(scenes):
            scenes.insert(old + by, scenes.pop(old))
            self._scene_list.set_scenes(tuple(scenes), old + by)
            self._show()

    def _ask_to_remove(self) -> None:
        title = self._scene_list.scenes[self._scene_list.index].title
        text = tr("Remove the scene “{title}”? Undo cannot bring it back.", title=title)
        ask(self, tr("Scenes"), text, (tr("Remove it"), DISCARDS, self._remove))

    def _remove(self) -> None:
        scene_list, scenes = self._scene_list, list(self._scene_list.scenes)
        removed = scenes.pop(scene_list.index)
        scene_list.set_scenes(tuple(scenes), scene_list.index)
        scene_list.go(scene_list.index)
        self._removed([removed])
        self._show() if scenes else self.accept()
