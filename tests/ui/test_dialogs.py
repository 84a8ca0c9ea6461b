"""A dialog opens with what is on screen, and hands on all that is chosen in it."""

import re
from dataclasses import replace

import numpy as np
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTableWidget

from kmeans_gui.model.exercises.generator import Variant
from kmeans_gui.model.studies import comparison
from kmeans_gui.model.timeline import END
from kmeans_gui.ui.dialogs.compare import CompareDialog
from kmeans_gui.ui.dialogs.edit_scene import SceneDialog
from kmeans_gui.ui.dialogs.exercise import ExerciseDialog
from kmeans_gui.ui.dialogs.keys import KeysDialog
from kmeans_gui.ui.dialogs.sheets import SheetsDialog
from tests.ui.driver import pixels_of, table_text
from tests.ui.test_choices import add_scenes

X = np.array([(1.0, 100), (2, 300), (8, 200), (9, 700)])


def opened(app, action, kind):
    app.menu(action)
    return app.dialog(kind)


def test_an_exercise_opens_with_the_points_and_the_start_in_their_own_units(launch):
    app = launch(X, k=2, standardize=True)
    start = app.step.centroids * X.std(axis=0) + X.mean(axis=0)
    app.keys("End")
    dialog = opened(app, "exercise", ExerciseDialog)
    for table, expected in ((dialog.points, X), (dialog.centroids, start)):
        typed = [row[1:3] for row in table_text(table) if row[1]]
        np.testing.assert_allclose(np.array(typed, float), expected)
    app.type_in_cell(dialog.centroids, 0, 0, "B")
    assert table_text(dialog.centroids)[0] == ["B", "2", "300"]


def test_every_choice_for_the_sheets_reaches_the_variants(app, tmp_path):
    dialog = opened(app, "sheets", SheetsDialog)
    for name, value in {"count": 2, "seed": 5, "n": 7, "k": 3, "dimensions": 1}.items():
        dialog.numbers[name].setValue(value)
    app.choose(dialog.method, "K-medians")
    app.choose(dialog.paper, "Letter")
    app.click("Ends in a local minimum", "Export…")
    app.pick_file(tmp_path / "a.pdf")
    _, *rows = (tmp_path / "a-key.csv").read_text(encoding="utf-8-sig").splitlines()
    chosen = Variant(seed=5, n=7, k=3, dimensions=1, method_name="k-medians", local_minimum=True)
    assert [Variant.from_code(row.split(",")[0]) for row in rows] == [
        chosen,
        replace(chosen, number=2),
    ]
    assert re.search(rb"MediaBox \[0 0 612\S* 792", (tmp_path / "a.pdf").read_bytes())


def test_a_methods_thumbnail_shows_the_clusters_of_its_sample(launch, monkeypatch):
    monkeypatch.setattr(comparison, "MOST_POINTS", 30)
    monkeypatch.setattr(comparison, "METHODS", {"k-means": comparison.METHODS["k-means"]})
    app = launch(np.random.RandomState(0).normal(np.repeat([(0, 0), (20, 0)], 40, axis=0)), k=2)
    gallery = opened(app, "compare", CompareDialog).gallery
    pixels = pixels_of(gallery.item(0).icon().pixmap(190, 136).toImage())
    inside_the_frame = pixels[8:-8, 8:-8]
    warmth = inside_the_frame[..., 0] - inside_the_frame[..., 2]
    orange, blue = (np.nonzero(sign * warmth > 100)[1] for sign in (1, -1))
    assert np.abs(orange[:, None] - blue).min() > 80


def test_a_scenes_words_and_length_are_kept_each_in_its_own_place(app):
    add_scenes(app, [3])
    dialog = opened(app, "edit_scene", SceneDialog)
    for field, text in ((dialog.title, "a"), (dialog.note, "b"), (dialog.task, "c")):
        field.selectAll()
        QTest.keyClicks(field, f" {text} ")
    lengths = []
    for length in ("Every step", "A still", "Shortened, if the run is long"):
        app.choose(dialog.length, length)
        scene = app.window.scene_list.scene
        lengths.append((scene.stop, scene.every_step))
        assert dialog.length.currentText() == length
    assert (scene.title, scene.note, scene.task) == ("a", "b", "c")
    assert lengths == [(END, True), (0, False), (END, False)]


def test_the_list_of_keys_has_each_action_beside_all_its_keys(app):
    rows = dict(table_text(opened(app, "keys", KeysDialog).findChild(QTableWidget)))
    assert rows["Restart"].replace(" ", "") == "Home,R" and rows["New start"] == "N"
    assert all(rows.values())
