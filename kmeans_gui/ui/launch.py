"""Opens a window, from the command line, a script or IPython."""

from __future__ import annotations

import locale
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from kmeans_gui.model.settings import Settings
from kmeans_gui.ui.system import check_system

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from kmeans_gui.ui.window import Window

# A window that nobody refers to would be collected while it is open.
_windows: list[Window] = []


def application() -> QApplication:
    core = sys.modules.get("PySide6.QtCore")
    if core is None or core.QCoreApplication.instance() is None:
        check_system()
    from PySide6.QtWidgets import QApplication

    app = QApplication.instance()
    if not isinstance(app, QApplication):
        before = locale.setlocale(locale.LC_ALL)
        app = QApplication(["kmeans-gui"])
        locale.setlocale(locale.LC_ALL, before)  # Qt sets it for the whole process
        app.setStyle("Fusion")
    return app


def application_without_display() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()


def open_window(
    settings: Settings, *, block: bool, prepare: Callable[[Window], None] = lambda _: None
) -> Window:
    application()
    from shiboken6 import isValid

    from kmeans_gui.ui.window import Window

    window = Window(settings)
    _windows[:] = [*(old for old in _windows if isValid(old) and old.isVisible()), window]
    prepare(window)
    window.show()
    window.document.offer_recovery()
    if block:
        run_until_closed(window)
    elif (
        shell := "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    ) and not getattr(shell, "active_eventloop", None):
        with suppress(NotImplementedError):  # a shell with no prompt has no loop to join
            shell.enable_gui("qt6")
    return window


def run_until_closed(window: Window) -> None:
    from PySide6.QtCore import QEventLoop, QTimer

    from kmeans_gui.ui.error_dialog import reporting_errors

    loop = QEventLoop(window)
    window.closed.connect(loop.quit)
    # Python handles Ctrl-C only while it runs, so a timer lets it run now and then.
    heartbeat = QTimer(loop)
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start(200)
    before = signal.signal(signal.SIGINT, lambda *_: window.close_unasked(keep_copy=True))
    try:
        with reporting_errors(window):
            loop.exec()
    finally:
        heartbeat.stop()
        signal.signal(signal.SIGINT, before)
