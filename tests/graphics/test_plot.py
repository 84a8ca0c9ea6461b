"""Marks on the plot that no ordinary slide has, against places that are worked out by hand."""

from itertools import product

import numpy as np
import pytest

from kmeans_gui.data.projection import Camera
from kmeans_gui.export.slide_deck import Export
from kmeans_gui.graphics.palette import LIGHT
from kmeans_gui.graphics.plot.context import PlotContext
from kmeans_gui.graphics.plot.distances import draw_distances
from kmeans_gui.graphics.plot.links import draw_radius
from kmeans_gui.graphics.plot.plot import fitted_limits
from kmeans_gui.graphics.plot.points import PointImages, RenderRequest, draw_layers
from kmeans_gui.graphics.plot.slips import draw_slip_lines, draw_slip_marks
from kmeans_gui.model import intents
from kmeans_gui.model.from_python import settings_for
from kmeans_gui.model.replay import Slips
from kmeans_gui.model.scenes import Scene
from tests.export.svg_reader import read_svg, slide_of
from tests.export.test_drawn_plot import COLORS, X, started
from tests.graphics.drawings import VIEW, frame_of, marks_of, pixels_from, where_is

pytestmark = pytest.mark.usefixtures("qapp")

POINTS = np.array([(5.0, 5), (9, 7), (30, 20), (34, 26)])
START = np.array([(6.0, 10), (30, 25)])


def context_of(settings, view=VIEW, **options):
    frame = frame_of(settings, 1)
    return PlotContext(frame, LIGHT, view, frame.centroid_xy, **options)


def test_a_wrong_point_is_boxed_and_joined_to_its_nearest_star_and_a_wrong_star_to_its_mean():
    context = context_of(started(POINTS, START))
    slips = Slips(np.array([2]), np.array([1]), np.array([(7.0, 6), (20, 10)]), has_labels=True)
    point, mean = marks_of(draw_slip_lines, context, slips).marks
    assert (point.pixels.tolist(), point.stroke) == ([[300, 100], [300, 50]], COLORS[1])
    assert mean.pixels.tolist() == [[300, 50], [200, 200]]
    pixels = pixels_from(draw_slip_marks, context, slips)
    red = where_is(pixels, LIGHT.danger)
    assert red[red[:, 0] > 250].mean(axis=0) == pytest.approx((300, 100), abs=1)
    assert where_is(pixels, COLORS[1]).mean(axis=0) == pytest.approx((200, 200), abs=1)


def test_a_radius_has_its_length_on_each_axis():
    context = context_of(started(POINTS, START), VIEW._replace(top=60))
    ring = where_is(pixels_from(draw_radius, context, np.array((20.0, 40)), 8), LIGHT.accent)
    assert ring.min(axis=0) == pytest.approx((120, 60), abs=2)
    assert ring.max(axis=0) == pytest.approx((280, 140), abs=2)


def test_only_the_cluster_in_focus_has_its_distances_drawn():
    lines = marks_of(draw_distances, context_of(started(POINTS, START), focus=1)).marks
    assert [line.pixels.tolist() for line in lines] == [
        [[300, 100], [300, 50]],
        [[340, 40], [300, 50]],
    ]


def test_a_direction_is_measured_to_the_ray_at_the_points_own_length():
    points = np.array([(6.0, 8), (12, 5)])
    context = context_of(started(points, np.array([(0.0, 1), (1, 0)]), method="spherical"))
    ends = [line.pixels[1] for line in marks_of(draw_distances, context).marks]
    np.testing.assert_allclose(ends, [(0, 200), (130, 300)], atol=0.01)


