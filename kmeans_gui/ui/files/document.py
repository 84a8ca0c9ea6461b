"""The demo as a file. docs/teaching.md has the four rules that this keeps."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from kmeans_gui.errors import InputError
from kmeans_gui.files import stamp
from kmeans_gui.i18n import tr
from kmeans_gui.model.file.extras import Kept, everything, extras
from kmeans_gui.model.scenes import SUFFIX, Demo, Scene
from kmeans_gui.model.work import WorkLog
from kmeans_gui.ui.dialogs.extras import ExtrasDialog
from kmeans_gui.ui.dialogs.messages import DISCARDS, KEEPS, ask, choose_to_save, message
from kmeans_gui.ui.files.recovery import Recovery
from kmeans_gui.ui.state.preferences import remember_file
from kmeans_gui.ui.state.scene_list import SceneList
from kmeans_gui.ui.state.session import Session
from kmeans_gui.ui.state.worker import Worker

Then = Callable[[], object]


class Document(QObject):
    def __init__(self, window: QWidget, session: Session, scene_list: SceneList) -> None:
        super().__init__(window)
        self._window, self._session, self._scene_list = window, session, scene_list
        self.path: Path | None = None
        self._stamp: object = None  # of the file, when this window last read or wrote it
        self._lesson: dict[Scene, Scene] = {}  # each of its scenes, and the same in English
        self.log, self._kept = WorkLog(), Kept()
        self.worker = Worker(self)
        self.worker.failed.connect(self._complain)
        self.recovery = Recovery(self, lambda: self._with_earlier() if self.unsaved else None)
        session.work_replaced.connect(self.log.record_replaced)
        session.changed.connect(self._follow)
        scene_list.changed.connect(self._follow)

    @property
    def unsaved(self) -> bool:
        return self.log.has_unsaved(self._scene_list.demo)

    def take_over(self, other: "Document") -> None:
        """After a change of language."""
        self.path, self._stamp = other.path, other._stamp
        self._lesson = {english.translated(): english for english in other._lesson.values()}
        self._kept, anew = other._kept, dict(zip(other._lesson, self._lesson, strict=True))

        def translated(scenes: tuple[Scene, ...]) -> tuple[Scene, ...]:
            return tuple(anew.get(scene, scene) for scene in scenes)

        self._scene_list.set_scenes(translated(other._scene_list.scenes), other._scene_list.index)
        self._session.show_scene(other._session.screen)
        self._session.take_history(other._session)
        vars(self.log).update(vars(other.log))
        self.log.saved = replace(self.log.saved, scenes=translated(self.log.saved.scenes))
        self._follow()

    def _with_earlier(self) -> Demo:
        demo = self._scene_list.demo
        return demo.with_earlier(self.log.earlier(demo))

    def _follow(self) -> None:
        edited = self.log.differs(self._scene_list.demo)
        title = tr("{name} (edited) – kmeans-gui") if edited else tr("{name} – kmeans-gui")
        title = title.format(name=self.path.name) if self.path else "kmeans-gui"
        self._window.setWindowTitle(title.replace("[*]", "[*][*]"))
        self.recovery.keep_soon()

    def _complain(self, error: InputError) -> None:
        message(self._window, "kmeans-gui", str(error)).open()

    def save(self, then: Then | None = None) -> None:
        """With `then`, the user is leaving, and work that has left the screen is saved too."""
        self.worker.settle()
        self._session.end_gesture()
        if self.path is None:
            self.save_as(then)
            return
        write = partial(self._save_to, self.path, then, ask_extras=False)
        if stamp(self.path) not in (self._stamp, None):
            text = tr("Another window or program has changed {name} since you opened or saved it.")
        elif self.log.would_lose(self._scene_list.demo):
            text = tr("{name} holds points, names or data that are no longer on screen.")
        else:
            write()
            return
        ask(
            self._window,
            tr("Save"),
            text.format(name=self.path.name),
            (tr("Save under a new name…"), KEEPS, partial(self.save_as, then, suggest=False)),
            (tr("Replace it"), DISCARDS, write),
        )

    def save_as(self, then: Then | None = None, *, suggest: bool = True) -> None:
        name = self.path.name if self.path and suggest else f"demo{SUFFIX}"
        save = partial(self._save_to, then=then, ask_extras=True)
        choose_to_save(self._window, tr("Save the demo"), name, save)

    def _save_to(self, path: Path, then: Then | None, *, ask_extras: bool) -> None:
        """A scene of the user's changes only on their word."""
        scene_list, scene, settings = (
            self._scene_list,
            self._scene_list.scene,
            self._session.settings,
        )

        def go_on(change: Then = lambda: None) -> None:
            change()
            self._choose_extras(partial(self._write, path, then), again=ask_extras)

        if scene is None or settings in (scene.settings, self.log.saved.screen.settings):
            go_on()
        elif (
            self.is_lesson(scene) and settings.data.source.title == scene.settings.data.source.title
        ):
            go_on(scene_list.update)
        else:
            ask(
                self._window,
                tr("Save"),
                tr("The screen has changed since the scene “{title}”.", title=scene.title),
                (tr("Add it as a scene"), KEEPS, partial(go_on, scene_list.add)),
                (tr("Update the scene"), KEEPS, partial(go_on, scene_list.update)),
                (tr("Leave the scenes as they are"), KEEPS, go_on),
            )

    def is_lesson(self, scene: Scene) -> bool:
        return any(scene is each for each in self._lesson)

    def _choose_extras(self, then: Then, *, again: bool) -> None:
        offered = list(extras(self._with_earlier()))
        if not any(again or extra.owner not in self._kept for extra in offered):
            then()
            return
        dialog = ExtrasDialog(self._window, offered, self._kept)
        dialog.accepted.connect(then)
        dialog.open()

    def _write(self, path: Path, then: Then | None) -> None:
        self.worker.settle()
        if then:
            self._scene_list.set_scenes(self._with_earlier().scenes, self._scene_list.index)
        demo, kept = self._scene_list.demo, self._kept.copy()

        def write() -> Iterator[object]:
            from kmeans_gui.model.file.document import save_demo

            save_demo(demo, path, kept)
            yield stamp(path)

        def written(new_stamp: object) -> None:
            if path == self.path:  # what this drops, the user has agreed to
                self.log.give_up(self.log.saved.all_scenes)
            self.path, self._stamp = path, new_stamp
            self.log.record_file(path, demo)
            remember_file(path)
            self._follow()
            self._session.notify(tr("Saved {name}.", name=path.name))
            if then:
                self.after_asking(then)  # the user may have worked on meanwhile

        self.worker.submit(write(), written)

    def after_asking(self, then: Then) -> None:
        """Goes on at once, unless that would drop unsaved work."""
        self.worker.settle()
        self._session.end_gesture()
        if not self.unsaved:
            then()
            return
        text = tr("Save your points, names and scenes first?")
        if self.log.earlier(self._scene_list.demo):
            text = tr(
                "Points or names that you made earlier are no longer on screen, and are not "
                "saved. Save them as scenes, with the rest of your work?"
            )
        save, discard = (
            (tr("Save"), KEEPS, partial(self.save, then)),
            (tr("Don't save"), DISCARDS, then),
        )
        ask(self._window, tr("Unsaved work"), text, save, discard)

    def open(self, path: Path, *, lesson: bool = False) -> None:
        """A lesson is saved under a new name."""

        def adopt(demo: Demo, read: object) -> None:
            self.adopt(demo, path, read, lesson=lesson)
            if not lesson:
                remember_file(path)

        self._read(path, adopt)

    def _read(self, path: Path, adopt: Callable[[Demo, object], None]) -> None:
        def read() -> Iterator[tuple[object, Demo]]:
            from kmeans_gui.model.file.document import read_demo  # most launches open no file

            yield stamp(path), read_demo(path)

        def replace_screen(read_stamp: object, demo: Demo) -> None:
            # Answering the question may have saved over this very file.
            adopt(demo, read_stamp) if stamp(path) == read_stamp else self._read(path, adopt)

        self.worker.settle()
        self.worker.submit(read(), lambda found: self.after_asking(partial(replace_screen, *found)))

    def adopt(self, demo: Demo, path: Path, read_stamp: object, *, lesson: bool = False) -> None:
        self._lesson = {scene.translated(): scene for scene in demo.scenes if lesson}
        if lesson:
            demo = replace(demo, screen=demo.screen.translated(), scenes=tuple(self._lesson))
        self._show(demo)
        self.path, self._stamp = None if lesson else path, read_stamp
        self._kept.update(everything(demo))  # what a file holds already is never dropped unasked
        self.log.record_file(path, demo)
        self._follow()

    def _show(self, demo: Demo) -> None:
        self._scene_list.set_scenes(demo.scenes, demo.index)
        self._session.show_scene(demo.screen)
        self.log.give_up()
        self.path, self.log.saved = None, Demo()
        self._follow()

    def close_demo(self) -> None:
        """What is on screen stays."""
        self.after_asking(lambda: self._show(Demo(self._session.screen)))

    def offer_recovery(self) -> None:
        if (found := self.recovery.abandoned()) is None:
            return
        path, lock = found

        def restore(demo: Demo, _: object) -> None:
            self._show(demo)
            self.recovery.take_over(path)

        box = ask(
            self._window,
            tr("Unsaved work"),
            tr("kmeans-gui ended while you had unsaved work. Do you want it back?"),
            (tr("Restore"), KEEPS, partial(self._read, path, restore)),
            (tr("Delete it"), DISCARDS, partial(path.unlink, missing_ok=True)),
            cancel=tr("Later"),
        )
        box.finished.connect(lambda: lock.unlock())
