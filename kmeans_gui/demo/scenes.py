"""A scene: one prepared state of the window, with words for the audience."""

from dataclasses import dataclass, field

from kmeans_gui.demo.settings import BY_HAND, Settings

Limits = tuple[tuple[float, float], tuple[float, float]]  # of x, then of y
TABS = ("Clusters", "Choose K", "Restarts", "Algorithm")


@dataclass(frozen=True)
class Scene:
    settings: Settings = field(default_factory=Settings)
    position: int = 0
    title: str = ""
    note: str = ""
    limits: Limits | None = None  # None fits the plot to the data
    tab: str = TABS[0]


def own_work(settings: Settings) -> tuple[object, ...]:
    """What the user made by hand and could not get back from the controls; empty if nothing."""
    data, run = settings.data, settings.run
    typed = run.placed if data.strokes and run.init == BY_HAND else ()
    return (data.strokes, typed, settings.names) if data.strokes or settings.names else ()
