"""A scene is one state of the window. A demo is what a file holds: scenes, and the screen."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from kmeans_gui.i18n import tr
from kmeans_gui.model.panels import Panels
from kmeans_gui.model.settings import Settings

SUFFIX = ".kmeans"
Limits = tuple[tuple[float, float], tuple[float, float]]  # of x, then of y


@dataclass(frozen=True)
class Scene:
    settings: Settings = field(default_factory=Settings)
    position: int = 0
    title: str = ""
    note: str = ""
    limits: Limits | None = None  # None fits the plot to the data
    panels: Panels = field(default_factory=Panels)


@dataclass(frozen=True)
class Demo:
    screen: Scene = field(default_factory=Scene)
    scenes: tuple[Scene, ...] = ()
    index: int = 0  # of the scene that the screen came from

    @property
    def all_scenes(self) -> tuple[Scene, ...]:
        return (*self.scenes, self.screen)

    def with_earlier(self, earlier: Sequence[Scene]) -> "Demo":
        """With work that has left the screen, as scenes at the end."""
        if not earlier:
            return self
        scenes = self.scenes or (replace(self.screen, title=tr("Scene {number}", number=1)),)
        added = (
            replace(scene, title=tr("Earlier work {number}", number=number), note="")
            for number, scene in enumerate(earlier, 1)
        )
        return replace(self, scenes=(*scenes, *added))
