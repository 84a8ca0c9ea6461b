"""Runs one job at a time off the window's thread. The newest request wins."""

import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from threading import Thread
from typing import Any, ClassVar, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from kmeans_gui import progress
from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr

_Result = TypeVar("_Result")
_SECONDS_BETWEEN_REPORTS = 0.05
# A repaint gives up the interpreter's lock hundreds of times, and waits this long to get it back.
_SWITCH_INTERVAL = 0.0001


@dataclass
class _Job:
    results: Iterator[Any]
    deliver: Callable[[Any], None]
    stale: bool = False
    done: bool = False
    error: Exception | None = None
    latest: deque[Any] = field(default_factory=lambda: deque(maxlen=1))
    thread: Thread | None = None


class Worker(QObject):
    """A job is a generator. Each result it yields replaces the one before, if that still waits."""

    progressed = Signal(str, object)  # what is being done, and the fraction done or None
    busy_changed = Signal(bool)
    failed = Signal(InputError)
    _woken = Signal()
    at_work: ClassVar[set["Worker"]] = set()  # also keeps each alive until its thread has ended
    _usual_interval: ClassVar[float]

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: _Job | None = None
        self._waiting: _Job | None = None
        self._reported = 0.0
        self.succeeded = True  # whether the latest job ended without an error
        self._woken.connect(self._collect, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._running is not None

    def submit(
        self,
        results: Iterator[_Result],
        deliver: Callable[[_Result], None],
        *,
        interrupt: bool = True,
    ) -> None:
        """Without `interrupt`, a job under way still delivers, so that a drag stays live."""
        self._waiting = _Job(results, deliver)
        if self._running is None:
            self._start_waiting()
            self.busy_changed.emit(True)
        elif interrupt:
            self._running.stale = True

    def cancel(self) -> None:
        self._waiting = None
        if self._running:
            self._running.stale = True

    def settle(self) -> None:
        while self._running and self._running.thread:
            self._running.thread.join()
            self._collect()

    def stop(self) -> None:
        self.cancel()
        self.settle()

    def _start_waiting(self) -> None:
        job = self._running = self._waiting
        self._waiting = None
        self._count_as_at_work(job is not None)
        if job:
            job.thread = Thread(target=self._run, args=(job,), name="kmeans-gui worker")
            job.thread.start()

    def _count_as_at_work(self, working: bool) -> None:
        if not Worker.at_work:
            Worker._usual_interval = sys.getswitchinterval()
        Worker.at_work.add(self) if working else Worker.at_work.discard(self)
        sys.setswitchinterval(_SWITCH_INTERVAL if Worker.at_work else Worker._usual_interval)

    def _run(self, job: _Job) -> None:
        def listen(doing: str, fraction: float | None) -> None:
            if job.stale:
                raise progress.Cancelled
            if time.monotonic() > self._reported + _SECONDS_BETWEEN_REPORTS:
                self._reported = time.monotonic()
                self.progressed.emit(doing, fraction)

        try:
            with progress.listening(listen):
                for result in job.results:
                    if job.stale:
                        break
                    job.latest.append(result)
                    self._woken.emit()
        except progress.Cancelled:
            pass
        except MemoryError:
            job.error = InputError(tr("There is not enough free memory for that."))
        except Exception as error:
            job.error = error
        job.done = True
        self._woken.emit()

    def _collect(self) -> None:
        job = self._running
        if job is None or job.thread is None:
            return
        done = job.done
        if done:
            job.thread.join()
            self.succeeded = job.error is None
            self._start_waiting()
        if job.latest and not job.stale:
            job.deliver(job.latest.pop())
        if done and not self.busy:
            self.busy_changed.emit(False)
        if done and job.error and not job.stale:
            if not isinstance(job.error, InputError):
                raise job.error
            self.failed.emit(job.error)
