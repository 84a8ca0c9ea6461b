"""What all dialogs share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from kmeans_gui.i18n import tr
from kmeans_gui.ui.widgets.builders import label


class Dialog(QDialog):
    """Shown with `open`, which does not block, and deleted when it closes."""

    def __init__(
        self, parent: QWidget, title: str, confirm: str = "", *, cancellable: bool = True
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.problem = label(role="problem", wrap=True)
        self.buttons = QDialogButtonBox()
        roles = QDialogButtonBox.ButtonRole
        if cancellable:
            self.buttons.addButton(tr("Cancel") if confirm else tr("Close"), roles.RejectRole)
        if confirm:
            self.confirm = self.buttons.addButton(confirm, roles.AcceptRole)
            self.confirm.setDefault(True)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
