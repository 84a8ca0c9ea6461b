"""Before a save: what else of a table or a photo the demo should hold."""

from PySide6.QtWidgets import QCheckBox, QWidget

from kmeans_gui.i18n import tr
from kmeans_gui.model.file.extras import Extra, Kept
from kmeans_gui.ui.dialogs.base import Dialog
from kmeans_gui.ui.widgets.builders import STRETCH, column, describe, label, literal, row


class ExtrasDialog(Dialog):
    def __init__(self, parent: QWidget, extras: list[Extra], kept: Kept) -> None:
        """Accepting it changes `kept`."""
        super().__init__(parent, tr("What the demo holds"), tr("Save"))
        self._kept, self._ticks = kept, dict[Extra, QCheckBox]()
        text = tr(
            "Whoever gets the demo gets the data that is clustered. "
            "The rest is left out, unless you tick it."
        )
        layout = column(label(text, wrap=True), margins=(14, 12))
        for index, extra in enumerate(extras):
            if not index or extra.owner is not extras[index - 1].owner:
                layout.addWidget(label(extra.owner.name, "heading", wrap=True))
            title, details = extra.title, extra.details
            tick = self._ticks[extra] = describe(QCheckBox(literal(title)), title, details)
            tick.setChecked(extra.parts <= kept.get(extra.owner, frozenset()))
            layout.addLayout(
                column(tick, row(22, label(details, "muted", wrap=True), gap=0), gap=0)
            )
        layout.addLayout(column(STRETCH, 6, self.buttons))
        self.setLayout(layout)
        self.setMinimumWidth(460)

    def accept(self) -> None:
        for extra, tick in self._ticks.items():
            before = self._kept.get(extra.owner, frozenset())
            self._kept[extra.owner] = (
                before | extra.parts if tick.isChecked() else before - extra.parts
            )
        super().accept()