def test_the_points_are_drawn_anew_when_the_view_or_the_data_changes():
    images = PointImages()
    moved = VIEW._replace(left=-3, right=37)
    for points, view in ((POINTS, VIEW), (POINTS, moved), (POINTS + 1, moved)):
        if points is not POINTS or view is VIEW:
            frame = frame_of(started(points, START), 1)
        layers = images.layers(RenderRequest(frame, LIGHT, None, view, ratio=2))
        pixels = pixels_from(draw_layers, view, layers)
        x = (10 * (points[:, 0] - view.left)).astype(int)
        y = (300 - 10 * points[:, 1]).astype(int)
        expected = [[*COLORS[cluster].to_bytes(3)] for cluster in (0, 0, 1, 1)]
        np.testing.assert_allclose(pixels[y, x], expected, atol=25)


def test_stars_in_one_place_share_a_label_with_all_their_numbers():
    plot = slide_of(started(POINTS, np.array([(6.0, 10), (30, 25), (6, 10)])), 0).plot
    assert sorted(text.text for text in plot.texts if text.bold) == ["1, 3", "2"]


def test_the_view_holds_a_start_that_is_placed_far_from_the_points():
    (left, right), (bottom, top) = fitted_limits(
        frame_of(started(POINTS, np.array([(-50.0, 90)])), 0)
    )
    assert -70 < left < -50 and 34 < right < 55 and -15 < bottom < 5 and 90 < top < 110


@pytest.mark.parametrize(
    ("shape", "view", "caveat"),
    [
        ((20, 1), {}, "One column: heights only keep the points apart."),
        ((20, 3), {"three_d": False}, "A flat view of 3 columns: distances mislead."),
        ((20, 5), {"three_d": True}, "A view of 5 columns in three: distances mislead."),
        ((20, 3), {"three_d": True}, None),
        ((20, 2), {"distances": True}, None),
        ((1501, 2), {"distances": True}, "Lines are drawn for 1,500 of the points."),
    ],
)
def test_the_plot_says_how_it_misleads(shape, view, caveat):
    settings = intents.with_view(
        settings_for(np.random.RandomState(0).normal(size=shape), 2, 0), **view
    )
    sentences = [text.text for text in slide_of(settings, 0).plot.texts if text.text.endswith(".")]
    assert sentences == ([caveat] if caveat else [])


def box_from(camera):
    """Return the plot of the corners of a box, in 3-D, with a star in each side's upper half."""
    corners = np.array(list(product((10.0, 20), (31, 39), (52, 58))))
    settings = started(corners, np.array([(12.0, 38, 53), (19, 36, 57)]))
    scene = Scene(intents.with_three_d(settings, True), 0, camera=camera)
    return read_svg(Export([scene], "picture", size=(1000, 562)).deck().as_svg()).plot


def test_the_ends_of_each_axis_of_the_box_are_numbered_with_its_range():
    front = {text.text: text for text in box_from(Camera(0, 0)).texts}
    assert front["10"].left < front["20"].left
    assert front["31"].baseline > front["39"].baseline
    above = {text.text: text for text in box_from(Camera(0, 90)).texts}
    assert above["52"].baseline < above["58"].baseline


def test_each_star_drops_straight_down_to_the_floor():
    plot = box_from(Camera(0, 0))
    floor = max(dot.middle[1] for dot in plot.find("circle", stroke=LIGHT.card))
    stars = [plot.stars(rgb)[0].middle for rgb in COLORS[:2]]
    drops = [line.pixels for line in plot.find("polyline", stroke=LIGHT.muted)]
    np.testing.assert_allclose(drops, [(star, (star[0], floor)) for star in stars], atol=0.5)
    assert (floor - stars[0][1]) / (floor - stars[1][1]) == pytest.approx(7 / 5, abs=0.01)


def test_in_the_embedding_each_star_is_among_its_own_points():
    settings = settings_for(X, 3, 0, method="spectral")
    entries = frame_of(settings).entries
    last = max(
        i
        for i, entry in enumerate(entries)
        if entry.step.story and entry.step.story.embedded_centroids is not None
    )
    plot = slide_of(settings, last).plot
    for rgb in COLORS[:3]:
        middle = np.mean(
            [dot.middle for dot in plot.find("circle", fill=rgb, stroke=LIGHT.card)], axis=0
        )
        assert plot.stars(rgb)[0].middle == pytest.approx(middle, abs=3)
