"""What the pictures of a web page show, read from the page itself."""

import base64
import io
import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from kmeans_gui.export.slide_deck import Export
from kmeans_gui.export.web_pictures import Pictures
from kmeans_gui.graphics.formulas import typeset
from kmeans_gui.graphics.palette import LIGHT
from kmeans_gui.model import intents
from kmeans_gui.model.from_python import settings_for
from kmeans_gui.model.panels import Panels
from kmeans_gui.model.scenes import Scene
from kmeans_gui.model.timeline import END
from tests.export.test_drawn_plot import COLORS, started
from tests.ui.driver import has_color

pytestmark = pytest.mark.usefixtures("qapp")


def page_of(settings, position=END, **panels):
    scene = Scene(settings, position, panels=Panels(**panels))
    return Export([scene], "run", steps="one").deck().as_web_page().decode()


def test_each_of_two_runs_is_pictured_under_its_own_summary():
    points = np.array([(0.0, 0), (1, 1), (9, 1), (10, 0)])
    start = np.array([(2.0, 0), (8, 0)])
    page = page_of(replace(started(points, start), pinned=settings_for(points, 1, 0).run), 1)
    has_orange = {}
    for title, encoded in re.findall(r'<figcaption>(\w+).*?base64,([^"]+)', page, re.DOTALL):
        pixels = np.asarray(Image.open(io.BytesIO(base64.b64decode(encoded))).convert("RGB"), int)
        has_orange[title] = has_color(pixels, COLORS[1])
    assert has_orange == {"Pinned": False, "Current": True}


def test_the_elbow_is_described_by_its_values():
    page = page_of(settings_for([0, 2, 10, 12, 30], 2, 0), tab="choose-k", max_k=3)
    values = re.findall(r"K = (\d): ([\d.]+)", page)[:3]
    np.testing.assert_allclose(np.array(values, float), [(1, 564.8), (2, 104), (3, 4)])


def test_the_pseudocode_marks_the_line_of_the_step():
    page = page_of(intents.with_view(started(), algorithm=True), 2, tab="algorithm")
    (line,) = re.findall(r'<li[^>]* aria-current="step">([^<]+)', page)
    assert line.startswith("move each centroid")


def test_a_repeated_picture_points_at_its_first_copy():
    pictures = Pictures(LIGHT)
    pictures.shares_repeats = True
    tags = [pictures.formula(typeset(tex)) for tex in ("a", "b", "b", "a")]
    names = [re.search(r'(?: id|data-same-as)="([^"]+)', tag)[1] for tag in tags]
    assert names[0] != names[1] and names == names[::-1]
    assert ["base64" in tag for tag in tags] == [True, True, False, False]
