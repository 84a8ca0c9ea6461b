"""The preview of a table: a tick for each column, and what will be skipped."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QHeaderView, QLineEdit, QWidget

from kmeans_gui.data.dataset import Source
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.data.tables.table import Reading
from kmeans_gui.demo.numbers import count
from kmeans_gui.errors import InputError
from kmeans_gui.ui.dialogs.base import Dialog
from kmeans_gui.ui.panels.busy import Busy
from kmeans_gui.ui.tables import Table
from kmeans_gui.ui.widgets import STRETCH, button, column, combo, describe, label, row, say, select
from kmeans_gui.ui.worker import Worker

Reader = Callable[[Reading], Source]
_ON, _OFF = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class PreviewDialog(Dialog):
    chosen = Signal(Tabular, int)  # with the number of rows that are used

    def __init__(self, parent: QWidget, source: Tabular, read: Reader | None) -> None:
        """`read` reads the same file again in another way."""
        super().__init__(parent, f"Columns of {source.title}", "Cluster")
        self._source, self._read, self._reading = source, read, Reading()
        self._used, self._code = 0, ""
        self.worker = Worker(self)
        self.worker.failed.connect(self._refuse)
        self.table = Table("Columns", "Tick the columns to cluster on")
        self.table.setProperty("role", "")
        self.table.itemChanged.connect(self._choose)
        self.sheet = combo(
            "Sheet", "Which sheet to read", lambda name: self._read_again(sheet=name, header=None)
        )
        self.decimal = combo(
            "Decimal mark",
            "What 1,234 means in this file",
            lambda mark: self._read_again(decimal=mark),
        )
        self.decimal.setPlaceholderText("Choose…")
        self.decimal.addItem("Point: 1,234 is over a thousand", ".")
        self.decimal.addItem("Comma: 1,234 is a little over one", ",")
        self.header = describe(
            QCheckBox("The first row names the columns"), "Header", "Untick if it is data"
        )
        self.header.clicked.connect(lambda on: self._read_again(header=on))
        self.missing = describe(
            QLineEdit(), "Missing values", "Codes that mean missing, parted by semicolons"
        )
        self.missing.setText("; ".join(source.missing))
        self.missing.setPlaceholderText("Empty cells and NA, and for example: -200; unknown")
        self.missing.textChanged.connect(self._choose)
        self._offer = button(
            "Treat as missing", "Skip the rows that have this code", self._take_code, "small"
        )
        self._offer.hide()
        self.groups = combo(
            "True groups", "Known groups, to compare the clusters with", lambda _: self._choose()
        )
        self.names = combo("Point names", "Shown when you point at a dot", lambda _: self._choose())
        self._form = form = QFormLayout()
        form.addRow("Sheet", self.sheet)
        form.addRow("Decimal mark", self.decimal)
        form.addRow("Missing values", row(self.missing, self._offer))
        form.addRow("True groups", self.groups)
        form.addRow("Point names", self.names)
        form.addRow("", self.header)
        self.summary = label(role="muted", wrap=True)
        heading = row(
            label("Tick the columns to cluster on", "heading"),
            STRETCH,
            button(
                "All", "Tick every column of measurements", lambda: self._tick_all(True), "small"
            ),
            button("None", "Untick every column", lambda: self._tick_all(False), "small"),
        )
        footer = row(Busy(self.worker, self.reject), self.buttons)
        self.setLayout(
            column(heading, self.table, form, self.summary, self.problem, footer, margins=(14, 12))
        )
        self.resize(720, min(600, parent.height()))
        self._show(source)

    def _show(self, source: Source) -> None:
        assert isinstance(source, Tabular)
        self._source, table = source, source.table
        top = table.cells.rows(0, min(4, table.n_rows))
        rows = [
            (
                each.name,
                "   ".join(" ".join(cells[index].split())[:20] or "–" for cells in top),
                each.left_out,
            )
            for index, each in enumerate(table.columns)
        ]
        self.table.fill(("column", "first rows", "left out because"), rows, left=3)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.blockSignals(True)
        for index, each in enumerate(table.columns):
            cell, flags = self.table.cell(index, 0), Qt.ItemFlag
            cell.setCheckState(_ON if index in source.columns else _OFF)
            cell.setFlags(
                flags.NoItemFlags
                if each.numbers is None
                else flags.ItemIsEnabled | flags.ItemIsUserCheckable | flags.ItemIsSelectable
            )
        self.table.blockSignals(False)
        _offer(self.sheet, [(name, name) for name in table.sheets], table.sheet)
        columns = [("None", -1), *((each.name, index) for index, each in enumerate(table.columns))]
        for box, current in ((self.groups, source.groups), (self.names, source.names)):
            _offer(box, columns, -1 if current is None else current)
        self.header.setChecked(table.has_header)
        select(self.decimal, self._reading.decimal)
        doubt = self._reading.decimal is not None or any(each.ambiguous for each in table.columns)
        for control, applies in (
            (self.sheet, len(table.sheets) > 1),
            (self.decimal, doubt),
            (self.header, True),
        ):
            self._form.setRowVisible(control, applies and self._read is not None)
        self._choose()

    def _read_again(self, **changes: Any) -> None:
        self._reading = replace(self._reading, **changes)
        self.confirm.setEnabled(False)
        if read := self._read:
            self.worker.submit(map(read, [self._reading]), self._show)

    def _tick_all(self, on: bool) -> None:
        columns = self._source.table.columns
        ticked = tuple(index for index, each in enumerate(columns) if on and not each.left_out)
        self._show(replace(self._source, columns=ticked))

    def _take_code(self) -> None:
        self.missing.setText("; ".join((*self._source.missing, self._code)))

    def _choose(self) -> None:
        groups, names = (
            None if box.currentData() < 0 else box.currentData()
            for box in (self.groups, self.names)
        )
        self._source = replace(
            self._source,
            columns=tuple(
                i for i in range(self.table.rowCount()) if self.table.cell(i, 0).checkState() == _ON
            ),
            missing=tuple(filter(None, map(str.strip, self.missing.text().split(";")))),
            groups=groups,
            names=names,
        )
        self._used = 0
        self.worker.submit(_tried(self._source), self._summarize)

    def _summarize(self, tried: tuple[int, tuple[str, ...], str]) -> None:
        self._used, notes, self._code = tried
        columns = count(len(self._source.columns), "column")
        size = f"{count(self._used, 'row')} and {columns} will be clustered."
        self.summary.setText(
            " ".join((size, *(note for note in notes if not note.startswith("Left out"))))
        )
        self._offer.setText(f"Treat {self._code} as missing")
        self._offer.setVisible(bool(self._code))
        say(self.problem, "")
        self.confirm.setEnabled(True)

    def _refuse(self, error: InputError) -> None:
        self.summary.clear()
        say(self.problem, re.sub(r" \(--\w+\)", "", str(error)))
        self.confirm.setEnabled(False)

    def accept(self) -> None:
        self.worker.settle()
        if self._used and self.confirm.isEnabled():
            self.chosen.emit(self._source, self._used)
            super().accept()

    def done(self, result: int) -> None:
        self.worker.stop()
        super().done(result)


def _tried(source: Tabular) -> Iterator[tuple[int, tuple[str, ...], str]]:
    dataset = source.dataset()
    yield len(dataset.values), dataset.notes, source.likely_missing()


def _offer(box: QComboBox, items: Sequence[tuple[str, object]], current: object) -> None:
    box.clear()
    for text, key in items:
        box.addItem(text, key)
    select(box, current)
