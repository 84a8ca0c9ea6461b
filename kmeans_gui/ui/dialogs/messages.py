"""Plain messages and file choosers. None of them blocks."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from kmeans_gui.ui.preferences import preferences


def message(parent: QWidget, title: str, text: str) -> QMessageBox:
    """To be opened by the caller, who may first add buttons."""
    box = QMessageBox(parent)
    box.setWindowTitle(title)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def choose_file(
    parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object], save_as: str = ""
) -> QFileDialog:
    """To open a file, or with a suggested name to save one."""
    dialog = QFileDialog(
        parent, title, str(preferences().value("folder", Path.home().as_posix())), kinds
    )
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(save_as).suffix)
        dialog.selectFile(save_as)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)

    def finish(name: str) -> None:
        preferences().setValue("folder", str(Path(name).parent))
        chosen(Path(name))

    dialog.fileSelected.connect(finish)
    dialog.open()
    return dialog
