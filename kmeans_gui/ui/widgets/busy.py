"""A progress bar with Cancel, for work that takes long enough to notice."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from kmeans_gui.i18n import tr
from kmeans_gui.ui.state.worker import Worker
from kmeans_gui.ui.widgets.builders import button, describe, label, row

_NOTICEABLE_MS = 250


class Busy(QWidget):
    def __init__(self, worker: Worker, cancel: Callable[[], object]) -> None:
        super().__init__()
        self._doing = label(role="note")
        self._bar = describe(
            QProgressBar(textVisible=False), tr("Progress"), tr("How far the work is")
        )
        self._bar.setFixedWidth(80)
        self.setLayout(
            row(self._doing, self._bar, button(tr("Cancel"), tr("Stop this work"), cancel, "small"))
        )
        self.hide()
        self._delay = QTimer(self, singleShot=True, interval=_NOTICEABLE_MS)
        self._delay.timeout.connect(self.show)
        worker.progressed.connect(self._show_progress)
        worker.busy_changed.connect(self._show_busy)

    def _show_busy(self, busy: bool) -> None:
        if busy:
            self._show_progress(tr("Working"), None)
            self._delay.start()
        else:
            self._delay.stop()
            self.hide()

    def _show_progress(self, doing: str, fraction: float | None) -> None:
        self._doing.setText(f"{doing}…")
        self._bar.setRange(0, 0 if fraction is None else 100)
        self._bar.setValue(round(100 * (fraction or 0)))
