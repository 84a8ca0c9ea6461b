"""A list of scenes, to and from the bytes of a .kmeans file."""

import json
from dataclasses import asdict, replace
from itertools import pairwise
from pathlib import Path
from typing import Any, get_args, get_type_hints

import numpy as np

from kmeans_gui.data.strokes import Stroke
from kmeans_gui.data.tables.column_inference import REASONS
from kmeans_gui.data.tables.spelling import column_mark
from kmeans_gui.data.tables.table import Table
from kmeans_gui.data.tables.text import TextCells
from kmeans_gui.engine.loop import Stop
from kmeans_gui.errors import InputError
from kmeans_gui.files import MAX_FILE_BYTES, read_bytes, replacing
from kmeans_gui.limits import MAX_K, check_k
from kmeans_gui.model.file.extras import Kept, columns_in_use, everything
from kmeans_gui.model.file.sources import (
    StoredData,
    read_bulk,
    read_source,
    write_bulk,
    write_source,
)
from kmeans_gui.model.file.values import each, index, one_of, read_array, typed, write_array
from kmeans_gui.model.names import ClusterName, FormerCluster
from kmeans_gui.model.panels import Panels
from kmeans_gui.model.scenes import Demo, Limits, Scene
from kmeans_gui.model.settings import DataSettings, Move, MoveKind, Run, Settings, View
from kmeans_gui.model.timeline import END

VERSION = 3
_FORMAT = "kmeans-gui demo"
_SETTINGS = ("source", "strokes", "standardize", "run", "pinned", "view", "names")
_TABS = {
    "Clusters": "clusters",
    "Choose K": "choose-k",
    "Restarts": "restarts",
    "Algorithm": "algorithm",
}
_SWITCHES = ("regions", "trails", "distances", "true_groups", "stars", "algorithm")


def save_demo(demo: Demo, path: Path, kept: Kept) -> None:
    data = encode(demo, kept)
    if len(data) > MAX_FILE_BYTES:
        raise InputError("The demo is past the limit of 2 GB. Leave out a scene with large data.")
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def encode(demo: Demo, kept: Kept) -> bytes:
    """A line for each scene, so that files can be compared and edited."""
    bulk: dict[StoredData, list[int]] = {}
    for owner in everything(demo):
        used = columns_in_use(demo, owner) if isinstance(owner, Table) else frozenset()
        bulk[owner] = sorted(used.union(kept.get(owner, ())))

    def lines(items: Any) -> str:
        # A K or a seed may be one of NumPy's integers, which JSON does not know.
        texts = (json.dumps(item, allow_nan=False, default=np.generic.item) for item in items)
        return "[\n" + ",\n".join(texts) + "\n]"

    scenes = lines([_write_scene(scene, bulk) for scene in demo.scenes])
    screen = lines([_write_scene(demo.screen, bulk)])[1:-1]
    stored = lines(write_bulk(*pair) for pair in bulk.items())
    head = f'"format": "{_FORMAT}", "version": {VERSION}, "index": {demo.index}'
    return f'{{{head},\n"scenes": {scenes},\n"screen": {screen},"stored": {stored}}}\n'.encode()


def read_demo(path: Path) -> Demo:
    raw = read_bytes(path)
    try:
        document = json.loads(raw)
        one_of(document["format"], (_FORMAT,))
        if (version := typed(document["version"], int)) > VERSION:
            raise _TooNew
        index(version - 1, VERSION)
        _migrate(document, version)
        bulk = [read_bulk(stored) for stored in document["stored"]]
        scenes = tuple(_read_scene(scene, bulk) for scene in document["scenes"])
        current, screen = (
            index(document["index"], len(scenes) or 1),
            _read_scene(document["screen"], bulk),
        )
        # The same work must be the same objects, or the screen would seem to have changed.
        if scenes and all(
            document["screen"][key] == document["scenes"][current][key] for key in _SETTINGS
        ):
            screen = replace(screen, settings=scenes[current].settings)
    except _TooNew:
        raise InputError(
            f"{path.name} was saved by a newer kmeans-gui (format {version}; this one reads up "
            f"to {VERSION}). Update the program to open it."
        ) from None
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)[:200]
        raise InputError(f"{path.name} is damaged, or is no demo file: {cause}") from None
    return Demo(screen, scenes, current)


def _migrate(document: Any, version: int) -> None:
    if version < 2:  # there was only k-means
        for scene in document["scenes"]:
            for run in filter(None, (scene["run"], scene["pinned"])):
                run["method_name"], run["stiffness"] = Run.method_name, Run.stiffness
    if version < 3:  # the screen was the first scene, or the only one if that had no title
        scenes = document["scenes"]
        for move in (
            m for s in scenes for run in (s["run"], s["pinned"]) if run for m in run["moves"]
        ):
            move["cluster"] = move["star"]
        for scene in scenes:
            summary = "tree" if scene["run"]["method_name"] == "ward" else "table"
            scene["panels"] = {**asdict(Panels()), "tab": _TABS[scene["tab"]], "summary": summary}
            scene["names"] = [{"text": text, "cluster": color} for color, text in scene["names"]]
        document["index"], document["screen"] = 0, scenes[0]
        if len(scenes) == 1 and not (scenes[0]["title"] or scenes[0]["note"]):
            scenes.clear()
        for table in (stored for stored in document["stored"] if stored["kind"] == "table"):
            _migrate_table(table)


