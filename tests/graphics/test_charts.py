"""What the charts mark, read off their own axes."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import silhouette_samples

from kmeans_gui.graphics.charts.by_k import ByK
from kmeans_gui.graphics.charts.cost_curve import Curve
from kmeans_gui.graphics.charts.silhouettes import SilhouetteBars
from kmeans_gui.graphics.page import draw_chart
from kmeans_gui.graphics.palette import LIGHT
from kmeans_gui.graphics.panels.panel import PANELS
from kmeans_gui.model import intents
from kmeans_gui.model.frame_builder import FrameBuilder
from kmeans_gui.model.from_python import settings_for
from kmeans_gui.model.panels import Panels
from kmeans_gui.model.timeline import END
from tests import reference
from tests.export.svg_reader import slide_of
from tests.export.test_drawn_plot import COLORS, STEPS, X, started
from tests.graphics.drawings import AREA, frame_of, marks_of

pytestmark = pytest.mark.usefixtures("qapp")


def test_a_measure_has_its_error_bars_and_tells_the_current_k_from_the_suggested():
    chart = ByK(values=[None, 5, 9, 7], max_k=5, current=4, suggested=3, error=1.5)
    drawn = marks_of(draw_chart, AREA, chart, LIGHT)
    bars = drawn.xy_of([bar.pixels for bar in drawn.find("polyline", stroke=LIGHT.muted)])
    expected = [(2, 6.5), (2, 3.5), (3, 10.5), (3, 7.5), (4, 8.5), (4, 5.5)]
    np.testing.assert_allclose(bars, expected, atol=0.02)
    (ring,) = drawn.find("circle", radius=8)
    (cursor,) = drawn.find("polyline", dashed=True)
    assert drawn.x_of([ring.middle[0], cursor.middle[0]]) == pytest.approx([3, 4], abs=0.02)
    _, (low, high) = chart.limits
    assert low < 0 and high > 10.5
    _, (low, _) = replace(chart, from_zero=False).limits
    assert 2 < low < 3.5


def test_the_steps_after_the_one_on_screen_are_faded():
    builder = FrameBuilder()
    settings = started()
    builder.frame(settings, END)
    drawn = marks_of(draw_chart, AREA, Curve(builder.frame(settings, 2)), LIGHT)
    is_dark = [dot.stroke == LIGHT.ink for dot in drawn.find("circle")]
    assert is_dark == [True, True] + [False] * (len(STEPS) - 2)
    assert len(drawn.find("polyline", stroke=LIGHT.ink)) == 1


def test_a_zoomed_curve_is_scaled_to_the_costs_in_view_and_a_whole_one_starts_at_zero():
    curve = Curve(frame_of(started()))
    costs = [cost for *_, cost in STEPS]
    _, (low, high) = curve.limits
    assert low < 0 and high > costs[0]
    curve.zoomed = (1.5, 3.5)
    _, limits = curve.limits
    assert limits == pytest.approx((costs[2], costs[1]), abs=(costs[1] - costs[2]) / 10)


def test_a_move_is_a_diamond_at_the_cost_that_it_led_to():
    settings = intents.moved_centroid(frame_of(started(), 2), 0, np.array((0.0, 40)))
    slide = slide_of(settings, 3)
    _, centroids, _, _ = STEPS[1]
    moved = np.vstack(([(0, 40)], centroids[1:]))
    (diamond,) = slide.cost.find("polygon", fill=LIGHT.accent)
    cost = reference.squared_distances(X, moved).min(axis=1).sum()
    assert slide.cost.y_of(diamond.middle[1]) == pytest.approx(cost, rel=0.01)
    assert "◆ move" in slide.cost.words


def test_the_bar_of_a_marked_point_ends_at_its_silhouette():
    frame = frame_of(started())
    bars = PANELS["points"].study.plan(frame, Panels()).result()
    values = silhouette_samples(X, frame.labels)
    worst = int(values.argmin())
    drawn = marks_of(draw_chart, AREA, SilhouetteBars(bars, marked=worst), LIGHT)
    (dot,) = drawn.find("circle")
    (cluster,) = drawn.find("polygon", fill=COLORS[frame.labels[worst]])
    assert drawn.x_of(dot.middle[0]) == pytest.approx(values[worst], abs=0.003)
    assert 0 < cluster.pixels[:, 1].max() - dot.middle[1] < 2


def test_the_radius_chart_tells_the_suggested_radius_from_the_chosen():
    chosen = settings_for(X, None, 0, method="dbscan", eps=0.9)
    automatic = frame_of(settings_for(X, None, 0, method="dbscan")).step.story.radius.value
    panel = slide_of(chosen, summary="radius").panel
    (line,) = panel.find("polyline", stroke=LIGHT.unassigned)
    assert panel.y_of(line.middle[1]) == pytest.approx(automatic, abs=0.01)


@pytest.mark.parametrize("k", [1, 2, 3, 4])
def test_the_cut_of_a_tree_runs_clear_of_every_merge(k):
    settings = settings_for([0, 1, 4, 11], k, 0, method="single")
    tree = PANELS["tree"].content(frame_of(settings), None).chart
    heights = np.array([1, 3, 7])
    assert (heights > tree.cut_height(k)).sum() == k - 1
    assert np.abs(np.append(heights, 0) - tree.cut_height(k)).min() > 0.3
