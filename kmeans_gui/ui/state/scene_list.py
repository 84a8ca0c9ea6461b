"""The scenes of the open demo, and which of them is on screen."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from kmeans_gui.model.scenes import Demo, Scene
from kmeans_gui.model.timeline import END
from kmeans_gui.ui.state.session import Session


class SceneList(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.scenes: tuple[Scene, ...] = ()
        self.index = 0

    @property
    def scene(self) -> Scene | None:
        return self.scenes[self.index] if self.scenes else None

    @property
    def has_next(self) -> bool:
        return self.index + 1 < len(self.scenes)

    def current_state(self) -> Scene:
        """What is on screen, under the words of the scene that it came from."""
        words = self.scene or Scene()
        return replace(self._session.screen, title=words.title, note=words.note)

    @property
    def demo(self) -> Demo:
        return Demo(self.current_state(), self.scenes, self.index)

    def set_scenes(self, scenes: tuple[Scene, ...], index: int) -> None:
        self.scenes, self.index = scenes, max(min(index, len(scenes) - 1), 0)
        self.changed.emit()

    def add(self) -> None:
        """After the scene on screen."""
        place = self.index + bool(self.scenes)
        scene = replace(self.current_state(), title=f"Scene {len(self.scenes) + 1}", note="")
        self.set_scenes((*self.scenes[:place], scene, *self.scenes[place:]), place)

    def update(self) -> None:
        place = self.index
        self.set_scenes(
            (*self.scenes[:place], self.current_state(), *self.scenes[place + 1 :]), place
        )

    def go(self, index: int, *, to_end: bool = False) -> None:
        if 0 <= index < len(self.scenes):
            scene = self.scenes[index]
            self.set_scenes(self.scenes, index)
            self._session.show_scene(replace(scene, position=END) if to_end else scene)

    def forward(self) -> None:
        """A step, or after the last one the next scene."""
        session, frame = self._session, self._session.frame
        ended = frame is not None and frame.finished and frame.settings is session.settings
        if ended and self.has_next:
            self.go(self.index + 1)
        elif ended:
            session.notify("That was the last scene." if self.scenes else "The run has ended.")
        else:
            session.go(session.position + 1)

    def backward(self) -> None:
        session, scene, frame = self._session, self.scene, self._session.frame
        unchanged = scene is not None and scene.settings.run == session.settings.run
        first = scene.position if scene and unchanged else 0
        if self.index and frame and session.position <= first:
            self.go(self.index - 1, to_end=True)
        else:
            session.go(session.position - 1)
