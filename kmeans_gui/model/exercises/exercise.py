"""Points and a start, and the engine's run from there."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from kmeans_gui.arrays import Floats
from kmeans_gui.engine.hard_assignment import HardMethod
from kmeans_gui.engine.methods import METHODS
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import Centroids, Step
from kmeans_gui.i18n import separator, tr
from kmeans_gui.model.exercises.working import on_a_line, place, point_name
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.panels import MOST_WORKSHEET_POINTS

BY_HAND_METHODS = ("k-means", "k-medians")
AXES = ("x", "y")


@dataclass(frozen=True, eq=False)
class Exercise:
    points: Floats  # N x 1 or N x 2
    start: Floats
    method_name: str = "k-means"
    code: str = ""  # of a generated variant
    better_start: Floats | None = None  # which shows that this one ends in a local minimum

    @classmethod
    def on_screen(cls, frame: Frame | None) -> "Exercise | None":
        """From the scene's start, if it is small enough to work by hand."""
        if frame is None or frame.waiting or frame.prepared.d > 2:
            return None
        run, points = frame.settings.run, frame.prepared.values
        if len(points) > MOST_WORKSHEET_POINTS:
            return None
        start = frame.entries[run.start_position].step.centroids
        start = start if run.method.has_start else points[: run.k]
        d = 1 if on_a_line(points, start) else 2
        name = run.method_name if run.method_name in BY_HAND_METHODS else BY_HAND_METHODS[0]
        return cls(points[:, :d], start[:, :d], name)

    @property
    def title(self) -> str:
        return tr("Variant {code}", code=self.code) if self.code else tr("Exercise")

    @property
    def statement(self) -> list[str]:
        """The points and the start, in words. No line breaks inside one of them."""

        def listing(names: Iterable[str], places: Floats) -> str:
            each = (f"{name} = {place(spot)}" for name, spot in zip(names, places, strict=False))
            return f"{separator()} ".join(text.replace(" ", "\u00a0") for text in each)

        points = listing(map(point_name, count()), self.points)
        start = listing((f"★ {number}" for number in count(1)), self.start)
        return [tr("Points: {points}", points=points), tr("Start: {centroids}", centroids=start)]

    @cached_property
    def method(self) -> HardMethod:
        method = METHODS[self.method_name](Points(self.points))
        assert isinstance(method, HardMethod)
        return method

    @cached_property
    def steps(self) -> list[Step]:
        start = Centroids(self.start.copy())
        return [Step("start", 0, start), *self.method.steps_from(start)]

    @property
    def better_cost(self) -> float | None:
        start = self.better_start
        return None if start is None else self.method.last(Centroids(start.copy())).cost