def _migrate_table(table: Any) -> None:
    cells = TextCells(table["cells"].encode(), ",", 0)
    top = cells(np.arange(min(len(cells), 200)))
    marks = {column_mark(column) for column in zip(*top, strict=True)}
    table["separator"], table["decimal"] = table["delimiter"], "," if "," in marks else None
    table["not_data"] = [
        [row, "footer"] for row in range(len(cells))[::-1][: table["summary_rows"]]
    ]
    keys = {words: key for key, words in REASONS.items()}
    for column in table["columns"]:
        column["left_out"] = column["left_out"] and keys.get(column["left_out"], "mixed")


class _TooNew(Exception):
    pass


def _write_scene(scene: Scene, bulk: dict[StoredData, list[int]]) -> dict[str, Any]:
    settings, data = scene.settings, scene.settings.data
    return {
        **{name: getattr(scene, name) for name in ("title", "note", "position", "limits")},
        "panels": asdict(scene.panels),
        "source": write_source(data.source, bulk),
        "strokes": [{"spots": write_array(s.spots), "reach": s.reach} for s in data.strokes],
        "standardize": data.standardize,
        "run": _write_run(settings.run),
        "pinned": settings.pinned and _write_run(settings.pinned),
        "view": asdict(settings.view),
        "names": [{"text": n.text, "cluster": _write_cluster(n.cluster)} for n in settings.names],
    }


def _read_scene(given: Any, bulk: list[StoredData]) -> Scene:
    source, d = read_source(given["source"], bulk)
    strokes = tuple(map(_read_stroke, given["strokes"]))
    if strokes and (d != 2 or not source.paintable):
        raise ValueError("this data cannot be painted on")
    settings = Settings(
        DataSettings(source, strokes, typed(given["standardize"], bool)),
        _read_run(given["run"], d),
        _read_view(given["view"], d),
        None if given["pinned"] is None else _read_run(given["pinned"], d),
        tuple(_read_name(name, d) for name in given["names"]),
    )
    settings.check()
    title, note = typed(given["title"], str), typed(given["note"], str)
    position, limits = index(given["position"], END + 1), _read_limits(given["limits"])
    return Scene(settings, position, title, note, limits, _read_panels(given["panels"]))


def _read_panels(given: Any) -> Panels:
    hints = get_type_hints(Panels)
    return Panels(
        *(one_of(given[key], get_args(hint) or range(2, 1001)) for key, hint in hints.items())
    )


def _write_cluster(cluster: int | FormerCluster) -> object:
    if not isinstance(cluster, FormerCluster):
        return cluster
    arrays = {name: write_array(getattr(cluster, name)) for name in ("centroids", "units")}
    return {**arrays, "index": cluster.index}


def _read_name(given: Any, d: int) -> ClusterName:
    text, cluster = typed(given["text"], str), given["cluster"]
    if not isinstance(cluster, dict):
        return ClusterName(text, index(cluster, MAX_K))
    centroids, units = read_array(cluster["centroids"], d), read_array([cluster["units"]], d)[0]
    return ClusterName(
        text, FormerCluster(centroids, units, index(cluster["index"], len(centroids)))
    )


def _read_limits(given: Any) -> Limits | None:
    if given is None:
        return None
    (left, right), (bottom, top) = read_array(given, 2).tolist()
    if any(
        high - low <= max(abs(high) * 1e-14, 1e-300) for low, high in ((left, right), (bottom, top))
    ):
        raise ValueError("the view is empty")
    return (left, right), (bottom, top)


def _read_stroke(given: Any) -> Stroke:
    spots = read_array(given["spots"], 2)
    index(0, len(spots))
    if given["reach"] is None:
        return Stroke(spots)
    across, up = each(given["reach"], float)
    if min(across, up) <= 0:
        raise ValueError("an eraser has no size")
    return Stroke(spots, (across, up))


def _write_run(run: Run) -> dict[str, Any]:
    moves = [{**vars(move), "centroids": write_array(move.centroids)} for move in run.moves]
    return {**vars(run), "stop": vars(run.stop), "moves": moves}


def _read_run(given: Any, d: int) -> Run:
    run = Run(
        typed(given["k"], int),
        typed(given["init"], str),
        typed(given["start_seed"], int),
        Stop(typed(given["stop"]["max_iter"], int), typed(given["stop"]["tol"], float)),
        typed(given["seeding"], bool),
        tuple(map(tuple, read_array(given["placed"], d).tolist())),
        tuple(_read_move(move, d) for move in given["moves"]),
        typed(given["method_name"], str),
        typed(given["stiffness"], float),
    )
    run.check()
    index(len(run.placed), run.k + 1)
    if any(
        a >= b
        for a, b in pairwise(
            [run.start_position + run.from_groups - 1, *(m.after for m in run.moves)]
        )
    ):
        raise ValueError("the moves are out of order")
    return run


def _read_move(given: Any, d: int) -> Move:
    centroids = read_array(given["centroids"], d)
    colors = tuple(index(color, MAX_K) for color in given["colors"])
    check_k(len(centroids))
    if not len(centroids) == len(colors) == len(set(colors)):
        raise ValueError("each star needs a color of its own")
    kind, cluster = one_of(given["kind"], get_args(MoveKind)), index(given["cluster"], MAX_K)
    return Move(index(given["after"], END), centroids, colors, kind, cluster)


def _read_view(given: Any, d: int) -> View:
    axes, probe = given["axes"], given["probe"]
    if axes is not None:
        across, up = axes
        axes = index(across, d), index(up, d)
        if across == up or d < 3:
            raise ValueError("the axes do not fit the data")
    if probe is not None:
        probe = tuple(read_array([probe], d)[0].tolist())
    switches: dict[str, Any] = {name: typed(given[name], bool) for name in _SWITCHES}
    return View(axes=axes, probe=probe, **switches)
