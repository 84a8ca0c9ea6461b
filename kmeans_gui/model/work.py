"""Keeps track of what the user made by hand, so that none of it leaves without a question.

Work is a set of things, each a brush stroke or a cluster's name. Controls are no work.
"""

from collections.abc import Iterable
from pathlib import Path

from kmeans_gui.data.shapes import Generated
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.model.scenes import Demo, Scene
from kmeans_gui.model.settings import Settings

Work = frozenset[object]


def work_of(settings: Settings) -> Work:
    return frozenset((*settings.data.strokes, *(name.identity for name in settings.names)))


def _work_in(scenes: Iterable[Scene]) -> Work:
    return frozenset[object]().union(*(work_of(scene.settings) for scene in scenes))


def _content(scene: Scene) -> object:
    """The table, image or array. Generated data is all one: the controls can make it again."""
    source = scene.settings.data.source
    if isinstance(source, Tabular):
        return source.table
    return None if isinstance(source, Generated) else source


class WorkLog:
    def __init__(self) -> None:
        self.saved = Demo()  # as it was last opened or saved
        self._on_disk: dict[Path, Work] = {}
        self._earlier: list[Scene] = []  # screens whose work another change replaced

    def record_file(self, path: Path, demo: Demo) -> None:
        self.saved, self._on_disk[path.resolve()] = demo, _work_in(demo.all_scenes)

    def record_replaced(self, scene: Scene) -> None:
        self.give_up([scene])  # it holds all that these did
        self._earlier.append(scene)

    def give_up(self, scenes: Iterable[Scene] | None = None) -> None:
        """The user has let go of the work in these scenes, or of all earlier work."""
        work = _work_in(self._earlier if scenes is None else scenes)
        self._earlier = [scene for scene in self._earlier if work_of(scene.settings) - work]

    def _unsaved(self, scenes: Iterable[Scene]) -> Work:
        return _work_in(scenes).difference(*self._on_disk.values())

    def earlier(self, demo: Demo) -> list[Scene]:
        """The screens with work that is neither in the demo nor in any file."""
        present = _work_in(demo.all_scenes)
        return [scene for scene in self._earlier if self._unsaved([scene]) - present]

    def has_unsaved(self, demo: Demo) -> bool:
        new_scenes = demo.scenes and demo.scenes != self.saved.scenes
        return bool(new_scenes or self._unsaved([demo.screen]) or self.earlier(demo))

    def differs(self, demo: Demo) -> bool:
        """From the file, in more than which scene or step is on screen."""
        known = [scene.settings for scene in self.saved.all_scenes]
        return demo.scenes != self.saved.scenes or demo.screen.settings not in known

    def would_lose(self, demo: Demo) -> bool:
        """Whether saving over the file drops work or data that the user never took out of it."""
        replaced = _work_in(self.saved.all_scenes) & _work_in(self._earlier)
        data = _content(self.saved.screen)
        known = [*map(_content, (*demo.all_scenes, *self.saved.scenes))]
        return bool(replaced - _work_in(demo.all_scenes)) or data not in known
