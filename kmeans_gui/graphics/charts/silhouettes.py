"""Each point's silhouette as a bar, cluster by cluster, the highest first."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from kmeans_gui.graphics.axes import Axes, draw_cursor, round_ticks
from kmeans_gui.graphics.colors import cluster_colors
from kmeans_gui.graphics.marks import (
    NO_PEN,
    draw_dot,
    draw_path,
    polygon,
)
from kmeans_gui.graphics.paint import color, pen
from kmeans_gui.graphics.palette import Theme
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.model.scenes import Limits
from kmeans_gui.model.studies.choose_k import PointSilhouettes


@dataclass
class SilhouetteBars:
    bars: PointSilhouettes
    marked: int | None = None

    @property
    def limits(self) -> Limits:
        return (self.bars.values.min(initial=0) - 0.03, 1.03), (-len(self.bars.points), 0)

    @cached_property
    def _spans(self) -> list[tuple[int, int, int]]:
        clusters, starts, sizes = np.unique(self.bars.labels, return_index=True, return_counts=True)
        return list(zip(clusters.tolist(), starts.tolist(), (starts + sizes).tolist(), strict=True))

    def axes(self, view: Viewport) -> Axes:
        roomy = [span for span in self._spans if (span[2] - span[1]) * view.pixels_per_unit[1] > 11]
        numbers = [(-(start + end) / 2, str(cluster + 1)) for cluster, start, end in roomy]
        return Axes(round_ticks(view.left, view.right, 4), numbers)

    def draw(self, painter: QPainter, view: Viewport, theme: Theme) -> None:
        bars, colors = self.bars, cluster_colors(self.bars.frame, theme).tolist()
        painter.setPen(NO_PEN)
        for cluster, start, end in self._spans:
            # No more bars than there are pixels to show them.
            count = min(end - start, int((end - start) * view.pixels_per_unit[1] * 2) + 2)
            edges = np.linspace(start, end, count + 1).astype(np.intp)
            x = np.concatenate(([0], bars.values[edges[:-1]].repeat(2), [0]))
            painter.setBrush(color(colors[cluster]))
            painter.drawPolygon(polygon(view.to_pixels(np.column_stack((x, -edges.repeat(2))))))
        draw_cursor(painter, view, theme, float(bars.values.mean()))
        for row in np.flatnonzero(bars.points == self.marked):
            ends = view.to_pixels(np.array([(0, -row - 0.5), (bars.values[row], -row - 0.5)]))
            painter.setPen(pen(theme.ink, 2))
            draw_path(painter, ends)
            draw_dot(painter, QPointF(*ends[1]), 3.5, theme.card, theme.ink)
