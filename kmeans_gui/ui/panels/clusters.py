"""The table of each cluster's size, centroid and cost."""

import re
from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFocusEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QInputDialog

from kmeans_gui.graphics.colors import cluster_colors, is_photo
from kmeans_gui.graphics.marks import star_icon
from kmeans_gui.model import intents
from kmeans_gui.model.numbers import coordinate, number
from kmeans_gui.ui.state.session import Session
from kmeans_gui.ui.widgets.builders import plain_tip
from kmeans_gui.ui.widgets.tables import TableWidget

_MOST_COORDINATES = 6


class ClusterTable(TableWidget):
    def __init__(self, session: Session) -> None:
        tip = "Each cluster's size, centroid and share of the cost. Double-click to name it."
        super().__init__("Clusters", tip, row_height=30)
        self._session, self._longest = session, [""] * 4
        self._colors: list[int] = []
        self.setObjectName("clusters")
        self.verticalScrollBar().valueChanged.connect(self._show_icons)
        self.setIconSize(QSize(20, 20))
        self.setMouseTracking(True)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.cellEntered.connect(lambda row: session.set_focus(row))
        self.viewportEntered.connect(lambda: session.set_focus(None))
        self.cellActivated.connect(self._ask_name)
        self.currentCellChanged.connect(self._follow_keyboard)
        session.focus_changed.connect(self._show_focus)
        session.shown.connect(self._show)
        session.theme_changed.connect(self._show)

    def _show(self) -> None:
        if (frame := self._session.frame) is None:
            return
        step, prepared, theme = frame.step, frame.prepared, self._session.theme
        assignment = step.assignment or frame.entry.groups
        sizes = assignment.sizes() if assignment else None
        spreads = (prepared.deviations * prepared.scaling.spread)[:_MOST_COORDINATES].tolist()
        spreads = [255.0] * 3 if is_photo(frame) else spreads
        names = frame.names
        more = ", …" if prepared.d > _MOST_COORDINATES else ""
        rows = [
            (
                f"{cluster + 1}  {names[cluster]}".strip(),
                "–" if sizes is None else f"{sizes[cluster]:,}" if sizes[cluster] else "empty",
                ", ".join(map(coordinate, centroid, spreads)) + more
                if frame.has_centroids
                else "–",
                "–" if step.costs is None else number(step.costs[cluster]),
            )
            for cluster, centroid in enumerate(frame.centroids.tolist())
        ]
        self._colors = []
        self.fill(
            ("", "points", "centroid", frame.method.words.objective.split()[-1]), rows, left=1
        )
        self._colors = cluster_colors(frame, theme).tolist()
        self._show_icons()
        for cluster in range(len(rows)):
            if prepared.d > 2:  # too long for its cell
                pairs = zip(
                    prepared.dataset.columns,
                    rows[cluster][2].split(", ")[:_MOST_COORDINATES],
                    strict=False,
                )
                self.cell(cluster, 2).setToolTip(plain_tip(", ".join(map(" ".join, pairs)) + more))
        # Digits differ in width, so the longest text is measured as if each were the widest.
        longest = (max((row[i] for row in rows), key=len, default="") for i in range(4))
        self._longest = [re.sub(r"\d", "4", text) for text in longest]
        self._fit_columns()

    def _show_icons(self) -> None:
        """For the rows in view only: hundreds of them take long to draw."""
        first = max(self.rowAt(0), 0)
        in_view = self.height() // self.verticalHeader().defaultSectionSize() + 1
        for cluster, rgb in list(enumerate(self._colors))[first : first + in_view]:
            empty = self.cell(cluster, 1).text() == "empty"
            self.cell(cluster, 0).setIcon(star_icon(rgb, self._session.theme, empty))

    def _fit_columns(self) -> None:
        """Short of room, the centroid gives way to the name, the size and the cost."""
        needed = [self.fontMetrics().horizontalAdvance(text) for text in self._longest]
        room, header = self.viewport().width(), self.horizontalHeader()
        widths = {1: max(needed[1], 38) + 16, 3: max(needed[3], 38) + 16}
        widths[0] = min(needed[0] + 42, room - sum(widths.values()))
        if self.columnCount():
            squeezed = room - sum(widths.values()) < 70
            self.setColumnHidden(2, squeezed)
            for column, width in widths.items():
                stretch = squeezed and column == 0
                modes = QHeaderView.ResizeMode
                header.setSectionResizeMode(column, modes.Stretch if stretch else modes.Fixed)
                self.setColumnWidth(column, width)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_icons()
        self._fit_columns()

    def _ask_name(self, cluster: int) -> None:
        if (frame := self._session.current_frame) is None:
            return
        dialog = QInputDialog(self.window())
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Name a cluster")
        dialog.setLabelText(f"What is cluster {cluster + 1}?")
        dialog.setTextValue(frame.names[cluster])
        name_it = partial(
            intents.named, color=frame.entry.colors[cluster], old=frame.cluster_names[cluster]
        )
        dialog.textValueSelected.connect(
            lambda name: self._session.change("Name a cluster", partial(name_it, text=name))
        )
        dialog.open()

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
