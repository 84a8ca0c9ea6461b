"""Under a slide's cost curve: the tree, or the tab that the scene's words are about."""

from collections import deque
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from kmeans_gui.graphics.axes import Axes
from kmeans_gui.graphics.charts.by_k import ByK
from kmeans_gui.graphics.charts.tree import CutTree, has_tree
from kmeans_gui.graphics.marks import NO_BRUSH
from kmeans_gui.graphics.paint import color, font
from kmeans_gui.graphics.palette import Theme
from kmeans_gui.graphics.thumbnails import outcome_thumbnail
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.numbers import distinct_numbers
from kmeans_gui.model.scenes import Limits, Scene
from kmeans_gui.model.studies.choose_k import DEFAULT_MAX_K, study_k
from kmeans_gui.model.studies.restarts import (
    DEFAULT_RUNS,
    RestartStudy,
    start_to_repeat,
    study_restarts,
)

_MOST_OUTCOMES = 3
_CAPTION_HEIGHT = 32


class Drawing(Protocol):
    @property
    def limits(self) -> Limits: ...

    def axes(self, view: Viewport) -> Axes: ...

    def draw(self, painter: QPainter, view: Viewport, theme: Theme) -> None: ...


class SideCharts:
    """Keeps the latest scene's study, since its slides come one after another."""

    def __init__(self) -> None:
        self._studied: tuple[Scene, tuple[str, Drawing] | None] | None = None

    def of(self, scene: Scene, frame: Frame) -> tuple[str, Drawing] | None:
        """With its title."""
        if self._studied is None or self._studied[0] is not scene:
            self._studied = scene, _study(scene.panels.tab, frame) if scene.title else None
        return self._studied[1] or (
            ("The tree of merges", CutTree(frame)) if has_tree(frame) else None
        )


def _study(tab: str, frame: Frame) -> tuple[str, Drawing] | None:
    run, method = frame.settings.run, frame.method
    if frame.waiting:
        return None
    if tab == "choose-k" and method.chooses_k:
        (by_k,) = deque(study_k(run.runner(frame.prepared), max(DEFAULT_MAX_K, run.last_k), 0), 1)
        suggested = by_k.suggestion.k if by_k.suggestion else 0
        elbow = ByK(by_k.costs, by_k.max_k, run.last_k, suggested, 0, not method.is_soft)
        return f"The lowest {method.words.objective} for each K", elbow
    if tab == "restarts" and method.iterative:
        studies = study_restarts(
            run.runner(frame.prepared), frame.k, start_to_repeat(run), DEFAULT_RUNS
        )
        (study,) = deque(islice(studies, DEFAULT_RUNS), 1)
        return f"The lowest outcomes of {DEFAULT_RUNS} starts", _Outcomes(study, frame)
    return None


@dataclass
class _Outcomes:
    study: RestartStudy
    frame: Frame
    limits: Limits = ((0, 1), (0, 1))

    def axes(self, view: Viewport) -> Axes:
        return Axes()

    def draw(self, painter: QPainter, view: Viewport, theme: Theme) -> None:
        outcomes, width = self.study.outcomes[:_MOST_OUTCOMES], view.width / _MOST_OUTCOMES
        costs = distinct_numbers([outcome.first.cost for outcome in outcomes])
        side = max(int(min(width - 8, view.height - _CAPTION_HEIGHT)), 1)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setFont(font(12))
        painter.setBrush(NO_BRUSH)
        for index, (outcome, cost) in enumerate(zip(outcomes, costs, strict=True)):
            image = outcome_thumbnail(self.study, outcome, self.frame, (side, side), theme)
            place = QRectF((index + 0.5) * width - side / 2, 0, side, side)
            painter.drawImage(place, image)
            painter.setPen(color(theme.line))
            painter.drawRoundedRect(place, 5, 5)
            painter.setPen(color(theme.ink))
            under = QRectF(index * width, side, width, _CAPTION_HEIGHT)
            text = f"{cost}\n{outcome.times} of {DEFAULT_RUNS}"
            painter.drawText(under, Qt.AlignmentFlag.AlignCenter, text)
