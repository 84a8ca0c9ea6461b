"""Each feature through the window, the command line and Python, from small to large."""

import contextlib
import io
import tempfile
from pathlib import Path

from kmeans_gui import KMeans
from kmeans_gui.cli import main
from kmeans_gui.export.pictures import Export
from kmeans_gui.model.file.document import save_demo
from kmeans_gui.model.scenes import Demo
from kmeans_gui.model.timeline import END
from tests.benchmarks.frames import finish, frame_time, open_on
from tests.benchmarks.timing import header, line, seconds

SIZES = (300, 30_000, 3_000_000)


def command(*words):
    with contextlib.redirect_stdout(io.StringIO()):
        assert main(list(map(str, words))) == 0


def timings(n, k, folder):
    window = open_on(n, k)
    X, tabs = window.session.frame.prepared.values, window.results.tabs
    options = ("-n", n, "-k", k)

    def in_window(*actions):
        return frame_time(window, lambda: [window.commands[name].trigger() for name in actions])

    yield "Window: new start", in_window("new_start")
    yield "Window: first iteration", in_window("iterate")
    yield "Window: run to end", frame_time(window, lambda: window.session.go(END))
    yield "Window: Find best", in_window("find_best")
    scenes = (window.scene_list.current_state(),)
    yield "Window: save", seconds(lambda: save_demo(Demo(scenes[0]), folder / "a.kmeans", {}))
    export = Export(scenes, "picture", on_screen=window.session.frame)
    yield "Window: export a PNG", seconds(lambda: export.write(folder / "a.png"))
    if k < 10:  # Choose K does not depend on K
        yield "Window: Choose K", frame_time(window, lambda: tabs.setCurrentIndex(1))
        yield "Window: Restarts", frame_time(window, lambda: tabs.setCurrentIndex(2))
    finish(window)
    window.close_unasked(keep_copy=False)
    yield "Python: fit", seconds(lambda: KMeans(k, random_state=0).fit(X))
    yield "Command: fit", seconds(lambda: command("fit", *options))
    if k < 10:
        table = folder / "a.csv"
        yield (
            "Command: fit, writing labels",
            seconds(lambda: command("fit", *options, "--labels", table)),
        )
        yield "Command: fit a CSV file", seconds(lambda: command("fit", table, "--columns", "x,y"))


def run():
    cases = [(n, k) for k in (3, 32) for n in SIZES]
    with tempfile.TemporaryDirectory() as folder:
        columns = [dict(timings(n, k, Path(folder))) for n, k in cases]
    header("Seconds", *(f"{n:,}, K={k}" for n, k in cases))
    for name in columns[0]:
        line(name, *(f"{column[name]:.2f}" if name in column else "" for column in columns))
