"""Which exercise sheets to print."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QCheckBox, QFormLayout, QSpinBox, QWidget

from kmeans_gui.errors import InputError
from kmeans_gui.export.sheets import write_key, write_sheets
from kmeans_gui.files import unused
from kmeans_gui.i18n import tr
from kmeans_gui.model.exercises import generator
from kmeans_gui.model.exercises.exercise import Exercise
from kmeans_gui.ui.dialogs.base import Dialog
from kmeans_gui.ui.widgets.builders import column, describe, label
from kmeans_gui.ui.widgets.choices import combo, offer

SaveAs = Callable[[str, Callable[[Path], list[Path]]], None]


class SheetsDialog(Dialog):
    def __init__(self, parent: QWidget, on_screen: Exercise | None, save_as: SaveAs) -> None:
        super().__init__(parent, tr("Exercise sheets"), tr("Export…"))
        self._on_screen, self._save_as, form = on_screen, save_as, QFormLayout()
        self.own = QCheckBox(tr("Only the exercise on screen"))
        self.own.setChecked(bool(on_screen))
        self.own.setEnabled(bool(on_screen))
        self.numbers = {}
        for name, title, value, low, high in (
            ("count", tr("Variants"), 30, 1, generator.MOST_VARIANTS),
            ("seed", tr("Seed"), 0, 0, 999_999),
            ("n", tr("Points"), 8, 4, generator.MOST_POINTS),
            ("k", tr("Clusters (K)"), 2, 2, generator.MOST_CLUSTERS),
            ("dimensions", tr("Dimensions"), 2, 1, 2),
        ):
            self.numbers[name] = box = describe(QSpinBox(), title, title)
            box.setObjectName(name)
            box.setRange(low, high)
            box.setValue(value)
            form.addRow(title, box)
        self.method, self.paper = (
            combo(title, title, bool) for title in (tr("Method"), tr("Paper"))
        )
        offer(self.method, {"k-means": tr("K-means"), "k-medians": tr("K-medians")}, "k-means")
        inches = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        offer(self.paper, {"a4": "A4", "letter": tr("Letter")}, "letter" if inches else "a4")
        self.local_minimum = QCheckBox(tr("Ends in a local minimum"))
        form.addRow(tr("Method"), self.method)
        form.addRow("", self.local_minimum)
        form.addRow(tr("Paper"), self.paper)
        self.own.toggled.connect(self._follow)
        self._follow()
        note = label(tr("The solutions and the answer key are saved beside the sheets."), "note")
        self.setLayout(column(self.own, form, note, self.problem, self.buttons, margins=(14, 12)))

    def _follow(self) -> None:
        for control in (*self.numbers.values(), self.method, self.local_minimum):
            control.setEnabled(not self.own.isChecked())

    def accept(self) -> None:
        numbers = {name: box.value() for name, box in self.numbers.items()}
        count, paper = numbers.pop("count"), self.paper.currentData()
        method, local = self.method.currentData(), self.local_minimum.isChecked()
        first = generator.Variant(**numbers, method_name=method, local_minimum=local)
        own = self._on_screen if self.own.isChecked() else None
        try:
            if not own:
                first.check()
        except InputError as error:
            self.problem.setText(str(error))
            return

        def write(path: Path) -> list[Path]:
            made = [own] if own else list(generator.variants(first, count))
            write_sheets(made, path, paper, solved=False)
            solutions = unused(path.with_stem(f"{path.stem}-solutions"))
            write_sheets(made, solutions, paper, solved=True)
            write_key(made, key := unused(path.with_name(f"{path.stem}-key.csv")))
            return [solutions, key]

        super().accept()
        self._save_as("sheets.pdf", write)
