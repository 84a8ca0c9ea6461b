"""Keys that come in pairs go opposite ways, and leaving a mode undoes all that it set up."""

import numpy as np
import pytest
from PySide6.QtGui import QAction


@pytest.mark.parametrize(
    ("key", "direction"),
    [("Alt+Left", (-1, 0)), ("Alt+Right", (1, 0)), ("Alt+Up", (0, 1)), ("Alt+Down", (0, -1))],
)
def test_an_arrow_turns_the_near_side_of_the_box_its_own_way(launch, key, direction):
    app = launch(np.array([(0, 0, 1), (1, 1, -1), (-1, -1, -1)]))
    display = app.session.display
    display.turn(-display.camera.yaw, -display.camera.pitch)
    app.keys(key)
    nearest_point = app.plot.frame.projection.xy[0]
    assert tuple(np.sign(nearest_point.round(6))) == direction


def test_the_keys_for_zoom_speed_and_brush_each_go_their_own_way(app):
    def measures():
        return app.plot.view.pixels_per_unit[0], -app.window.player.beat_ms, app.plot.pointer.brush

    before = measures()
    app.keys("Ctrl+=", ".", "]")
    assert np.greater(measures(), before).all()
    app.keys("Ctrl+-", ",", "[")
    assert measures() == pytest.approx(before)


def test_every_key_means_what_it_did_after_presenting(app):
    def keys():
        return {action.text(): action.shortcuts() for action in app.window.findChildren(QAction)}

    before = keys()
    app.keys("F5")
    assert keys() != before
    app.keys("Escape")
    app.activate()
    assert keys() == before
    app.keys("B")
    assert app.plot.pointer.tool == "paint"


@pytest.mark.parametrize(("key", "position"), [("P", 1), ("Left", 0), ("Right", 2), ("Home", 0)])
def test_no_further_step_comes_after_a_key_that_ends_playing(app, qtbot, key, position):
    app.window.player.set_speed(85)
    app.keys("P", key, settle=False)
    qtbot.wait(3 * app.window.player.beat_ms)
    app.settle()
    assert (app.frame.position, app.window.player.playing) == (position, False)
