"""A scene is one state of the window. A demo is what a file holds: scenes, and the screen."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from kmeans_gui.data.projection import FIRST_CAMERA, Camera
from kmeans_gui.i18n import tr
from kmeans_gui.model.panels import Panels
from kmeans_gui.model.settings import Settings
from kmeans_gui.model.timeline import END

SUFFIX = ".kmeans"
_FIRST_STEPS, _WORTH_SKIPPING = 6, 7
Limits = tuple[tuple[float, float], tuple[float, float]]  # of x, then of y


@dataclass(frozen=True)
class Scene:
    settings: Settings = field(default_factory=Settings)
    position: int = 0
    title: str = ""
    note: str = ""
    limits: Limits | None = None  # None fits the plot to the data
    panels: Panels = field(default_factory=Panels)
    stop: int = END  # the last position that is presented; a still stops where it starts
    every_step: bool = False  # else a long run shows its first iterations, and then its end
    camera: Camera = FIRST_CAMERA

    def translated(self) -> "Scene":
        """For a lesson, whose words are in the catalog."""
        return replace(self, title=tr(self.title), note=tr(self.note))

    def positions(self, end: int) -> list[int]:
        """Those that are presented, of a run that ends at `end`."""
        first = min(self.position, end)
        last = min(max(self.stop, first), end)
        shown = max(first, self.settings.run.start_position) + _FIRST_STEPS
        if (
            self.every_step
            or last <= shown + _WORTH_SKIPPING
            or not self.settings.run.method.has_start
        ):
            return list(range(first, last + 1))
        moves = (move.after + 1 for move in self.settings.run.moves if shown <= move.after < last)
        return sorted({*range(first, shown + 1), *moves, last})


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
        title = tr("Earlier work {number}") + " · {data}"
        added = (
            replace(s, title=title.format(number=n, data=s.settings.data.source.title), note="")
            for n, s in enumerate(earlier, 1)
        )
        return replace(self, scenes=(*scenes, *added))
