"""What an earlier version saved of a run holds for a pinned run too."""

import base64
import json
from pathlib import Path

import numpy as np
import pytest

from kmeans_gui.model.file.document import decode

FILES = Path(__file__).parents[1] / "files"


def document_of(version):
    return json.loads((FILES / f"version-{version}.kmeans").read_bytes())


def first_settings_of(document):
    return decode(json.dumps(document).encode()).scenes[0].settings


@pytest.mark.parametrize("which", ["run", "pinned"])
def test_a_run_of_version_2_keeps_its_stiffness_and_its_moves(which):
    document = document_of(2)
    scene = document["scenes"][0]
    scene[which] = {**scene["run"], "method_name": "soft", "stiffness": 9.5}
    scene[which]["moves"] = [dict(move) for move in scene["run"]["moves"]]
    run = getattr(first_settings_of(document), which)
    assert run.values == {"stiffness": 9.5}
    assert [(move.kind, move.cluster) for move in run.moves] == [("add", 3), ("remove", 0)]


@pytest.mark.parametrize("which", ["run", "pinned"])
def test_a_hierarchy_of_version_3_on_painted_points_breaks_ties_as_it_did(which):
    document = document_of(3)
    document["scenes"][0]["settings"][which].update(method_name="ward", moves=[])
    assert not getattr(first_settings_of(document), which).exact_ties


@pytest.mark.parametrize(("method", "every_step"), [("k-means", False), ("dbscan", True)])
def test_a_scene_of_version_3_is_shortened_as_it_was_and_profile_is_centroids(method, every_step):
    document = document_of(3)
    saved = document["screen"]
    saved["settings"]["run"].update(method_name=method, moves=[])
    saved["panels"]["summary"] = "profile"
    scene = decode(json.dumps(document).encode()).screen
    assert (scene.every_step, scene.panels.summary) == (every_step, "centroids")


def test_dbscan_of_version_3_opens_though_it_had_found_no_cluster():
    document = document_of(3)
    document["scenes"][0]["settings"]["run"].update(method_name="dbscan", moves=[], k=0)
    assert first_settings_of(document).run.k == 1


@pytest.mark.parametrize(("note", "count"), [("", 0), ("Look", 1)])
def test_a_lone_scene_of_version_2_is_only_a_screen_unless_it_has_words(note, count):
    document = document_of(2)
    document["scenes"] = [{**document["scenes"][0], "title": "", "note": note}]
    assert len(decode(json.dumps(document).encode()).scenes) == count


def test_a_table_of_version_2_keeps_its_last_rows_out_and_its_decimal_commas():
    document = document_of(2)
    (stored,) = (each for each in document["stored"] if each["kind"] == "table")
    stored["summary_rows"] = 1
    table = decode(json.dumps(document).encode()).scenes[1].settings.data.source.table
    assert table.not_data == {table.n_rows - 1: "footer"}
    assert table.layout.options.decimal == ","


def test_a_hierarchy_of_version_2_opens_with_its_tree():
    document = document_of(2)
    document["scenes"][0]["run"].update(method_name="ward", moves=[])
    assert decode(json.dumps(document).encode()).scenes[0].panels.summary == "tree"


def test_a_stroke_that_version_2_packed_has_its_spots():
    document = document_of(2)
    spots = np.arange(6, dtype="<f8")
    document["scenes"][0]["strokes"][0]["spots"] = base64.b64encode(spots.tobytes()).decode()
    assert first_settings_of(document).data.strokes[0].spots.tolist() == [[0, 1], [2, 3], [4, 5]]
