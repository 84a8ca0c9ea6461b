"""Each feature through the window, the command line and Python, from small to large.

The window is timed from the click until all is drawn, and its longest stall follows in brackets.
"""

import contextlib
import io
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from PySide6.QtWidgets import QApplication, QDialog, QPushButton

import kmeans_gui
from kmeans_gui import KMeans
from kmeans_gui.cli import main
from kmeans_gui.model import intents
from kmeans_gui.model.timeline import END
from kmeans_gui.ui.dialogs.save import SaveDialog
from tests.benchmarks.frames import finish, open_on
from tests.benchmarks.stalls import ticks_during
from tests.benchmarks.timing import (
    header,
    line,
    seconds,
)
from tests.benchmarks.wide import enlarged_digits

# Up to each method's limit, or a million.
METHOD_SIZES = {
    "k-medians": (300, 30_000, 1_000_000),
    "spherical": (300, 30_000, 1_000_000),
    "soft": (300, 30_000, 1_000_000),
    "gmm": (300, 30_000, 1_000_000),
    "ward": (300, 1_000, 5_000),
    "average": (300, 1_000, 5_000),
    "dbscan": (300, 30_000, 1_000_000),
    "spectral": (300, 5_000, 50_000),
}


def command(*words):
    with contextlib.redirect_stdout(io.StringIO()):
        statuses = []
        took = python(lambda: statuses.append(main(list(map(str, words)))))
    assert statuses == [0]
    return took


def python(work):
    return f"{seconds(work):.2f}"


def clicks(window, *actions):
    """Each is a function, or the name of a command."""
    steps = [window.commands[each].trigger if isinstance(each, str) else each for each in actions]
    ticks = ticks_during(window, [lambda: [step() for step in steps]], ms=8)
    return f"{ticks[-30] - ticks[9]:.2f} ({np.diff(ticks).max():.2f})"


def dialog(window):
    return [each for each in window.findChildren(QDialog) if each.isVisible()][-1]


def saving(window, path):
    """Through the file chooser, and the question on what to store that may come before it."""
    if isinstance(question := dialog(window), SaveDialog):
        next(each for each in question.findChildren(QPushButton) if each.isDefault()).click()
        QApplication.processEvents()
    chooser = dialog(window)
    chooser.hide()
    path.unlink(missing_ok=True)
    took = clicks(window, lambda: chooser.fileSelected.emit(str(path)))
    assert path.exists()
    return took


def exporting(window, what, path):
    window.commands["export_pictures"].trigger()
    box = dialog(window)
    box.what.setCurrentIndex(index := box.what.findData(what))
    box.what.activated.emit(index)
    box.format.setCurrentIndex(box.format.findData(path.suffix))
    box.accept()
    return saving(window, path)


def blobs(n, k, folder):
    window = open_on(n, k)
    X, options = window.session.frames.on_screen.prepared.values, ("-n", n, "-k", k)
    yield "Window: new start", clicks(window, "new_start")
    yield "Window: first iteration", clicks(window, "iterate")
    yield "Window: run to end", clicks(window, "run_to_end")
    yield "Window: export a PNG", exporting(window, "picture", folder / "a.png")
    for suffix in (".pdf", ".html", ".gif"):
        yield f"Window: export the run as {suffix}", exporting(window, "run", folder / f"a{suffix}")
    yield "Window: Find best", clicks(window, "find_best")
    window.commands["save_as"].trigger()
    yield "Window: save", saving(window, folder / "a.kmeans")
    for tab in ("choose-k", "restarts"):
        yield f"Window: {tab}", clicks(window, partial(window.session.display.set_panels, tab=tab))
    window.session.display.set_panels(tab="clusters")
    yield "Window: Compare methods", clicks(window, "compare")
    dialog(window).reject()
    yield "Window: pin, and a new start", clicks(window, "pin", "new_start")
    stage = partial(window.session.display.set_panels, stage="tabs")
    yield "Window: the table on the stage", clicks(window, stage)
    yield "Window: present", clicks(window, "present_here")
    window.close_unasked(keep_copy=False)
    yield "Python: fit", python(lambda: KMeans(k, random_state=0).fit(X))
    yield "Python: animate", python(lambda: kmeans_gui.animate(X, k))
    yield "Command: fit", command("fit", *options)
    yield "Command: export a web page", command("export", *options, "-o", folder / "a.html")


def methods(size, folder):
    for name, sizes in METHOD_SIZES.items():
        window = open_on(n := sizes[size], 3)
        X, title = window.session.frames.on_screen.prepared.values, f"{name}, up to {sizes[-1]:,}"
        change = partial(window.session.change, "", partial(intents.with_method, name=name), END)
        yield f"Window: {title}", clicks(window, change)
        window.close_unasked(keep_copy=False)
        yield f"Python: {title}", python(partial(KMeans(method=name, random_state=0).fit, X))
        yield f"Command: {title}", command("fit", "-n", n, "--method", name)


