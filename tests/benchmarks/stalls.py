import time

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QSpinBox

from kmeans_gui.model import intents
from kmeans_gui.ui.state.worker import Worker
from tests.benchmarks.frames import open_on
from tests.benchmarks.timing import (
    at_most,
    header,
    judged,
)


def ticks_during(window, actions, ms=1):
    """The times at which a timer ticks, until the work is done and drawn."""
    ticks, loop, todo = [time.perf_counter()], QEventLoop(), list(actions)
    quiet = 0

    def tick():
        nonlocal quiet
        ticks.append(time.perf_counter())
        if todo and len(ticks) % 10 == 0:
            todo.pop(0)()
        busy = todo or any(worker.busy for worker in window.findChildren(Worker))
        quiet = 0 if busy else quiet + 1
        if quiet > 30:
            loop.quit()

    timer = QTimer(interval=ms, timeout=tick)
    timer.start()
    loop.exec()
    timer.stop()
    return np.array(ticks)


def longest_stall(window, actions):
    return np.diff(ticks_during(window, actions)).max()


def controls(window):
    pointer, session = window.plot.pointer, window.session

    def spin(name, value):
        return [lambda: window.findChild(QSpinBox, name).setValue(value)]

    def do(*names):
        return [window.commands[name].trigger for name in names]

    def change(intent, *arguments, **changes):
        return [lambda: session.change("", lambda now: intent(now, *arguments, **changes))]

    def stage(part):
        return [lambda: session.display.set_panels(stage=part)]

    sweep = [lambda x=x: pointer.move(np.array((x, 200.0))) for x in range(150, 400, 10)]
    stroke = [lambda: pointer.press(np.array((150.0, 200))), *sweep, pointer.release]
    return {
        "N, seed, blob": spin("n_points", 1_000_000)
        + spin("seed", 1)
        + change(intents.with_blob, 0, x=1),
        "Start": change(intents.with_start, "k-means++"),
        "Step, back, run to end": do("step", "iterate", "step", "back", "run_to_end"),
        "Show options": do(*["distances", "true_groups", "regions"] * 2),
        "Theme": do("theme_dark"),
        "Entering the presenter": do("present_here"),
        "Leaving it": do("present_here"),
        "The cost on the stage, and back": stage("above-tabs") + stage(None),
        "Zoom, fit": do("zoom_in", "zoom_in", "fit"),
        "Hover": sweep,
        "Paint": do("paint") + stroke,
        "Erase": do("erase") + stroke + do("move"),
        "Undo": do("undo", "undo"),
        "K = 256, and steps": spin("k", 256) + do("iterate", "iterate", "step"),
    }


def run():
    window = open_on(999_999)
    header("Control, at 1M points", "Longest stall", "Target")
    for name, actions in controls(window).items():
        judged(name, longest_stall(window, actions) * 1e3, at_most(100, " ms"))
    window.close()
