"""The figures and words in the window's panels, against values that are worked out here."""

import re

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from sklearn.metrics import silhouette_samples

from kmeans_gui.graphics.palette import LIGHT
from kmeans_gui.model import intents
from kmeans_gui.ui.panels.blobs import BlobTable
from tests.ui.driver import PLAIN, table_text
from tests.ui.test_choices import add_scenes

X = np.array([(20.0, 0), (0, 0), (21, 5), (1, 3), (26, 2), (3, 1), (9, 9)])
LABELS = np.array([1, 0, 1, 0, 1, 0, 0])


@pytest.fixture
def ended(launch):
    app = launch(X, init=X[[1, 0]])
    app.keys("End")
    return app


def test_a_pointed_bar_gives_its_own_points_silhouette(ended):
    ended.tab("Choose K")
    ended.click("Points")
    page = ended.window.results.page("points")
    values = silhouette_samples(X, LABELS)
    for row, point in enumerate(np.lexsort((-values, LABELS))):
        ended.mouse("move", ended.at((0.1, -row - 0.5), page.chart), page.chart.viewport())
        assert ended.session.display.pointed == point
        assert page.note.text().endswith(f"This point: {values[point]:.2f}.")


def test_the_menu_of_members_has_each_clusters_size_and_lists_the_chosen_one(ended):
    ended.click("Members")
    page = ended.window.results.page("members")
    assert page.cluster.currentText() == "★ 1: 4 points"
    ended.choose(page.cluster, "★ 2: 3 points")
    assert sorted(page.rows.members.points) == [0, 2, 4]


def test_each_row_of_the_table_has_its_clusters_star_and_names_its_coordinates(launch):
    app = launch(pd.DataFrame(X + 0.5, columns=["age", "pay"]), init=X[[1, 0]])
    app.keys("End")
    table = app.named("clusters")
    for cluster in (0, 1):
        icon = table.item(cluster, 0).icon().pixmap(20).toImage()
        assert icon.pixel(icon.rect().center()) & 0xFFFFFF == LIGHT.cluster(cluster)
        named = re.findall(r"(age|pay) ([\d.]+)", table.item(cluster, 2).toolTip())
        means = (X + 0.5)[cluster == LABELS].mean(axis=0)
        assert [name for name, _ in named] == ["age", "pay"]
        assert [float(value) for _, value in named] == pytest.approx(means, abs=0.05)


def test_a_row_is_named_and_brought_back_by_its_place_in_the_data(launch):
    app = launch(X, init=X[[1, 0]], leave_out=[0, 2])
    assert "5 points, 2 columns" in app.labels("note")
    QTest.mouseClick(app.plot.viewport(), Qt.MouseButton.RightButton, PLAIN, app.at(X[4]).toPoint())
    menu = QApplication.activePopupWidget()
    assert menu.actions()[0].text() == "Leave out row 5"
    app.keys("Down", "Return")
    assert app.session.settings.data.left_out == (0, 2, 4)
    app.activate()
    app.click("Bring back")
    app.keys("Down", "Down", "Down", "Return")
    assert app.session.settings.data.left_out == (0, 4)


def test_the_table_of_blobs_shows_and_changes_each_number_in_its_own_column(app):
    app.session.change("", lambda now: intents.with_blob(now, 2, x=-3, y=1.234, spread=0.5))
    table = app.window.findChild(BlobTable).table
    assert table_text(table)[2] == ["-3.0", "1.234", "0.5"]
    app.type_in_cell(table, 2, 1, "7/2")
    blob = app.session.settings.data.source.blobs[2]
    assert (blob.x, blob.y, blob.spread) == (-3, 3.5, 0.5)
    first_two = app.session.settings.data.source.blobs[:2]
    table.clearSelection()
    app.click("Remove a blob")
    assert app.session.settings.data.source.blobs == first_two


def test_the_controls_show_the_settings_that_an_undo_brings_back(launch):
    app = launch(X, k=2, seed=7, method="soft", stiffness=10)
    app.session.change("", lambda now: intents.with_stop(now, max_iter=12, tol=0.25))
    app.session.change(
        "", lambda now: intents.with_method(intents.with_stop(now, max_iter=5, tol=0), "single")
    )
    app.settle()
    assert app.named("linkage").currentData() == "single" and not app.named("init").isVisible()
    app.keys("Ctrl+Z")
    texts = [app.named(name).text() for name in ("k", "start_seed", "max_iter", "tol")]
    assert texts == ["2", "7", "12", "0.25"] and not app.named("linkage").isVisible()
    app.named("stiffness").setFocus()
    app.keys("PgUp", "PgUp")
    assert app.session.settings.run.values == {"stiffness": 100}
    assert "100" in app.labels("note").split(" | ")


def test_the_lists_of_axes_name_the_columns_that_are_drawn(launch):
    values = np.random.RandomState(0).normal(size=(12, 4))
    app = launch(values)
    app.session.change("", lambda now: intents.with_view(now, three_d=True, axes=(3, 0, 2)))
    app.settle()
    boxes = [app.named(name) for name in ("across", "up", "depth")]
    assert [box.currentText() for box in boxes] == ["column 4", "column 1", "column 3"]
    app.choose("up", "Component 2")
    assert [box.currentText() for box in boxes] == ["Component 1", "Component 2", "Component 3"]


def test_the_scene_bar_says_which_scene_it_is_and_which_ways_are_open(app):
    add_scenes(app, (2, 3, 4))
    states = []
    for _ in range(3):
        place = next(text for text in app.labels("note").split(" | ") if text.endswith("of 3"))
        ways = [app.buttons(name)[0].isEnabled() for name in ("Previous scene", "Next scene")]
        states.append((app.window.scene_bar.title.text(), place, *ways))
        app.keys("Ctrl+Left")
    assert states == [
        ("Scene 3", "3 of 3", True, False),
        ("Scene 2", "2 of 3", True, True),
        ("Scene 1", "1 of 3", False, True),
    ]


def test_the_edit_menu_names_the_changes_that_undo_and_redo_would_make(app):
    app.keys("+", "N", "Ctrl+Z")
    commands = app.window.commands
    commands.menus["edit"].popup(QPoint())
    assert (commands["undo"].text(), commands["redo"].text()) == (
        "&Undo Clusters (K)",
        "&Redo New start",
    )
    commands.menus["edit"].close()


def test_a_corner_button_says_what_it_will_do_and_the_brush_comes_with_its_tools(app):
    app.click("Put on the stage")
    assert len(app.buttons("Take off the stage")) == 1
    app.click("Take off the stage")
    assert app.window.stage.arrangement.stage == ("plot",)
    slider = app.window.plots.tool_bar.size_slider
    for key, has_brush in (("E", True), ("Q", False), ("B", True), ("M", False)):
        app.keys(key)
        assert slider.isVisible() == has_brush
