"""The scenes of the open demo, and which of them is on screen."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from kmeans_gui.i18n import tr
from kmeans_gui.model.captions import skipped_steps
from kmeans_gui.model.scenes import Demo, Scene
from kmeans_gui.model.timeline import END
from kmeans_gui.ui.state.session import Session

_FAR = 100  # steps ahead, which make any run a long one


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
        screen = self._session.screen
        stop = screen.position if words.stop <= words.position < END else words.stop
        return replace(
            screen, title=words.title, note=words.note, stop=stop, every_step=words.every_step
        )

    @property
    def demo(self) -> Demo:
        return Demo(self.current_state(), self.scenes, self.index)

    def set_scenes(self, scenes: tuple[Scene, ...], index: int) -> None:
        self.scenes, self.index = scenes, max(min(index, len(scenes) - 1), 0)
        self.changed.emit()

    def add(self) -> None:
        """After the scene on screen."""
        place = self.index + bool(self.scenes)
        scene = replace(
            self.current_state(),
            title=tr("Scene {number}", number=len(self.scenes) + 1),
            note="",
            stop=END,
        )
        self.set_scenes((*self.scenes[:place], scene, *self.scenes[place:]), place)

    def update(self) -> None:
        self.edit(**vars(self.current_state()))

    def edit(self, **changes: Any) -> None:
        """The scene on screen."""
        scenes = list(self.scenes)
        scenes[self.index] = replace(scenes[self.index], **changes)
        self.set_scenes(tuple(scenes), self.index)

    def go(self, index: int, *, to_end: bool = False) -> None:
        if 0 <= index < len(self.scenes):
            scene = self.scenes[index]
            self.set_scenes(self.scenes, index)
            self._session.show_scene(
                replace(scene, position=max(scene.stop, scene.position)) if to_end else scene
            )

    def _presented(self) -> Scene:
        """A run that has been changed on the spot is shown whole."""
        settings, scene = self._session.settings, self.scene
        return (
            scene
            if scene and scene.settings.same_run(settings)
            else Scene(settings, every_step=True)
        )

    def forward(self) -> None:
        """A step, and after the scene's last the next scene."""
        session, scene, frame = self._session, self._presented(), self._session.current_frame
        position = session.position

        def go_on(positions: list[int]) -> None:
            session.go(
                target := next((each for each in positions if each > position), positions[-1])
            )
            session.notify(skipped_steps(target - position - 1))

        if (frame and frame.finished) or position >= max(scene.stop, scene.position):
            if self.has_next:
                self.go(self.index + 1)
            else:
                session.notify(
                    tr("That was the last scene.") if self.scenes else tr("The run has ended.")
                )
        elif position < scene.position or position + 1 in scene.positions(position + _FAR):
            session.go(position + 1)
        else:  # whether it skips depends on how long the run is
            session.run_job(lambda end: scene.positions(end.reached), go_on)

    def backward(self) -> None:
        session, scene, frame = self._session, self._presented(), self._session.current_frame
        position = session.position
        if self.index and frame and position <= scene.position:
            self.go(self.index - 1, to_end=True)
        else:
            ended = frame is not None and (frame.finished or position == scene.stop)
            shown = scene.positions(position) if ended else []
            session.go(shown[-2] if len(shown) > 1 else position - 1)
