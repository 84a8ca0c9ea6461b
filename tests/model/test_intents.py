"""What a change of the settings keeps, and what it must leave behind."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from kmeans_gui.data.dataset import ArraySource
from kmeans_gui.data.strokes import Stroke
from kmeans_gui.model import intents
from kmeans_gui.model.frame_builder import FrameBuilder
from kmeans_gui.model.from_python import settings_for
from kmeans_gui.model.results_by_k import ResultsByK
from kmeans_gui.model.settings import BY_HAND, Settings
from kmeans_gui.model.timeline import END
from tests import reference

X = np.random.RandomState(0).uniform(1, 9, (200, 2))
TABLE = pd.DataFrame(np.random.RandomState(1).uniform(1, 9, (30, 3)), columns=list("abc"))


def frame_of(settings, position=END):
    return FrameBuilder().frame(settings, position)


def worked_on(settings):
    """Return the settings with a probe, a pinned run and a name."""
    settings = intents.with_view(settings, probe=(1.0, 2.0), axes=(1, 0))
    return intents.named(replace(settings, pinned=settings.run), 0, "first")


def test_other_data_inherits_nothing_that_was_chosen_for_the_old():
    old = settings_for(TABLE, 4, 7, scale="log", leave_out=[2, 5], method="dbscan", eps=0.3)
    new = intents.with_source(worked_on(old), ArraySource.of(X))
    assert np.array_equal(frame_of(new).prepared.values, X)
    assert (new.view.probe, new.view.axes, new.pinned, new.names) == (None, None, None, ())
    assert new.run.values["eps"] is None
    assert (new.run.method_name, new.run.k, new.run.start_seed) == ("dbscan", 4, 7)


def test_other_data_has_no_strokes_and_no_centroids_placed_by_hand():
    old = intents.with_run(Settings(), k=2, init=BY_HAND, placed=((0.0, 0.0), (5.0, 5.0)))
    old = intents.with_stroke(old, frame_of(old), Stroke(np.ones((4, 2))))
    start = frame_of(intents.with_source(old, ArraySource.of(X)), 0)
    assert start.prepared.n == len(X)
    assert all(centroid in X.tolist() for centroid in start.centroids.tolist())


def test_other_columns_keep_the_scale_and_the_rows_but_another_table_does_not():
    old = settings_for(TABLE, 3, 0, scale="0-1", leave_out=[2, 5])
    narrower = frame_of(intents.without_column(old, 1))
    kept = TABLE.drop(index=[2, 5], columns="b")
    expected = (kept - kept.min()) / (kept.max() - kept.min())
    np.testing.assert_allclose(narrower.prepared.values, expected)

    other = intents.with_data(old, settings_for(TABLE[:2], 1, 0).data.source, rows=2)
    np.testing.assert_allclose(frame_of(other).prepared.values, TABLE[:2])
    assert other.run.k == 2


def test_another_scale_drops_what_was_in_the_old_units():
    old = worked_on(settings_for(X, 2, 0, init=X[:2], leave_out=[3]))
    new = intents.with_scale(old, "standardize")
    assert (new.run.placed, new.view.probe, new.pinned) == ((), None, None)
    assert (new.data.left_out, new.view.axes) == ((3,), (1, 0))


def test_rows_are_left_out_and_brought_back_in_any_order():
    settings = settings_for(X, 2, 0, init=X[:2], leave_out=[9])
    settings = intents.bringing_back(intents.leaving_out(settings, [7, 3]), [7])
    start = frame_of(settings, 0)
    assert np.array_equal(start.prepared.values, np.delete(X, [3, 9], axis=0))
    assert np.array_equal(start.centroids, X[:2])


def test_painted_points_outlast_a_moved_blob_but_not_a_new_seed():
    painted = intents.with_stroke(Settings(), frame_of(Settings()), Stroke(np.ones((4, 2))))
    assert frame_of(intents.with_blob(painted, 0, x=2.0)).prepared.n == 304
    assert frame_of(intents.with_generated(painted, seed=5)).prepared.n == 300


@pytest.mark.parametrize(
    ("method", "keeps_start"), [("soft", True), ("gmm", True), ("spherical", False)]
)
def test_another_method_keeps_a_given_start_if_it_measures_alike(method, keeps_start):
    changed = intents.with_method(settings_for(X, 2, 0, init=X[:2]), method)
    assert bool(changed.run.placed) == keeps_start


def test_a_limit_or_a_parameter_keeps_a_given_start_and_a_new_start_does_not():
    settings = settings_for(X, 2, 4, init=X[:2], method="soft")
    limited = intents.with_stop(settings, max_iter=5)
    stiffer = intents.with_parameter(settings, "stiffness", 9)
    for changed in (limited, stiffer, intents.restarted(settings)):
        assert np.array_equal(frame_of(changed, 0).centroids, X[:2])
    again = intents.new_start(settings).run
    assert (again.placed, again.start_seed) == ((), 5)


def test_a_run_gets_all_its_iterations_again_after_a_move():
    settings = intents.with_stop(settings_for(X, 5, 0, init=X[:5]), max_iter=3)
    stopped = frame_of(settings)
    assert (stopped.step.ending, stopped.step.iteration) == ("max_iter", 3)

    moved = intents.moved_centroid(stopped, 0, np.array((1.0, 1.0)))
    end = frame_of(moved)
    later_phases = [entry.step.phase for entry in end.entries[stopped.position + 1 :]]
    assert later_phases == ["move", *["update", "assign"] * 3]
    steps = list(reference.half_steps(X, moved.run.moves[0].centroids))
    np.testing.assert_allclose(end.centroids, steps[6][1])


def test_a_move_replaces_those_at_its_step_and_later():
    def moved_at(settings, position, x):
        return intents.moved_centroid(frame_of(settings, position), 0, np.array((x, 5.0)))

    settings = moved_at(moved_at(settings_for(X, 5, 0), 1, x=1), 3, x=2)
    settings = moved_at(moved_at(settings, 5, x=3), 3, x=4)
    assert [(move.after, move.centroids[0, 0]) for move in settings.run.moves] == [(1, 1), (3, 4)]


def test_an_added_centroid_takes_the_color_that_a_removed_one_had():
    removed = intents.removed_centroid(frame_of(settings_for(X, 4, 0), 2), 1)
    added = intents.added_centroid(frame_of(removed, 4), np.array((5.0, 5.0)))
    assert frame_of(added).entry.colors == (0, 2, 3, 1)


def test_a_result_is_recalled_only_for_the_same_data_and_start():
    at_two = settings_for(X, 2, 0)
    at_three = intents.with_run(at_two, k=3)
    results = ResultsByK()
    results.remember(at_two, position=5)
    assert results.recall(at_three, at_two).position == 5
    assert results.recall(intents.new_start(at_three), intents.new_start(at_two)) is None

    scaled_two = intents.with_scale(at_two, "0-1")
    scaled_three = intents.with_scale(at_three, "0-1")
    assert results.recall(scaled_three, scaled_two) is None
    results.remember(scaled_three, position=1)
    assert results.recall(scaled_three, scaled_two) is None


def test_a_pinned_run_takes_the_colors_of_each_new_run_beside_it():
    middles = np.array([(0.0, 0), (9, 0), (0, 9)])
    points = np.random.RandomState(0).normal(middles.repeat(10, axis=0), 0.3)
    pinned = settings_for(points, 3, 0, init=middles)
    builder = FrameBuilder()
    for order in ([0, 1, 2], [1, 2, 0], [0, 2, 1]):
        settings = intents.with_run(pinned, placed=intents.as_positions(middles[order]))
        frame = builder.frame(replace(settings, pinned=pinned.run), END)
        pinned_colors = np.take(frame.pinned.entry.colors, frame.pinned.labels)
        assert (pinned_colors == np.take(frame.entry.colors, frame.labels)).all()
        assert [order[number - 1] for number in frame.pinned.numbers] == [0, 1, 2]
