"""The top of Ward's tree, with a cut that is dragged to set K."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from kmeans_gui.demo import intents
from kmeans_gui.demo.frame import Frame
from kmeans_gui.demo.timeline import END
from kmeans_gui.engine.methods.ward import Split, tree_of
from kmeans_gui.render.palette import Theme
from kmeans_gui.render.viewport import Viewport
from kmeans_gui.ui.draw.axes import Axes, round_ticks
from kmeans_gui.ui.draw.marks import draw_path, draw_pill
from kmeans_gui.ui.plot.chart import Chart
from kmeans_gui.ui.session import Session
from kmeans_gui.ui.style import pen

_LEAST_LEAVES = 30


class Dendrogram(Chart):
    title = "Tree"
    tip = "Each bar is a merge, at the height of its distance. Drag the cut to set K"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(self.tip)
        self._session = session
        self.frame: Frame | None = None
        self.splits: tuple[Split, ...] = ()
        self.viewport().setCursor(Qt.CursorShape.SizeVerCursor)
        session.themed(self)

    def applies(self, frame: Frame) -> bool:
        return not frame.method.iterative and not frame.waiting and frame.space.n > 1

    def show_frame(self, frame: Frame, theme: Theme) -> None:
        self.frame = frame
        self.splits = tree_of(frame.space.points).splits[: max(frame.k + 8, _LEAST_LEAVES) - 1]
        self.set_range((-1, len(self.splits) + 1), (0, (self.splits[0].height or 1) * 1.12))

    def axes_for(self, view: Viewport) -> Axes:
        return Axes((), round_ticks(view.bottom, view.top, view.height / 55))

    def cut_height(self, k: int) -> float:
        heights = [self.splits[0].height * 1.12, *(split.height for split in self.splits), 0]
        return (heights[k - 1] + heights[k]) / 2

    def draw(self, painter: QPainter, view: Viewport) -> None:
        if self.frame is None:
            return
        theme, clusters = self.theme, len(self.frame.step.centroids)
        order, owners = [0], [0]  # the leaves from left to right, and each one's cluster
        for new, split in enumerate(self.splits, 1):
            order.insert(order.index(split.parent) + 1, new)
            owners.append(new if new < clusters else owners[split.parent])
        tops = {leaf: (float(place), 0.0) for place, leaf in enumerate(order)}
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
        area = self.box.rect()
        draw_pill(painter, QPointF(view.width, y), f"↕ {clusters}", theme, area, strong=True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._session.begin_gesture("Cut the tree")
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        session = self._session
        if session.in_gesture and self.frame and event.buttons():
            height = self.view.to_data(self.spot(event))[1]
            # Held short of the leaves, or the tree would keep growing under the pointer.
            most = max(self.frame.k, _LEAST_LEAVES - 8)
            k = min(1 + sum(split.height > height for split in self.splits), most)
            session.preview(intents.with_run(session.settings, k=k), END)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._session.end_gesture()
