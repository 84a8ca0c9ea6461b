"""The pointer's tools on scaled and turned axes, and the keys that stand in for the mouse."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from kmeans_gui.model import intents

GRID = np.array([(x, 1_000 + 50 * y) for x in range(25) for y in range(15)], float)
PLACE = (0.3, -0.2)  # on the axes of the standardized grid


def pixels_from(app, spot):
    """Return how far each point is drawn from the spot."""
    pixels = app.plot.view.to_pixels(app.frame.projection.xy)
    return np.linalg.norm(pixels - app.plot.view.to_pixels(np.array(spot)), axis=1)


def on_standardized_grid(launch, axes=None):
    app = launch(GRID, standardize=True)
    app.session.change("", lambda now: intents.with_view(now, axes=axes))
    app.settle()
    return app


@pytest.mark.parametrize("axes", [None, (1, 0)])
def test_the_eraser_takes_what_is_in_its_circle_on_scaled_axes(launch, axes):
    app = on_standardized_grid(launch, axes)
    app.keys("E", "]", "]", "]", "]")
    is_under_it = pixels_from(app, PLACE) <= 48
    app.tap(app.at(PLACE))
    assert is_under_it.sum() > 4
    assert np.array_equal(app.frame.prepared.dataset.values, GRID[~is_under_it])


@pytest.mark.parametrize(("axes", "columns"), [(None, PLACE), ((1, 0), PLACE[::-1])])
def test_a_point_is_painted_in_the_datas_own_units(launch, axes, columns):
    app = on_standardized_grid(launch, axes)
    app.keys("B")
    app.tap(app.at(PLACE))
    expected = GRID.mean(axis=0) + GRID.std(axis=0) * columns
    assert app.frame.prepared.dataset.values[-1] == pytest.approx(expected)


def test_a_star_that_is_grabbed_off_center_keeps_its_offset(app):
    app.keys("Right")
    star = app.star(1)
    grabbed = star + QPointF(5, -4)
    app.drag(grabbed, grabbed + QPointF(40, 30))
    assert (app.star(1) - star - QPointF(40, 30)).manhattanLength() < 0.01


@pytest.mark.parametrize("grab", [("C", "J"), ("B", "C"), ("Q", "C")], ids=str)
def test_escape_abandons_a_drag_by_keys_and_then_gives_the_keys_back(app, grab):
    app.keys("Right")
    before = app.frame.settings
    app.keys(*grab, "Return", "Left", "Up")
    assert app.frame.settings != before
    app.keys("Escape")
    assert app.frame.settings == before
    assert app.session.undo_stack.count() == 0
    assert app.plot.hasFocus()
    app.keys("Escape", "Right")
    assert app.step.phase == "update"


def test_the_pointer_jumps_from_star_to_star_and_removes_the_one_under_it(app):
    app.keys("End", "C")
    centroids = app.step.centroids
    for centroid in centroids[:2]:
        app.keys("J")
        assert app.plot.view.to_data(app.plot.pointer.spot) == pytest.approx(centroid)
    app.keys("Del")
    assert np.array_equal(app.step.centroids, centroids[[0, 2]])


def test_the_wheel_zooms_in_around_the_pointer(app):
    spot = app.at((4, 1))
    width = app.plot.view.right - app.plot.view.left
    app.wheel(spot, 2)
    assert app.plot.view.right - app.plot.view.left < 0.7 * width
    assert (app.at((4, 1)) - spot).manhattanLength() < 1


def test_a_click_on_the_curve_goes_to_the_nearest_step(app):
    app.keys("End")
    curve = app.window.results.page("cost").curve
    for x, position in ((1.7, 2), (3.3, 3)):
        app.tap(app.at((x, app.step.cost), curve), curve.viewport())
        assert app.frame.position == position
