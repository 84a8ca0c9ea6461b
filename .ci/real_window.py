"""Starts the installed command and clicks its main button until the run converges."""

import sys
from importlib.metadata import entry_points
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFontInfo
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import kmeans_gui

assert Path(kmeans_gui.__file__).is_relative_to(Path.cwd()), kmeans_gui.__file__
app = QApplication([])
seen = []


def click_through():
    (window,) = (widget for widget in app.topLevelWidgets() if widget.isVisible())
    try:
        assert QTest.qWaitForWindowExposed(window)
        for _ in range(11):
            QTest.mouseClick(window.caption_panel.main, Qt.MouseButton.LeftButton)
            QTest.qWait(30)
        seen.extend((window.caption_panel.title.text(), QFontInfo(window.font()).family()))
    finally:
        window.close()


QTimer.singleShot(0, click_through)
status = entry_points(group="console_scripts")["kmeans-gui"].load()([])
print("Real window:", *seen)
sys.exit(status or seen != ["Converged after 6 iterations", "Inter"])
