"""Seeded random actions on the window, with a check after each."""

import random

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QSlider,
    QSpinBox,
    QTableWidget,
)
from sklearn.cluster import DBSCAN

from kmeans_gui.model.captions import caption
from kmeans_gui.model.file.document import read_demo
from kmeans_gui.model.frame_builder import FrameBuilder
from kmeans_gui.model.numbers import number
from kmeans_gui.ui.canvas.chart import Chart
from tests import reference
from tests.model.samples import encoded

NUMBERS = {
    "n_points": (0, 1, 2, 7, 40, 300, 300, 2_000, 20_000),
    "max_k": (2, 4),
    "n_starts": (2, 3),
}
SMALL = (0, 1, 2, 3, 3, 4, 5, 9, 30, 300)
POINTER_KEYS = ("Left", "Up", "Right", "Down", "J", "Return", "Escape", "Tab")


class Monkey:
    def __init__(self, app, seed, folder):
        self.app, self.random, self.folder, self.log = app, random.Random(seed), folder, []
        self.window, self.session = app.window, app.session
        for tab, name in (
            (self.window.results.choose_k, "max_k"),
            (self.window.results.restarts, "n_starts"),
        ):
            tab.findChild(QSpinBox, name).setValue(3)
        (folder / "table.csv").write_text("a;b;kind\n1;2,5;x\n0;0;y\n3;NA;x\n8;1;y\n9;4;x\n9;4;x\n")
        (folder / "one.csv").write_text("v\n5\n5\n5\n9\n9\n")

    def visible(self, kind, within=None):
        found = (within or self.window).findChildren(kind)
        return [
            w
            for w in found
            if w.isVisible() and w.isEnabled() and w.window() is (within or self.window)
        ]

    def pick(self, options):
        chosen = self.random.choice(options)
        self.log.append(
            str(
                getattr(chosen, "accessibleName", lambda: "")()
                or getattr(chosen, "objectName", lambda: chosen)()
            )
        )
        return chosen

    def command(self):
        every = [
            a
            for a in self.window.commands
            if a.isVisible() and a.objectName()[:4] not in ("quit", "lang")
        ]
        lessons = self.random.random() < 0.1
        self.pick([a for a in every if a.objectName().startswith("lesson") == lessons]).trigger()

    def step(self):
        self.window.commands[self.pick(["step", "step", "iterate", "back", "run_to_end"])].trigger()

    def control(self, within=None):
        kinds = (QAbstractButton, QComboBox, QSpinBox, QSlider, QTableWidget)
        if not (controls := [w for kind in kinds for w in self.visible(kind, within)]):
            return
        control = self.pick(controls)
        if isinstance(control, QComboBox):
            control.setCurrentIndex(index := self.random.randrange(control.count()))
            self.log.append(control.currentText())
            control.activated.emit(index)
        elif isinstance(control, QSpinBox):
            control.setValue(self.pick(NUMBERS.get(control.objectName(), SMALL)))
        elif isinstance(control, QSlider):
            control.setValue(self.random.randint(control.minimum(), control.maximum()))
        elif isinstance(control, QTableWidget):
            if control.editTriggers() and control.rowCount():
                cell = control.item(
                    self.random.randrange(min(control.rowCount(), 7)), self.random.randrange(2)
                )
                cell.setText(self.pick(["0", "2,5", "-4", "1e9", "x", ""]))
        else:
            control.click()

    def tab(self):
        tabs = self.window.results.tabs
        tabs.setCurrentIndex(self.pick([i for i in range(tabs.count()) if tabs.isTabVisible(i)]))

    def spot(self, chart):
        frame, plot = self.session.frame, self.window.plot
        if chart is plot and len(frame.centroid_xy) and self.random.random() < 0.5:
            return self.app.at(self.random.choice(frame.centroid_xy))
        return QPointF(*(self.random.uniform(-0.1, 1.1) * side for side in chart.size().toTuple()))

    def gesture(self):
        chart = self.pick([self.window.plot] * 5 + self.visible(Chart))
        kinds = self.pick(
            [
                "move",
                "press release",
                "press move move release",
                "press move",
                "release",
                "double release",
                "wheel",
            ]
        )
        for kind in kinds.split():
            if kind == "wheel":
                self.app.wheel(self.spot(chart), self.random.randint(-9, 9), chart.viewport())
            else:
                self.app.mouse(kind, self.spot(chart), chart.viewport(), settle=False)

    def pointer(self):
        self.window.plot.setFocus()
        self.app.keys(*(self.pick(POINTER_KEYS) for _ in range(3)), settle=False)

    def resize(self):
        if not self.window.isFullScreen():
            self.window.resize(*self.pick([(940, 500), (1280, 720), (1500, 900)]))

    def answer(self, dialog):
        if isinstance(dialog, QFileDialog) and self.random.random() < 0.8:
            saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
            known = sorted(p for p in self.folder.iterdir() if p.suffix in (".csv", ".kmeans"))
            path = (
                self.folder
                / f"out-{self.random.randrange(3)}{dialog.nameFilters()[0].split('*')[-1][:-1]}"
                if saving
                else self.random.choice(known)
            )
            self.log.append(path.name)
            dialog.reject()
            if path.suffix != ".gif" or self.random.random() < 0.2:
                dialog.fileSelected.emit(str(path))
        elif isinstance(dialog, QFileDialog) or self.random.random() < 0.15:
            dialog.reject()
        else:
            self.control(dialog)

    def act(self):
        dialogs = [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]
        acts = (
            [self.command] * 5
            + [self.step, self.control, self.gesture] * 4
            + [self.tab, self.pointer, self.resize]
        )
        stack, before = self.session.undo_stack, self.session.settings
        quiet, top = (
            not self.session.in_gesture and not self.session.worker.busy,
            stack.command(stack.index() - 1) if stack.index() else None,
        )
        self.answer(dialogs[-1]) if dialogs else self.random.choice(acts)()
        # Half the time, the next action finds animations and background work under way.
        if self.random.random() < 0.5:
            QApplication.processEvents()
            return
        self.app.settle()
        self.check()
        if len(self.log) % 4 == 0:
            self.check_saving()
        one_more = (
            stack.index() > 1 and not stack.canRedo() and stack.command(stack.index() - 2) is top
        )
        if quiet and one_more and not self.session.in_gesture:
            self.check_undo(before)

    def check_undo(self, before):
        after = self.session.settings
        for action, expected in (("undo", before), ("redo", after)):
            self.window.commands[action].trigger()
            assert self.session.settings == expected
        self.app.settle()

    def check_saving(self):
        path, frame = self.folder / "state", self.session.frame
        path.write_bytes(encoded([self.window.scene_list.current_state()]))
        (scene,) = read_demo(path).scenes
        opened = FrameBuilder().frame(scene.settings, scene.position)
        assert np.array_equal(opened.labels, frame.labels) and caption(opened) == caption(frame)

    def check_by_definition(self, frame):
        """Against a calculation that shares no code with the engine."""
        X, step = frame.prepared.values, frame.step
        if frame.method.name in ("k-means", "ward") and step.cost is not None:
            true_cost = reference.cost(X, step.centroids, frame.labels)
            assert step.cost == pytest.approx(true_cost, rel=1e-9, abs=1e-20)
        if frame.method.name == "k-means" and step.phase in ("assign", "move"):
            assert (frame.labels == reference.nearest(X, step.centroids)).all()
        if frame.method.name == "dbscan" and step.ending and 0 < len(X) <= 2_000:
            least = frame.settings.run.values["min_points"]
            theirs = DBSCAN(step.story.radius.value, min_samples=least, algorithm="kd_tree")
            assert (frame.labels == theirs.fit_predict(X)).all()

    def check(self):
        """Plot, table, curve and caption against a run that is worked out afresh."""
        app = self.app
        self.window.settle()
        frame = self.session.frame
        assert frame.settings == self.session.settings and app.plot.frame.step is frame.step
        fresh = FrameBuilder().frame(frame.settings, frame.reached)
        assert np.array_equal(fresh.labels, frame.labels)
        np.testing.assert_allclose(
            app.plot.context_now().centroid_xy,
            fresh.seen_from(self.session.camera).centroid_xy,
            atol=1e-12,
            rtol=1e-9,
        )
        scene = self.window.scene_list.scene
        assert app.caption == ": ".join(caption(fresh, hints=not (scene and scene.note)))
        numbered = [row for row in app.clusters if "more" not in row[0] and row[0][0].isdigit()]
        assert len(numbered) == min(fresh.step.k, 256)
        assert not fresh.method.takes_k or app.named("k").value() == fresh.k
        self.check_by_definition(frame)
        cost, card = fresh.step.cost, self.window.results.cost
        assert card.figure.text() == ("–" if cost is None else number(cost))
        if cost is not None:
            assert dict(card.curve.marks.tolist())[frame.position] == pytest.approx(cost)
            sizes = np.bincount(fresh.labels, minlength=len(app.clusters))
            assert [row[1] for row in app.clusters] == [f"{n:,}" if n else "empty" for n in sizes]


def play(app, seed, count, folder):
    monkey = Monkey(app, seed, folder)
    try:
        for _ in range(count):
            monkey.act()
    finally:
        print("The last actions:", monkey.log[-25:])
        QApplication.clipboard().clear()
