"""Help: the list of keys, made from the actions themselves."""

from collections.abc import Iterable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from kmeans_gui.ui.dialogs.base import Dialog
from kmeans_gui.ui.widgets.builders import column
from kmeans_gui.ui.widgets.tables import TableWidget

_ON_THE_PLOT = (
    ("Keyboard pointer: move, or move finely", "Arrows, Shift+Arrows"),
    ("Keyboard pointer: jump to the next star or handle", "J"),
    ("Keyboard pointer: grab and drop", "Enter"),
    ("Keyboard pointer: cancel, or leave", "Esc"),
    ("Zoom the plot or the cost curve", "Mouse wheel"),
    ("Pan the plot", "Drag its background"),
    ("Add or remove a star", "Double-click"),
)


class KeysDialog(Dialog):
    def __init__(self, parent: QWidget, actions: Iterable[QAction]) -> None:
        super().__init__(parent, "Keys")
        native = QKeySequence.SequenceFormat.NativeText
        rows = [
            (action.iconText(), ",  ".join(key.toString(native) for key in action.shortcuts()[:3]))
            for action in actions
            if action.shortcuts()
        ]
        table = TableWidget("Keys", "What each key does", row_height=24)
        table.fill(("To do this", "Press"), [*rows, *_ON_THE_PLOT], left=2)
        self.setLayout(column(table, self.buttons, margins=(14, 12)))
        self.resize(680, 600)
