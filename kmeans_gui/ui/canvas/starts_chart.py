"""Where each way of starting ends: one row of dots for each."""

import numpy as np
from PySide6.QtGui import QPainter

from kmeans_gui.engine.initializers import INITIALIZERS
from kmeans_gui.graphics.axes import Axes, round_ticks
from kmeans_gui.graphics.marks import draw_dot, polygon
from kmeans_gui.graphics.palette import mix
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.model.studies.restarts import RestartStudy
from kmeans_gui.ui.canvas.chart import Chart


class StartsChart(Chart):
    def __init__(self) -> None:
        super().__init__()
        self.dots = np.empty((0, 2))

    def show_study(self, study: RestartStudy | None) -> None:
        rows = {name: -row for row, name in enumerate(INITIALIZERS)}
        trials = study.trials if study else ()
        # Equal costs are common, so the dots of a row are spread out by the golden ratio.
        dots = [(t.cost, rows[t.init] + 0.6 * (t.seed * 0.618 % 1 - 0.5)) for t in trials]
        self.dots = np.reshape(dots, (-1, 2))
        low, high = (self.dots[:, 0].min(), self.dots[:, 0].max()) if dots else (0, 1)
        room = max(high - low, abs(high) * 0.01) or 1
        self.set_range((low - 0.08 * room, low + 1.05 * room), (0.5 - len(INITIALIZERS), 0.5))

    def axes_for(self, view: Viewport) -> Axes:
        names = [(float(-row), start.title) for row, start in enumerate(INITIALIZERS.values())]
        return Axes(
            round_ticks(view.left, view.right, view.width / 75) if len(self.dots) else [],
            names,
        )

    def draw(self, painter: QPainter, view: Viewport) -> None:
        self.axes.draw_grid(painter, view, self.theme)
        fill = int(mix(self.theme.accent, self.theme.card, 0.2))
        for spot in polygon(view.to_pixels(self.dots)).toList():
            draw_dot(painter, spot, 2.8, fill, self.theme.card, 0.6)
