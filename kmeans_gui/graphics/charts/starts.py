"""Where each initializer's runs end: one row of dots for each."""

import numpy as np
from PySide6.QtGui import QPainter

from kmeans_gui.engine.initializers import INITIALIZERS
from kmeans_gui.graphics.axes import Axes, round_ticks
from kmeans_gui.graphics.marks import draw_dot, polygon
from kmeans_gui.graphics.palette import Theme, mix
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.model.scenes import Limits
from kmeans_gui.model.studies.restarts import RestartStudy


class FinalCosts:
    def __init__(self, study: RestartStudy) -> None:
        rows = {name: -row for row, name in enumerate(INITIALIZERS)}
        # Equal costs are common, so the dots of a row are spread out by the golden ratio.
        self.dots = np.array(
            [(t.cost, rows[t.init] + 0.6 * (t.seed * 0.618 % 1 - 0.5)) for t in study.trials]
        )

    @property
    def limits(self) -> Limits:
        low, high = self.dots[:, 0].min(), self.dots[:, 0].max()
        room = max(high - low, abs(high) * 0.01) or 1
        return (low - 0.08 * room, low + 1.05 * room), (0.5 - len(INITIALIZERS), 0.5)

    def axes(self, view: Viewport) -> Axes:
        names = [(float(-row), each.title) for row, each in enumerate(INITIALIZERS.values())]
        return Axes(round_ticks(view.left, view.right, max(view.width / 75, 2.5)), names)

    def draw(self, painter: QPainter, view: Viewport, theme: Theme) -> None:
        self.axes(view).draw_grid(painter, view, theme)
        fill = int(mix(theme.accent, theme.card, 0.2))
        for spot in polygon(view.to_pixels(self.dots)).toList():
            draw_dot(painter, spot, 2.8, fill, theme.card, 0.6)
