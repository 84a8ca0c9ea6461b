"""Ward's tree as a control: its cut is dragged to set K."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QPainter

from kmeans_gui.graphics.axes import Axes
from kmeans_gui.graphics.charts.tree import LEAST_LEAVES, CutTree, has_tree
from kmeans_gui.graphics.palette import Theme
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.model import intents
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.timeline import END
from kmeans_gui.ui.canvas.chart import Chart
from kmeans_gui.ui.state.session import Session


class Dendrogram(Chart):
    title = "Tree"
    tip = "Each bar is a merge, at the height of its distance. Drag the cut to set K"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(self.tip)
        self._session = session
        self.tree: CutTree | None = None
        self.viewport().setCursor(Qt.CursorShape.SizeVerCursor)
        session.themed(self)

    def applies(self, frame: Frame) -> bool:
        return has_tree(frame)

    def show_frame(self, frame: Frame, theme: Theme) -> None:
        self.tree = CutTree(frame)
        self.set_range(*self.tree.limits)

    def axes_for(self, view: Viewport) -> Axes:
        return self.tree.axes(view) if self.tree else Axes()

    def draw(self, painter: QPainter, view: Viewport) -> None:
        if self.tree:
            self.tree.draw(painter, view, self.theme, "↕")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._session.begin_gesture("Cut the tree")
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        session = self._session
        if session.in_gesture and self.tree and event.buttons():
            height = self.view.to_data(self.spot(event))[1]
            # Held short of the leaves, or the tree would keep growing under the pointer.
            most = max(self.tree.frame.k, LEAST_LEAVES - 8)
            k = min(1 + sum(1 for split in self.tree.splits if split.height > height), most)
            session.preview(intents.with_run(session.settings, k=k), END)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._session.end_gesture()
