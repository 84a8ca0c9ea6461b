"""Stepping and running to the end in the window, at a million points."""

from functools import partial
from statistics import median

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from kmeans_gui import KMeans
from kmeans_gui.ui.state.worker import Worker
from tests.benchmarks.frames import K, finish, open_on
from tests.benchmarks.timing import as_long_as, at_most, header, judged, seconds

HALF_STEPS = 40
PAUSE_MS = 100  # ten clicks a second


def step_time(window, pause_ms):
    """The median time from a click on Step until what has changed is repainted."""

    def step():
        window.commands["step"].trigger()
        window.settle()
        QApplication.processEvents()

    window.commands["new_start"].trigger()
    finish(window)
    times = []
    while len(times) < HALF_STEPS and not window.session.frames.on_screen.finished:
        times.append(seconds(step))
        if pause_ms:
            wait(pause_ms)
    return median(times)


def wait(ms):
    """Unlike `QTest.qWait`, an event loop lets other threads run Python."""
    loop = QEventLoop()
    QTimer.singleShot(ms, loop.quit)
    loop.exec()


def run_to_end(window, k):
    """Seconds in the window and in Python, from the same start."""
    window.commands["new_start"].trigger()
    finish(window)
    model = KMeans(k, window.step.centroids)
    X = window.session.frames.on_screen.prepared.values

    def click():
        window.commands["run_to_end"].trigger()
        while Worker.at_work:
            wait(5)
        QApplication.processEvents()

    in_window = seconds(click)
    in_python = seconds(partial(model.fit, X))
    assert model.n_iter_ == window.step.iteration
    return in_window, in_python


def run():
    window = open_on(1_000_000)
    header(f"A half-step and its repaint, 1M points, K={K}", "Time", "Target")
    for name, pause_ms in (("Ten clicks a second", PAUSE_MS), ("With no pause", 0)):
        taken = median(step_time(window, pause_ms) for _ in range(3))
        judged(name, taken * 1e3, at_most(16, " ms"))
    window.close()
    print()
    header("Run to end", "Window", "Python", "As long", "Target")
    for n, k in ((200_000, 12), (1_000_000, 5), (1_000_000, 20), (3_000_000, 8)):
        window = open_on(n, k)
        in_window, in_python = np.sum([run_to_end(window, k) for _ in range(3)], axis=0) / 3
        as_long_as(f"{n:,} points, K={k}", in_window, in_python, 1.2)
        window.close()
