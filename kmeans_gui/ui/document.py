"""The demo as a file: open, save, and never lose the user's own work."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMessageBox, QWidget

from kmeans_gui.demo.file.document import SUFFIX, read_demo
from kmeans_gui.demo.scenes import Scene, own_work
from kmeans_gui.errors import InputError
from kmeans_gui.ui.deck import Deck
from kmeans_gui.ui.dialogs.messages import choose_file, message
from kmeans_gui.ui.preferences import remember_file
from kmeans_gui.ui.recovery import Recovery
from kmeans_gui.ui.saving import save_demo
from kmeans_gui.ui.session import Session
from kmeans_gui.ui.worker import Worker

Then = Callable[[], object]
_Roles = QMessageBox.ButtonRole


class Document(QObject):
    def __init__(self, window: QWidget, session: Session, deck: Deck) -> None:
        super().__init__(window)
        self._window, self._session, self._deck = window, session, deck
        self.path: Path | None = None
        self._saved: tuple[Scene, ...] = ()
        self.worker = Worker(self)
        self.worker.failed.connect(self._complain)
        self.recovery = Recovery(self, lambda: self._to_save() if self.unsaved else ())
        session.changed.connect(self._follow)
        deck.changed.connect(self._follow)

    @property
    def _has_loose_work(self) -> bool:
        """Whether there is work by hand on screen that no scene holds."""
        work = own_work(self._session.settings)
        return bool(work) and all(work != own_work(scene.settings) for scene in self._deck.scenes)

    @property
    def unsaved(self) -> bool:
        return self._has_loose_work or (
            bool(self._deck.scenes) and self._deck.scenes != self._saved
        )

    def _follow(self) -> None:
        name = f"{self.path.name}{' (edited)' * self.unsaved} – " if self.path else ""
        self._window.setWindowTitle(f"{name}kmeans-gui".replace("[*]", "[*][*]"))
        self.recovery.keep_soon()

    def _complain(self, error: InputError) -> None:
        message(self._window, "kmeans-gui", str(error)).open()

    def _to_save(self) -> tuple[Scene, ...]:
        """Without scenes of the user's, the file is what is on screen. Theirs are never changed."""
        scenes, now = self._deck.scenes, self._deck.current_state()
        if len(scenes) <= 1 and not now.title:
            return (now,)
        return (
            (*scenes, replace(now, title="Work in progress", note=""))
            if self._has_loose_work
            else scenes
        )

    def save(self, then: Then = lambda: None) -> None:
        self._write(self.path, then) if self.path else self.save_as(then)

    def save_as(self, then: Then = lambda: None) -> None:
        name = self.path.name if self.path else f"demo{SUFFIX}"
        choose_file(
            self._window,
            "Save the demo",
            f"Demos (*{SUFFIX})",
            lambda path: self._write(path, then),
            name,
        )

    def _write(self, path: Path, then: Then) -> None:
        if path.suffix.lower() != SUFFIX:
            self._complain(InputError(f"A demo's name must end in {SUFFIX}."))
            return

        def written(scenes: tuple[Scene, ...]) -> None:
            self.path, self._saved = path, scenes
            remember_file(path)
            self._follow()
            self._session.notify(f"Saved {path.name}.")
            then()

        self.worker.settle()
        self._deck.set_scenes(self._to_save(), self._deck.index)
        self.worker.submit(save_demo(self._deck.scenes, path), written)

    def after_asking(self, then: Then) -> None:
        """Goes on at once, unless that would drop unsaved work."""
        self.worker.settle()
        if not self.unsaved:
            then()
            return
        box = message(self._window, "Unsaved work", "Save your points, names and scenes first?")
        box.addButton("Save", _Roles.AcceptRole).clicked.connect(lambda: self.save(then))
        box.addButton("Don't save", _Roles.DestructiveRole).clicked.connect(lambda: then())
        box.addButton("Cancel", _Roles.RejectRole)
        box.open()

    def open(self, path: Path, *, as_copy: bool = False) -> None:
        """A copy, such as a lesson, is saved under a new name."""

        def opened(scenes: tuple[Scene, ...]) -> None:
            if not as_copy:
                remember_file(path)
            self.after_asking(lambda: self.adopt(scenes, None if as_copy else path))

        self.worker.settle()
        self.worker.submit(map(read_demo, [path]), opened)

    def adopt(self, scenes: tuple[Scene, ...], path: Path | None, index: int = 0) -> None:
        self.path, self._saved = path, scenes
        self._deck.set_scenes(scenes, index)
        self._deck.go(index)

    def close_demo(self) -> None:
        """What is on screen stays."""
        self.after_asking(lambda: self.adopt((), None))

    def offer_recovery(self) -> None:
        if (found := self.recovery.abandoned()) is None:
            return
        path, lock = found

        def restore(scenes: tuple[Scene, ...]) -> None:
            self.adopt(scenes, None, len(scenes) - 1)
            self._saved = ()
            self.recovery.keep_now()
            path.unlink(missing_ok=True)

        text = "kmeans-gui ended while you had unsaved work. Do you want it back?"
        box = message(self._window, "Unsaved work", text)
        box.addButton("Restore", _Roles.AcceptRole).clicked.connect(
            lambda: self.worker.submit(map(read_demo, [path]), restore)
        )
        box.addButton("Delete it", _Roles.DestructiveRole).clicked.connect(
            lambda: path.unlink(missing_ok=True)
        )
        box.addButton("Later", _Roles.RejectRole)
        box.finished.connect(lambda: lock.unlock())
        box.open()