def table(n, folder):
    random, path = np.random.RandomState(1), folder / "table.csv"
    kinds = random.randint(4, size=n)
    cells = pd.DataFrame(random.normal(size=(4, 6))[kinds] * 3 + random.normal(size=(n, 6)))
    cells = cells.round(3).add_prefix("m").assign(kind=np.array(list("abcd"))[kinds])
    cells.to_csv(path, index=False)
    finish(window := open_on(300, 4))
    yield "Window: open", clicks(window, partial(window.opener.open_path, path))
    yield "Window: cluster", clicks(window, dialog(window).accept)
    yield "Window: run to end", clicks(window, "run_to_end")
    for page in ("centroids", "groups", "members"):
        yield (
            f"Window: {page}",
            clicks(window, partial(window.session.display.set_panels, summary=page)),
        )
    by = window.results.page("members").list.horizontalHeader()
    yield (
        "Window: sort the members",
        clicks(window, partial(by.setSortIndicator, 3, by.sortIndicatorOrder())),
    )
    yield "Window: 3-D", clicks(window, "three_d")
    for name, suffix in (
        ("export_labels", ".csv"),
        ("export_script", ".py"),
        ("save_as", ".kmeans"),
    ):
        window.commands[name].trigger()
        yield f"Window: {name}", saving(window, folder / f"out{suffix}")
    yield (
        "Window: open the demo",
        clicks(window, partial(window.opener.open_path, folder / "out.kmeans")),
    )
    window.close_unasked(keep_copy=False)
    yield "Python: show a DataFrame", python(lambda: kmeans_gui.show(cells, 4).close())
    yield "Command: fit", command("fit", path, "-k", 4)
    yield "Command: fit --labels", command("fit", path, "-k", 4, "--labels", folder / "out.csv")
    yield "Command: choose-k", command("choose-k", path)


def remedies(n, folder):
    """Each ends with the run at its end again, and with the remarks on that."""
    random, path = np.random.RandomState(1), folder / "gaps.csv"
    logs = random.normal(size=(4, 6))[random.randint(4, size=n)] + random.normal(0, 0.1, (n, 6))
    cells = pd.DataFrame(np.exp(logs)).round(3).add_prefix("m")
    cells.loc[::7, "m2"] = np.nan
    cells.to_csv(path, index=False)
    finish(window := open_on(300, 4))
    clicks(window, partial(window.opener.open_path, path))
    clicks(window, dialog(window).accept)
    yield "Window: run to end, and remark", clicks(window, "run_to_end")
    changes = {"fill in": partial(intents.with_fill, on=True)}
    for scale in ("standardize", "0-1", "log"):
        changes[f"scale {scale}"] = partial(intents.with_scale, scale=scale)
    # From here on there is unsaved work, so each change also writes a recovery copy.
    changes["leave a row out"] = partial(intents.leaving_out, rows=[1])
    for name, intent in changes.items():
        yield f"Window: {name}", clicks(window, partial(window.session.change, "", intent, END))
    window.commands["export_labels"].trigger()
    yield "Window: export as .xlsx", saving(window, folder / "out.xlsx")
    window.close_unasked(keep_copy=False)
    yield "Command: fit", command("fit", path, "-k", 4)
    options = "--scale", "log", "--fill", "--leave-out", 3
    yield "Command: fit with all three", command("fit", path, "-k", 4, *options)


def pictures(n, side, folder):
    X = enlarged_digits(n, side)
    np.save(path := folder / "digits.npy", X.astype(np.uint8))
    finish(window := open_on(300, 10))
    yield "Window: open", clicks(window, partial(window.opener.open_path, path))
    yield "Window: cluster", clicks(window, dialog(window).accept)
    yield "Window: first iteration", clicks(window, "iterate")
    yield "Window: next iteration", clicks(window, "iterate")
    yield "Window: run to end", clicks(window, "run_to_end")
    yield (
        "Window: members",
        clicks(window, partial(window.session.display.set_panels, summary="members")),
    )
    yield "Window: 3-D", clicks(window, "three_d")
    yield "Window: Find best", clicks(window, "find_best")
    yield (
        "Window: choose-k",
        clicks(window, partial(window.session.display.set_panels, tab="choose-k")),
    )
    window.close_unasked(keep_copy=False)
    yield "Python: fit", python(lambda: KMeans(10, random_state=0).fit(X.reshape(n, -1)))
    yield "Command: fit", command("fit", path, "-k", 10)


def exercises(count, folder):
    finish(window := open_on(300))
    yield "Window: open Practice", clicks(window, "practice")
    dialog(window).reject()
    window.commands["sheets"].trigger()
    dialog(window).numbers["count"].setValue(count)
    dialog(window).accept()
    yield "Window: sheets, solutions and key", saving(window, folder / "sheets.pdf")
    window.close_unasked(keep_copy=False)
    files = "-o", folder / "a.pdf", "--solutions", folder / "b.pdf", "--key", folder / "c.csv"
    yield "Command: the same", command("exercise", "--variants", count, *files)


def report(title, timings, cases):
    with tempfile.TemporaryDirectory() as folder:
        columns = [dict(timings(*case, Path(folder))) for case in cases.values()]
    header(f"{title}, seconds", *cases)
    for name in columns[0]:
        line(name, *(column[name] for column in columns))
    print()


def run():
    sizes = (300, 30_000, 3_000_000)
    report("Blobs", blobs, {f"{n:,}, K={k}": (n, k) for k in (3, 32) for n in sizes})
    report("Methods", methods, {"Small": (0,), "Middling": (1,), "Large": (2,)})
    report("A table", table, {f"{n:,} rows": (n,) for n in (300, 100_000, 1_000_000)})
    report("Remedies", remedies, {f"{n:,} rows": (n,) for n in (300, 100_000, 1_000_000)})
    report("Pictures", pictures, {"2,000 of 8 x 8": (2_000, 8), "20,000 of 28 x 28": (20_000, 28)})
    report("Exercises", exercises, {f"{count} variants": (count,) for count in (3, 30, 200)})
