"""Each choice in a scene, and all that is known of a table, is the same after saving."""

from dataclasses import fields, replace

import numpy as np
import pandas as pd
import pytest

from kmeans_gui.data.opening import read_table
from kmeans_gui.data.projection import Camera
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.limits import MAX_K
from kmeans_gui.model import intents
from kmeans_gui.model.file.document import decode, encode
from kmeans_gui.model.file.extras import Kept, everything, extras
from kmeans_gui.model.from_python import settings_for
from kmeans_gui.model.panels import Panels
from kmeans_gui.model.scenes import Demo, Scene
from kmeans_gui.model.settings import Settings, View, first_settings
from kmeans_gui.model.studies.restarts import MOST_RUNS

TOWNS = b"""town,price,kind,a,b
Alby,"1,234",old,1,2

Brin,"2,345",new,?,7
Cole,"3,456",old,9,oops
Dunn,"4,567",new,-99,0
Eyam,"5,678",old,4,3
"""


def reopened(demo, kept=None):
    return decode(encode(demo, everything(demo) if kept is None else kept))


def towns():
    table = read_table("towns.csv", TOWNS)
    source = Tabular(table, (4, 3), missing=("-99", "oops"), groups=2, names=0, fill=True)
    return Demo(Scene(first_settings(source)))


@pytest.mark.parametrize(
    "panels",
    [
        Panels("restarts", "members", "gap", max_k=MAX_K, n_starts=MOST_RUNS, cluster=MAX_K - 1),
        Panels("choose-k", max_k=2, n_starts=2, stage="tabs", side=False),
    ],
)
def test_a_scene_keeps_every_choice_up_to_the_ends_of_its_controls(panels):
    view = View(regions=False, stars=False, axes=(2, 0, 1), probe=(1.0, 2.0, 3.0), three_d=True)
    settings = intents.with_shape(Settings(), "blobs-3d")
    settings = intents.with_stop(intents.with_run(settings, k=MAX_K), max_iter=7, tol=0.5)
    scene = Scene(
        replace(settings, view=view),
        position=2,
        limits=((-3.0, -1.0), (1e-9, 2e-9)),
        panels=panels,
        stop=5,
        every_step=True,
        camera=Camera(-180.0, 90.0),
        task="Try it",
    )
    opened = reopened(Demo(scene, (Scene(), scene)))
    assert opened.scenes == (Scene(), scene)
    assert (opened.screen, opened.index) == (scene, 1)


def test_a_table_keeps_its_roles_its_lines_and_its_doubts():
    demo = towns()
    saved = demo.screen.settings.data.source
    opened = reopened(demo).screen.settings.data.source
    for field in fields(Tabular)[1:]:
        assert getattr(opened, field.name) == getattr(saved, field.name)
    assert opened.line_numbers.tolist() == [2, 4, 5, 6, 7]
    assert opened.table.columns[1].ambiguous == "1,234"
    assert opened.table.columns[4].strays == ((2, "oops"),)


def test_a_table_without_its_unused_columns_gives_the_same_points_and_groups():
    source = reopened(towns(), Kept()).screen.settings.data.source
    assert source.table.english_names() == ["kind", "a", "b"]
    dataset = source.dataset()
    assert dataset.values.tolist() == [[2, 1], [7, 4], [2.5, 9], [0, 4], [3, 4]]
    assert dataset.groups.tolist() == [0, 1, 0, 1, 0]


def test_each_tick_adds_and_takes_away_only_its_own_columns():
    demo = towns()
    names, others = extras(demo)
    assert (names.details, others.title, others.details) == ("town", "1 unused column", "price")
    kept = Kept()
    names.choose(kept, ticked=True)
    others.choose(kept, ticked=True)
    names.choose(kept, ticked=False)
    table = reopened(demo, kept).screen.settings.data.source.table
    assert table.english_names() == ["price", "kind", "a", "b"]


def test_a_long_column_keeps_every_digit():
    values = np.random.RandomState(0).normal(size=2_500)
    demo = Demo(Scene(settings_for(pd.DataFrame({"a": values}), 2, 0)))
    assert np.array_equal(reopened(demo).screen.settings.data.source.dataset().values[:, 0], values)
