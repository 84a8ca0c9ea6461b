"""Brings a file of an earlier version up to date, as plain JSON values."""

from typing import Any

import numpy as np

from kmeans_gui.data.tables.cells import TextCells
from kmeans_gui.data.tables.column_inference import REASONS
from kmeans_gui.data.tables.spelling import column_mark
from kmeans_gui.limits import MAX_K


def migrate(demo: Any, version: int) -> None:
    if version < 3:  # version 1 only lacks keys that have defaults
        _from_version_2(demo)
    # Version 3 may hold DBSCAN's count of clusters as its K, which it does not use.
    for scene in (*demo["scenes"], demo["screen"]):
        if (run := scene["settings"]["run"]).get("method_name") == "dbscan" and "k" in run:
            run["k"] = min(max(run["k"], 1), MAX_K)


def _array(value: Any, *shape: int) -> Any:
    return {"shape": shape, "packed": value} if isinstance(value, str) else value


def _from_version_2(demo: Any) -> None:
    scenes, stored = demo["scenes"], demo["stored"]
    for each in stored:
        if each["kind"] == "array":
            each["values"] = _array(each["values"], -1, each["width"])
        elif each["kind"] == "table":
            _table_from_version_2(each)
    for scene in scenes:
        source, run = scene["source"], scene["run"]
        for stroke in scene["strokes"]:
            stroke["spots"] = _array(stroke["spots"], -1, 2)
        for each in filter(None, (run, scene["pinned"])):
            each["parameters"] = (
                [["stiffness", each["stiffness"]]] if each.get("stiffness", 4) != 4 else []
            )
            for move in each["moves"]:
                move["cluster"], move["centroids"] = (
                    move["star"],
                    _array(move["centroids"], len(move["colors"]), -1),
                )
        summary = "tree" if run.get("method_name") == "ward" else "table"
        scene["panels"] = {"tab": scene["tab"].lower().replace(" ", "-"), "summary": summary}
        scene["settings"] = {
            **scene,
            "generated": None if "stored" in source else source,
            "reference": source if "stored" in source else None,
            "names": [{"text": text, "cluster": color} for color, text in scene["names"]],
        }
    # The screen was the first scene, or the only one if that had no words.
    demo["index"], demo["screen"] = 0, scenes[0]
    if len(scenes) == 1 and not (scenes[0]["title"] or scenes[0]["note"]):
        scenes.clear()


def _table_from_version_2(table: Any) -> None:
    cells = TextCells(table["cells"].encode(), ",", 0)
    top, last = cells(np.arange(min(len(cells), 200))), range(len(cells))[::-1]
    marks = {column_mark(column) for column in zip(*top, strict=True)}
    table["separator"], table["decimal"] = table["delimiter"], "," if "," in marks else None
    table["not_data"] = {str(row): "footer" for row in last[: table["summary_rows"]]}
    keys = {words: key for key, words in REASONS.items()}
    for column in table["columns"]:
        column["numbers"] = _array(column["numbers"], -1)
        column["left_out"] = column["left_out"] and keys.get(column["left_out"], "mixed")
