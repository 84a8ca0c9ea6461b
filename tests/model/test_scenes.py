"""Which steps a scene presents, when it has changed, and which work is still to be saved."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from kmeans_gui.data.projection import Camera
from kmeans_gui.files import stamp
from kmeans_gui.model import intents
from kmeans_gui.model.frame_builder import FrameBuilder
from kmeans_gui.model.from_python import settings_for
from kmeans_gui.model.panels import Panels
from kmeans_gui.model.scenes import Demo, Scene
from kmeans_gui.model.timeline import END
from kmeans_gui.model.work import WorkLog, replaces_work

TABLE = pd.DataFrame(np.random.RandomState(0).uniform(1, 9, (12, 4)), columns=list("abcd"))
PLAIN = settings_for(TABLE, 2, 0)
NAMED = intents.named(PLAIN, 0, "low")
SLOW = settings_for(np.arange(200.0), 4, 0, init=[0, 1, 2, 3])


@pytest.mark.parametrize(
    "change",
    [{"settings": NAMED}, {"limits": ((0, 1), (0, 1))}, {"camera": Camera(5, 5)}],
)
def test_a_scene_that_is_seen_another_way_has_changed(change):
    assert Scene(PLAIN).shows_the_same(Scene(PLAIN, position=3, title="Other words"))
    assert not Scene(PLAIN).shows_the_same(replace(Scene(PLAIN), **change))


@pytest.mark.parametrize(
    ("opened", "change"),
    [
        (Panels("choose-k"), {"max_k": 5}),
        (Panels("choose-k"), {"measure": "gap"}),
        (Panels("restarts"), {"n_starts": 5}),
        (Panels(summary="members"), {"cluster": 1}),
    ],
)
def test_a_panels_control_changes_a_scene_only_while_it_is_in_view(opened, change):
    for panels, is_same in ((opened, False), (Panels(), True)):
        changed = Scene(PLAIN, panels=replace(panels, **change))
        assert Scene(PLAIN, panels=panels).shows_the_same(changed) == is_same


@pytest.mark.parametrize(
    ("changed", "is_same"),
    [
        (intents.with_run(PLAIN, k=3), True),
        (intents.with_scale(PLAIN, "0-1"), False),
        (intents.leaving_out(PLAIN, [1]), False),
        (intents.with_view(PLAIN, axes=(0, 1)), False),
        (intents.with_three_d(PLAIN, True), False),
        (intents.without_column(intents.without_column(PLAIN, 0), 1), False),
    ],
)
def test_a_zoom_holds_only_while_the_axes_are_the_same(changed, is_same):
    assert PLAIN.same_plane(changed) == is_same


def test_chosen_columns_gain_and_lose_a_third_axis():
    solid = intents.with_three_d(intents.with_view(PLAIN, axes=(3, 0)), True)
    assert solid.view.axes == (3, 0, 1)
    assert intents.with_three_d(solid, False).view.axes == (3, 0)


def test_a_shortened_run_shows_its_opening_each_quarter_of_the_gain_and_its_end():
    end = FrameBuilder().frame(SLOW, END)
    costs = [entry.step.cost for entry in end.entries]
    updates = range(6, end.position, 2)
    gain = costs[4] - costs[updates[-1]]
    quarters = [
        next(each for each in updates if costs[4] - costs[each] >= share * gain)
        for share in (0.25, 0.5, 0.75)
    ]
    assert Scene(SLOW).positions(end) == sorted({0, 1, 2, 3, 4, *quarters, end.position})
    assert Scene(SLOW, 3, stop=20, every_step=True).positions(end) == list(range(3, 21))


def test_a_shortened_run_shows_even_a_move_that_changes_nothing():
    late = FrameBuilder().frame(SLOW, 30)
    moved = intents.moved_centroid(late, 0, late.step.centroids[0])
    assert 31 in Scene(moved).positions(FrameBuilder().frame(moved, END))


def test_a_change_lands_at_the_start_at_a_new_move_or_where_it_was():
    moved = intents.moved_centroid(FrameBuilder().frame(SLOW, 6), 0, np.array([9.0]))
    assert intents.landing(SLOW, 6, moved) == 7
    assert intents.landing(SLOW, 6, intents.with_run(SLOW, k=2)) == 0
    assert intents.landing(SLOW, 6, intents.with_view(SLOW, trails=False)) == 6
    ward = intents.with_method(SLOW, "ward")
    assert intents.landing(ward, 6, intents.with_method(ward, "single")) == 6


def test_only_an_edit_that_was_not_aimed_at_the_work_replaces_it():
    fewer = intents.leaving_out(PLAIN, [1])
    assert replaces_work(NAMED, intents.new_start(NAMED))
    assert replaces_work(fewer, SLOW)
    assert not replaces_work(NAMED, intents.named(NAMED, 0, "", old=NAMED.names[0]))
    assert not replaces_work(fewer, intents.bringing_back(fewer, [1]))


def test_work_is_safe_only_while_its_file_is_as_it_was_written(tmp_path):
    path = tmp_path / "demo.kmeans"
    path.write_text("saved")
    demo = Demo(Scene(NAMED))
    log = WorkLog()
    assert log.has_unsaved(demo)
    log.record_file(path, stamp(path), demo)
    assert not log.has_unsaved(demo)
    assert not log.would_lose(demo)
    assert log.would_lose(Demo(Scene(SLOW)))
    path.write_text("replaced by another program")
    assert log.has_unsaved(demo)


def test_work_that_left_the_screen_is_offered_as_a_scene_until_it_is_back():
    log = WorkLog()
    log.record_replaced(Scene(NAMED, note="stale"))
    assert log.earlier(Demo(Scene(NAMED))) == []
    now = Demo(Scene(SLOW))
    scenes = now.with_earlier(log.earlier(now)).scenes
    assert [(scene.title, scene.note, scene.settings) for scene in scenes] == [
        ("Scene 1", "", SLOW),
        ("Earlier work 1 · Your table", "", NAMED),
    ]
