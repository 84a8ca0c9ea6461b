"""The table of blob centers."""

from PySide6.QtWidgets import QTableWidgetItem, QWidget

from kmeans_gui.data.blobs import Blob, another_blob
from kmeans_gui.i18n import localized, tr
from kmeans_gui.model import intents
from kmeans_gui.ui.state.session import Session
from kmeans_gui.ui.widgets.builders import STRETCH, button, column, describe, label, row
from kmeans_gui.ui.widgets.fields import read_number
from kmeans_gui.ui.widgets.forms import Problem
from kmeans_gui.ui.widgets.tables import TableWidget

_ROW_HEIGHT = 27
_MOST_ROWS = 4


class BlobTable(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._blobs: tuple[Blob, ...] = ()
        self._columns: tuple[str, ...] = ()
        tip = tr("Where the data's blobs are. Click a number to change it. Blobs do not change K.")
        self.table = TableWidget(tr("Blob centers"), tip, editable=True, row_height=_ROW_HEIGHT)
        self.table.itemChanged.connect(self._edit)
        add = describe(button("+", "", self._add, "square"), tr("Add a blob"), tr("Add a blob"))
        tip = tr("Remove the selected blob, or else the last")
        remove = describe(button("−", "", self._remove, "square"), tr("Remove a blob"), tip)
        heading = row(label(tr("Blob centers"), "muted"), STRETCH, add, remove, gap=4)
        self.setLayout(
            column(
                heading,
                self.table,
                Problem(session, tr("Edit blob"), tr("Add blob"), tr("Remove blob")),
                gap=5,
            )
        )

    def show_blobs(self, blobs: tuple[Blob, ...], dimensions: int) -> None:
        self._blobs, self._columns = blobs, (*"xyz"[:dimensions], "spread")
        rows = [[_text(getattr(blob, name)) for name in self._columns] for blob in blobs]
        self.table.fill((*self._columns[:-1], tr("spread")), rows)
        self.table.setFixedHeight(26 + _ROW_HEIGHT * min(len(blobs), _MOST_ROWS))

    def _edit(self, item: QTableWidgetItem) -> None:
        name, text = self._columns[item.column()], item.text()
        self._session.change(
            tr("Edit blob"),
            lambda now: intents.with_blob(now, item.row(), **{name: read_number(text)}),
        )
        self.show_blobs(self._blobs, len(self._columns) - 1)

    def _add(self) -> None:
        blobs = (*self._blobs, another_blob(self._blobs))
        self._session.change(tr("Add blob"), lambda now: intents.with_blobs(now, blobs))
        self.table.scrollToBottom()

    def _remove(self) -> None:
        selected = self.table.selectedIndexes()
        index = selected[0].row() if selected else len(self._blobs) - 1
        blobs = self._blobs[:index] + self._blobs[index + 1 :]
        self._session.change(tr("Remove blob"), lambda now: intents.with_blobs(now, blobs))


def _text(value: float) -> str:
    plain = abs(value) < 1e5 and round(value, 1) == value
    return localized(format(value, "z.1f" if plain else ".5g"))
