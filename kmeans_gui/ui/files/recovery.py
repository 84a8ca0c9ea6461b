"""Keeps a copy of unsaved work on disk, and finds the copies that a crash left behind."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from kmeans_gui.model.file.extras import everything
from kmeans_gui.model.scenes import SUFFIX, Demo
from kmeans_gui.ui.state.preferences import preferences
from kmeans_gui.ui.state.worker import Worker

DELAY_MS = 1_000


def _lock(path: Path) -> QLockFile | None:
    """None while the window that wrote the copy is alive."""
    lock = QLockFile(f"{path}.lock")
    lock.setStaleLockTime(0)
    return lock if lock.tryLock(0) else None


class Recovery(QObject):
    def __init__(self, parent: QObject, unsaved: Callable[[], Demo | None]) -> None:
        """`unsaved` gives what to keep, or None when all is saved."""
        super().__init__(parent)
        self._unsaved = unsaved
        self._folder = Path(preferences().fileName()).parent / "recovery"
        self._path = self._folder / f"{os.urandom(16).hex()}{SUFFIX}"
        self._lock: QLockFile | None = None
        self._kept: Demo | None = None
        self._worker = Worker(self)
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self._keep)

    def keep_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def keep_now(self) -> None:
        self._timer.stop()
        self._keep()
        self._worker.settle()

    def _keep(self) -> None:
        if (demo := self._unsaved()) is None:
            self.discard()
        elif demo != self._kept:
            try:
                self._folder.mkdir(0o700, parents=True, exist_ok=True)
            except OSError:
                return  # the user is still asked before the work is dropped
            self._lock, self._kept = self._lock or _lock(self._path), demo
            from kmeans_gui.model.file.document import save_demo

            job = map(save_demo, [demo], [self._path], [everything(demo)])
            self._worker.submit(job, lambda _: None, interrupt=False)

    def take_over(self, copy: Path) -> None:
        """An abandoned copy becomes this window's, so that the work is on disk throughout."""
        self._worker.stop()
        self._lock, self._kept = self._lock or _lock(self._path), None
        with suppress(OSError):
            copy.replace(self._path)

    def discard(self) -> None:
        self._timer.stop()
        self._worker.stop()
        if self._lock:
            self._path.unlink(missing_ok=True)
        self.release()

    def release(self) -> None:
        """Leaves the copy for the next window to find."""
        if self._lock:
            self._lock.unlock()
        self._lock, self._kept = None, None

    def abandoned(self) -> tuple[Path, QLockFile] | None:
        """The latest copy that no living window owns, locked against other windows."""
        for path in sorted(self._folder.glob(f"[!.]*{SUFFIX}"), key=lambda p: -p.stat().st_mtime):
            if lock := _lock(path):
                return path, lock
        return None
