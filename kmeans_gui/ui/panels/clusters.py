"""The table of each cluster's size, centroid and cost."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView

from kmeans_gui.demo.numbers import coordinate, number
from kmeans_gui.ui.plot.marks import star_icon
from kmeans_gui.ui.session import Session
from kmeans_gui.ui.tables import Table

_MOST_COORDINATES = 6


class ClusterTable(Table):
    def __init__(self, session: Session) -> None:
        tip = "Each cluster's size, centroid and share of the cost"
        super().__init__("Clusters", tip, row_height=30)
        self._session = session
        self.setObjectName("clusters")
        self.setIconSize(QSize(20, 20))
        self.setMouseTracking(True)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.cellEntered.connect(lambda row: session.set_focus(row))
        self.viewportEntered.connect(lambda: session.set_focus(None))
        self.currentCellChanged.connect(self._follow_keyboard)
        session.focus_changed.connect(self._show_focus)
        session.shown.connect(self._show)
        session.theme_changed.connect(self._show)

    def _show(self) -> None:
        if (frame := self._session.frame) is None:
            return
        step, space, theme = frame.step, frame.space, self._session.theme
        sizes = step.grouping.sizes() if step.grouping else None
        spreads = (space.deviations * space.scaling.spread)[:_MOST_COORDINATES].tolist()
        more = ", …" if space.d > _MOST_COORDINATES else ""
        rows = [
            (
                str(star + 1),
                "–" if sizes is None else f"{sizes[star]:,}" if sizes[star] else "empty",
                ", ".join(map(coordinate, centroid, spreads)) + more,
                "–" if step.costs is None else number(step.costs[star]),
            )
            for star, centroid in enumerate(space.scaling.undo(step.centroids).tolist())
        ]
        self.fill(("", "points", "centroid", "cost"), rows, left=1)
        for star, index in enumerate(frame.moment.colors):
            self.cell(star, 0).setIcon(
                star_icon(theme.cluster(index), theme, rows[star][1] == "empty")
            )
        for column, least in ((0, 14), (1, 42), (3, 42)):
            longest = max((texts[column] for texts in rows), key=len, default="")
            width = max(self.fontMetrics().horizontalAdvance(longest), least)
            self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
            self.setColumnWidth(column, min(width, 110) + (42 if column == 0 else 18))

    def _show_focus(self) -> None:
        self.blockSignals(True)
        self.clearSelection() if self._session.focus is None else self.selectRow(
            self._session.focus
        )
        self.blockSignals(False)

    def _follow_keyboard(self, row: int) -> None:
        if self.hasFocus() and row >= 0:
            self._session.set_focus(row)

    def leaveEvent(self, event: QEvent) -> None:
        self._session.set_focus(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._session.set_focus(None)
