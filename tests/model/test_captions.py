"""What the caption and the main button say at each kind of step, on runs worked out by hand."""

from dataclasses import replace

import numpy as np
import pytest

from kmeans_gui.data.strokes import Stroke
from kmeans_gui.model import intents
from kmeans_gui.model.captions import caption, next_action, run_summaries, short_title
from kmeans_gui.model.frame_builder import FrameBuilder
from kmeans_gui.model.from_python import settings_for
from kmeans_gui.model.recording import RecordedIteration, Recording
from kmeans_gui.model.settings import BY_HAND, Move, Settings
from kmeans_gui.model.studies.find_best import with_best_moves
from kmeans_gui.model.timeline import END
from tests.reference import column

LINE = column(0, 2, 3, 10)
PAIRS = column(0, 1, 10, 11, 20, 21)


def frame_of(settings, position=END):
    return FrameBuilder().frame(settings, position)


def starting(points, *start, **options):
    return settings_for(points, len(start), 0, init=column(*start), **options)


def test_a_canvas_says_how_many_more_points_it_needs():
    empty = intents.with_run(intents.with_shape(Settings(), "empty"), k=5)
    painted = intents.with_stroke(empty, frame_of(empty), Stroke(np.eye(2)))
    assert "K = 5 needs at least 5 points. Paint 3 more" in caption(frame_of(painted)).text


def test_centroids_are_counted_as_they_are_placed_or_picked():
    by_hand = intents.with_run(Settings(), k=4, init=BY_HAND, placed=((0.0, 0.0),))
    assert "place centroid 2 of 4" in caption(frame_of(by_hand)).text

    seeding = intents.with_run(Settings(), k=3, init="k-means++", seeding=True)
    assert [caption(frame_of(seeding, position)).title for position in range(3)] == [
        "Seeding · centroid 1 of 3",
        "Seeding · centroid 2 of 3",
        "Start",
    ]
    assert next_action(frame_of(seeding, 1)) == "Pick the next"


@pytest.mark.parametrize(
    ("init", "k", "said"),
    [
        ("true-groups", 3, "Each point has been given its true group."),
        ("true-groups", 2, "K = 2 merges some of the 3 true groups"),
        ("random-groups", 3, "Each point has been given a group at random."),
    ],
)
def test_a_start_from_labels_says_where_they_come_from(init, k, said):
    settings = intents.with_run(Settings(), k=k, init=init)
    assert caption(frame_of(settings, 0)).text.startswith(said)
    assert caption(frame_of(settings, 1)).title == "First update"
    buttons = [next_action(frame_of(settings, position)) for position in range(3)]
    assert buttons == ["Find centroids", "Assign points", "Move centroids"]


def test_the_short_titles_have_each_iteration_and_its_cost():
    settings = starting(LINE, 0, 2)
    titles = [short_title(frame_of(settings, position)) for position in (0, 2, END)]
    assert titles == ["Start", "Iteration 1 · Cost: 38", "Converged · Cost: 4.667"]


@pytest.mark.parametrize(
    ("limit", "said"), [({"max_iter": 1}, "(max_iter = 1)"), ({"tol": 9.5}, "(tol = 9.5)")]
)
def test_a_stopped_run_names_the_limit_that_ended_it(limit, said):
    title, text = caption(frame_of(intents.with_stop(starting(LINE, 0, 2), **limit)))
    assert title == "Stopped after 1 iteration"
    assert said in text
    assert text.endswith("The cost fell from 38 to 33.")


def test_a_move_names_its_centroid_and_counts_only_the_points_that_changed_theirs():
    end = frame_of(starting(PAIRS, 0, 10, 20))
    moves = {
        "You removed centroid 1, and 2 points (ringed) switched. "
        "The cost rose from 1.5 to 201.5.": intents.removed_centroid(end, 0),
        "You added centroid 4, and 1 point (ringed) switched. The cost fell from 1.5 to 1.25.": (
            intents.added_centroid(end, np.array([21.0]))
        ),
        "You moved centroid 2, and no point switched. The cost rose from 1.5 to 2.": (
            intents.moved_centroid(end, 1, np.array([10.0]))
        ),
    }
    for text, moved in moves.items():
        assert next_action(frame_of(moved, end.position)) == "Next move"
        assert caption(frame_of(moved, end.position + 1)).text == text


def test_find_best_names_the_centroid_that_jumped_and_not_the_one_that_took_its_points():
    stuck = frame_of(starting(PAIRS, 15, 0, 1))
    best = replace(stuck.settings, run=with_best_moves(stuck))
    (move,) = best.run.moves
    jumper = 1 + move.centroids[1:, 0].argmax()
    assert move.cluster == jumper
    assert f"Centroid {jumper + 1} jumped" in caption(frame_of(best, stuck.position + 1)).text


def test_the_best_result_is_compared_with_the_cost_before_the_first_move():
    settings = starting(column(0, 1, 10, 11, 20, 21, 30, 31), 0, 1, 10, 11)
    for centroids in (column(0, 1, 15, 31), column(0, 10, 20, 30)):
        move = Move(frame_of(settings).position, centroids, (0, 1, 2, 3), "swap", cluster=0)
        settings = replace(settings, run=replace(settings.run, moves=(*settings.run.moves, move)))
    title, text = caption(frame_of(settings))
    assert title == "Best found"
    assert text.startswith("Find best kept 2 moves")
    assert text.endswith("fell from 101.5 to 2.")


def test_a_collapsed_component_is_named_from_one():
    points = column(0, 1.1, 2.3, 3.2, 4.6, 500)
    assert "Component 2 has too few" in caption(frame_of(starting(points, 2, 500, method="gmm")))[1]


def test_each_of_two_runs_is_summed_up_by_its_own_k_start_and_cost():
    pinned = settings_for(PAIRS, 3, 7, init="farthest").run
    frame = frame_of(replace(starting(PAIRS, 0, 15), pinned=pinned))
    assert run_summaries(frame) == [
        "Pinned: K-means, K = 3, ended\nFarthest first, seed 7 · Cost: 1.5",
        "Current: K-means, K = 2, ended\nFixed start · Cost: 101.5",
    ]


def played(recording):
    return intents.with_recording(starting(LINE, 0, 2), recording)


def test_a_students_wrong_points_and_centroids_are_told_with_clusters_from_zero():
    first = RecordedIteration.of(LINE, column(0, 2, 99), np.array([0, 1, 0, 1]))
    settings = played(Recording((first, RecordedIteration(column(1.5, 7, 99)))))
    assign = frame_of(settings, 1)
    assert assign.labels.tolist() == [0, 1, 0, 1]
    assert assign.entry.slips.points.tolist() == [2]
    assert caption(assign).text.startswith("1 point (boxed) did not get its nearest")
    assert assign.step.cost == 9 + 64
    assert caption(frame_of(settings, 2)) == (
        "Your run · Iteration 1 · Update",
        "Centroid 2 has no points. "
        "Centroid 1 is not at the mean of its points, which the target marks.",
    )


@pytest.mark.parametrize(
    ("last", "end", "title", "said"),
    [
        ((5 / 3, 10), "stopped", "Converged", "k-means would stay here too"),
        ((0, 5), "stopped", "End", "k-means would go on"),
        ((5 / 3, 10), "cut", "End", "was not recorded"),
        ((0, 5), "assign failed", "End", "Your assign failed"),
        ((0, 5), "update failed", "End", "no usable centroids"),
    ],
)
def test_a_students_run_says_why_it_ends(last, end, title, said):
    told = caption(frame_of(played(Recording.of([column(*last)], end))))
    assert told.title == f"Your run · {title}"
    assert said in told.text
