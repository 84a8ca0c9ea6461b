"""The look and the filling that all tables share."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from kmeans_gui.model.tables import TextTable
from kmeans_gui.ui.widgets.builders import by_tab_only, describe, plain_tip

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class TableWidget(QTableWidget):
    def __init__(
        self, name: str, tip: str, *, editable: bool = False, row_height: int = 26
    ) -> None:
        super().__init__()
        describe(self, name, tip)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(row_height)
        self.verticalHeader().setDefaultSectionSize(row_height)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setDefaultAlignment(RIGHT)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setFixedHeight(24)
        self._row_height, self._marked = row_height, set[tuple[int, int]]()
        self._headers: Sequence[str] = ()
        self._least_first: int | None = None  # set once it is sized to its contents
        triggers = QAbstractItemView.EditTrigger
        if editable:
            self.setEditTriggers(
                triggers.DoubleClicked | triggers.EditKeyPressed | triggers.AnyKeyPressed
            )
            self.clicked.connect(self._edit_clicked)
        else:
            self.setEditTriggers(triggers.NoEditTriggers)
            self.setProperty("role", "plain")
            by_tab_only(self)

    def _edit_clicked(self) -> None:
        if self.state() != QAbstractItemView.State.EditingState:
            self.edit(self.currentIndex())

    def fill(self, headers: Sequence[str], rows: Sequence[Sequence[str]], *, left: int = 0) -> None:
        """Keeps the cells that are there. The first `left` columns are text; the rest, numbers."""
        self.blockSignals(True)
        if headers != self._headers:
            self._headers = headers
            self.setColumnCount(len(headers))
            for index, text in enumerate(headers):
                item = QTableWidgetItem(text)
                item.setTextAlignment(LEFT if index < left else RIGHT)
                item.setToolTip(plain_tip(text))
                self.setHorizontalHeaderItem(index, item)
        self.setRowCount(len(rows))
        for row, texts in enumerate(rows):
            for index, text in enumerate(texts):
                if (cell := self.item(row, index)) is None:
                    cell = QTableWidgetItem()
                    cell.setTextAlignment(LEFT if index < left else RIGHT)
                    self.setItem(row, index, cell)
                cell.setText(text)
        self.blockSignals(False)

    def show_table(self, table: TextTable, scale: float = 1.0) -> None:
        if self.verticalHeader().defaultSectionSize() != (
            height := round(self._row_height * scale)
        ):
            self.verticalHeader().setMinimumSectionSize(height)
            self.verticalHeader().setDefaultSectionSize(height)
            self.horizontalHeader().setFixedHeight(round(24 * scale))
        self.fill(table.headers, table.rows, left=1)
        marked = {(row, column) for row, column in enumerate(table.marked) if column}
        (bold := QFont()).setBold(True)
        for row, column in marked ^ self._marked:
            if cell := self.item(row, column):
                cell.setData(Qt.ItemDataRole.FontRole, bold if (row, column) in marked else None)
        for row, column in marked:
            self.cell(row, column).setText(f"✓ {table.rows[row][column]}")
        self._marked = marked

    def cell(self, row: int, column: int) -> QTableWidgetItem:
        found = self.item(row, column)
        assert found is not None
        return found

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._least_first is not None and event.size().width() != event.oldSize().width():
            self.size_to_contents(self._least_first)

    def size_to_contents(self, least_first: int = 0) -> None:
        """For tables with many columns, which scroll sideways rather than cut a number.

        With `least_first`, the names in the first column are shortened before that.
        """
        self._least_first = least_first
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.resizeColumnsToContents()
        if least_first and (over := self.horizontalHeader().length() - self.viewport().width()) > 0:
            self.setColumnWidth(0, max(self.columnWidth(0) - over, least_first))
            for row in range(self.rowCount()):
                self.cell(row, 0).setToolTip(plain_tip(self.cell(row, 0).text()))
        if self.horizontalHeader().length() < self.viewport().width():
            spare = self.viewport().width() - self.horizontalHeader().length()
            for index in range(self.columnCount()):
                self.setColumnWidth(index, self.columnWidth(index) + spare // self.columnCount())
