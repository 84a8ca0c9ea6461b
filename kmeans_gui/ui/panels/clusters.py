"""The table of each cluster's size, centroid and cost."""

from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QInputDialog

from kmeans_gui.demo import intents
from kmeans_gui.demo.numbers import coordinate, number
from kmeans_gui.ui.draw.colors import is_photo, star_colors
from kmeans_gui.ui.draw.marks import star_icon
from kmeans_gui.ui.session import Session
from kmeans_gui.ui.tables import Table
from kmeans_gui.ui.widgets import plain_tip

_MOST_COORDINATES = 6


class ClusterTable(Table):
    def __init__(self, session: Session) -> None:
        tip = "Each cluster's size, centroid and share of the cost. Double-click to name it."
        super().__init__("Clusters", tip, row_height=30)
        self._session = session
        self.setObjectName("clusters")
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
        step, space, theme = frame.step, frame.space, self._session.theme
        grouping = step.grouping or frame.moment.groups
        sizes = grouping.sizes() if grouping else None
        spreads = (space.deviations * space.scaling.spread)[:_MOST_COORDINATES].tolist()
        spreads = [255.0] * 3 if is_photo(frame) else spreads
        names = frame.names
        more = ", …" if space.d > _MOST_COORDINATES else ""
        rows = [
            (
                f"{star + 1}  {names[star]}".strip(),
                "–" if sizes is None else f"{sizes[star]:,}" if sizes[star] else "empty",
                ", ".join(map(coordinate, centroid, spreads)) + more if frame.has_stars else "–",
                "–" if step.costs is None else number(step.costs[star]),
            )
            for star, centroid in enumerate(frame.centroids.tolist())
        ]
        self.fill(
            ("", "points", "centroid", frame.method.words.objective.split()[-1]), rows, left=1
        )
        for star, rgb in enumerate(star_colors(frame, theme).tolist()):
            self.cell(star, 0).setIcon(star_icon(rgb, theme, rows[star][1] == "empty"))
            if space.d > 2:  # too long for its cell
                pairs = zip(
                    space.dataset.columns,
                    rows[star][2].split(", ")[:_MOST_COORDINATES],
                    strict=False,
                )
                self.cell(star, 2).setToolTip(plain_tip(", ".join(map(" ".join, pairs)) + more))
        for column, least in ((0, 14), (1, 42), (3, 42)):
            longest = max((texts[column] for texts in rows), key=len, default="")
            width = max(self.fontMetrics().horizontalAdvance(longest), least)
            self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
            self.setColumnWidth(column, min(width, 110) + (42 if column == 0 else 18))

    def _ask_name(self, star: int) -> None:
        if (frame := self._session.frame) is None:
            return
        dialog = QInputDialog(self.window())
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Name a cluster")
        dialog.setLabelText(f"What is cluster {star + 1}?")
        dialog.setTextValue(frame.names[star])
        name_it = partial(intents.named, color=frame.moment.colors[star])
        dialog.textValueSelected.connect(
            lambda name: self._session.change("Name a cluster", partial(name_it, name=name))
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
