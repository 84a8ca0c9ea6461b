"""Opens a window, from the command line, a script or IPython."""

from __future__ import annotations

import locale
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr
from kmeans_gui.model.settings import Settings
from kmeans_gui.ui.system import check_system

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from kmeans_gui.ui.window import Window

# A window that nobody refers to would be collected while it is open.
_windows: list[Window] = []


def application(*, needs_display: bool = True) -> QApplication:
    core, arguments = sys.modules.get("PySide6.QtCore"), ["kmeans-gui"]
    if core is None or core.QCoreApplication.instance() is None:
        arguments += check_system(needs_display)
    from PySide6.QtWidgets import QApplication

    app = QApplication.instance()
    if not isinstance(app, QApplication):
        before = locale.setlocale(locale.LC_ALL)
        app = QApplication(arguments)
        locale.setlocale(locale.LC_ALL, before)  # Qt sets it for the whole process
        app.setStyle("Fusion")
    return app


def open_window(
    settings: Settings,
    *,
    block: bool,
    prepare: Callable[[Window], None] = lambda _: None,
    language: str | None = None,
) -> Window:
    application()
    _import_pyqtgraph()
    from shiboken6 import isValid

    from kmeans_gui.ui.languages import use_language
    from kmeans_gui.ui.window import Window

    use_language(language)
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


def complain(text: str) -> None:
    """When there is no window yet, and no console."""
    application()
    from PySide6.QtWidgets import QWidget

    from kmeans_gui.ui.dialogs.messages import message

    message(parent := QWidget(), "kmeans-gui", text).exec()
    parent.close()


def _import_pyqtgraph() -> None:
    """It takes whichever Qt binding was imported first, unless it is told."""
    told, os.environ["PYQTGRAPH_QT_LIB"] = os.environ.get("PYQTGRAPH_QT_LIB"), "PySide6"
    try:
        from pyqtgraph.Qt import QT_LIB
    finally:
        os.environ.update(PYQTGRAPH_QT_LIB=told) if told else os.environ.pop("PYQTGRAPH_QT_LIB")
    if QT_LIB != "PySide6":
        raise InputError(
            tr(
                "pyqtgraph is already running on {binding}. Import PySide6 before it.",
                binding=QT_LIB,
            )
        )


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
