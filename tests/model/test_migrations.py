"""What an earlier version saved of a run holds for a pinned run too."""

import json
from pathlib import Path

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
