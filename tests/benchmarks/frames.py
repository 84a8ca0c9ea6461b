import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean, median

import numpy as np
from PySide6.QtWidgets import QApplication, QSpinBox

import kmeans_gui
from tests.benchmarks.timing import compared, header, line, seconds

K = 8


def finish(window, whole=True):
    """All pending work, and then a repaint: of the whole window, or of what has changed."""
    window.settle()
    for part in (window, window.plot.viewport(), window.results.cost.curve.viewport()) * whole:
        part.update()
    QApplication.processEvents()


def open_on(n, k=K):
    window = kmeans_gui.show(k=k)
    window.resize(1280, 720)
    window.findChild(QSpinBox, "n_points").setValue(n)
    for _ in range(3):
        finish(window)
    return window


def frame_time(window, action, whole=True):
    return seconds(lambda: (action(), finish(window, whole)))


def iteration_time(window, whole=True):
    """The mean of the first iterations, which are the slowest: most points switch in them."""
    return mean(frame_time(window, window.commands["iterate"].trigger, whole) for _ in range(10))


def fresh_iteration_time(window, whole=True):
    times = []
    for _ in range(3):
        window.commands["new_start"].trigger()
        finish(window)
        times.append(iteration_time(window, whole))
    return median(times)


def peer_time(window):
    """In a process of its own: its time depends on what else the garbage collector has to walk."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "points.npz")
        np.savez(path, xy=window.session.frame.projection.xy, labels=window.step.labels)
        command = [sys.executable, "-m", "tests.benchmarks.scatter", path]
        return float(subprocess.check_output(command))


def drag_time(window):
    pointer = window.plot.pointer
    start = window.plot.context_now().stars[0]
    pointer.press(start)
    path = [start + np.array((4, 2)) * step for step in range(1, 21)]
    times = [frame_time(window, lambda spot=spot: pointer.move(spot)) for spot in path]
    pointer.release()
    pointer.move(None)
    return mean(times)


def moving_about(window, peer):
    plot, session = window.plot, window.session
    for name, actions in {
        "Pan": [lambda: plot.box.translateBy((0.05, 0.02))] * 10,
        "Zoom": [lambda: plot.zoom(1.1)] * 5 + [lambda: plot.zoom(1 / 1.1)] * 5,
        "Timeline jump": [lambda to=to: session.go(to) for to in (3, 17, 7, 1, 12, 5, 19)],
    }.items():
        ours = mean(frame_time(window, action) for action in actions)
        compared(f"{name}, 1,000,000 points", ours, peer, "40x")


def run():
    header("Frame", "Ours", "Peer", "Ratio", "Target")
    drags = []
    for n, target in ((300, ""), (10_000, "1.5x"), (100_000, "15x"), (1_000_000, "60x")):
        window = open_on(n)
        # In turns, so that a slow spell of the machine hits both sides.
        turns = [
            (fresh_iteration_time(window), fresh_iteration_time(window, False), peer_time(window))
            for _ in range(3)
        ]
        ours, as_in_use, peer = map(median, zip(*turns, strict=True))
        if target:
            compared(f"One iteration, {n:,} points", ours, peer, target)
            compared("The same, repainting only what changed", as_in_use, peer, "")
        if n == 1_000_000:
            moving_about(window, peer)
        drags.append((n, drag_time(window), ours))
        window.close()
    print()
    header("Dragging a star", "Frame", "Of an iteration's frame", "Target")
    for n, drag, iteration in drags:
        line(f"{n:,} points", f"{drag * 1e3:.1f} ms", f"{drag / iteration:.2f}x", "at most 2x")
