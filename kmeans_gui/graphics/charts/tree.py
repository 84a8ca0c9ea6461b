"""The top of a hierarchy's tree, and the cut that gives the clusters on screen."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from kmeans_gui.graphics.axes import Axes, round_ticks
from kmeans_gui.graphics.marks import draw_path, draw_pill
from kmeans_gui.graphics.paint import pen
from kmeans_gui.graphics.palette import Theme
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.model.exercises.working import point_name
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.panels import MOST_LEAF_NAMES
from kmeans_gui.model.scenes import Limits

LEAST_LEAVES = 30


class CutTree:
    def __init__(self, frame: Frame, mark: str = "K =") -> None:
        """`mark` stands on the cut, before the number of clusters."""
        assert frame.step.story is not None
        self.frame, self._mark = frame, mark
        self._tree = frame.step.story.tree
        self.splits = self._tree.splits[: max(frame.k + 8, LEAST_LEAVES) - 1]
        self._order = [0]  # the leaves from left to right
        for new, split in enumerate(self.splits, 1):
            self._order.insert(self._order.index(split.parent) + 1, new)

    @property
    def limits(self) -> Limits:
        return (-1, len(self.splits) + 1), (0, (self.splits[0].height or 1) * 1.12)

    def axes(self, view: Viewport) -> Axes:
        names = []
        if self.frame.prepared.n <= MOST_LEAF_NAMES:  # then each leaf is one point
            leaves = self._tree.labels(self.frame.prepared.n).tolist()
            names = [
                (float(x), point_name(leaves.index(leaf))) for x, leaf in enumerate(self._order)
            ]
        return Axes(names, round_ticks(view.bottom, view.top, view.height / 55))

    def cut_height(self, k: int) -> float:
        heights = [self.splits[0].height * 1.12, *(split.height for split in self.splits), 0]
        return float(heights[k - 1] + heights[k]) / 2

    def draw(self, painter: QPainter, view: Viewport, theme: Theme) -> None:
        clusters = self.frame.step.k
        owners = [0]  # each leaf's cluster
        for new, split in enumerate(self.splits, 1):
            owners.append(new if new < clusters else owners[split.parent])
        tops = {leaf: (float(place), 0.0) for place, leaf in enumerate(self._order)}
        for new, (parent, _, height) in reversed(list(enumerate(self.splits, 1))):
            (left, left_top), (right, right_top) = tops[parent], tops[new]
            middle, cut = (left + right) / 2, min(self.cut_height(clusters), height)
            for leaf, x, top in ((parent, left, left_top), (new, right, right_top)):
                painter.setPen(
                    pen(theme.muted if new < clusters else theme.cluster(owners[new]), 1.6)
                )
                draw_path(
                    painter, view.to_pixels(np.array([(x, top), (x, height), (middle, height)]))
                )
                painter.setPen(pen(theme.cluster(owners[leaf]), 1.6))
                draw_path(painter, view.to_pixels(np.array([(x, top), (x, max(cut, top))])))
            tops[parent] = middle, height
        y = view.to_pixels(np.array((0, self.cut_height(clusters))))[1]
        painter.setPen(pen(theme.accent, 2, dashed=True))
        painter.drawLine(QPointF(0, y), QPointF(view.width, y))
        area = QRectF(0, 0, view.width, view.height)
        draw_pill(
            painter,
            QPointF(view.width, y - 10),
            f"{self._mark} {clusters}",
            theme,
            area,
            strong=True,
        )
