"""A list of scenes, to and from the bytes of a .kmeans file."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Any, get_args

import numpy as np

from kmeans_gui.data.strokes import Stroke
from kmeans_gui.demo.file.sources import Bulk, read_bulk, read_source, write_bulk, write_source
from kmeans_gui.demo.file.values import each, index, one_of, read_array, typed, write_array
from kmeans_gui.demo.scenes import TABS, Limits, Scene
from kmeans_gui.demo.settings import Data, Move, MoveKind, Run, Settings, View
from kmeans_gui.demo.timeline import END
from kmeans_gui.engine.loop import Stop
from kmeans_gui.errors import InputError
from kmeans_gui.files import read_bytes
from kmeans_gui.limits import MAX_K, check_k

SUFFIX = ".kmeans"
VERSION = 2
_FORMAT = "kmeans-gui demo"
_SWITCHES = ("regions", "trails", "distances", "true_groups", "stars", "algorithm")


def encode(scenes: Sequence[Scene]) -> bytes:
    """A line for each scene, so that files can be compared and edited."""
    bulk: list[Bulk] = []

    def lines(items: Any) -> str:
        # A K or a seed may be one of NumPy's integers, which JSON does not know.
        texts = (json.dumps(item, allow_nan=False, default=np.generic.item) for item in items)
        return "[\n" + ",\n".join(texts) + "\n]"

    written = lines([_write_scene(scene, bulk) for scene in scenes])
    head = f'"format": "{_FORMAT}", "version": {VERSION}'
    return f'{{{head},\n"scenes": {written},\n"stored": {lines(map(write_bulk, bulk))}}}\n'.encode()


def read_demo(path: Path) -> tuple[Scene, ...]:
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
        index(0, len(scenes))
    except _TooNew:
        raise InputError(
            f"{path.name} was saved by a newer kmeans-gui (format {version}; this one reads up "
            f"to {VERSION}). Update the program to open it."
        ) from None
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)[:200]
        raise InputError(f"{path.name} is damaged, or is no demo file: {cause}") from None
    return scenes


def _migrate(document: Any, version: int) -> None:
    if version < 2:  # there was only k-means
        for scene in document["scenes"]:
            for run in filter(None, (scene["run"], scene["pinned"])):
                run["method_name"], run["stiffness"] = Run.method_name, Run.stiffness


class _TooNew(Exception):
    pass


def _write_scene(scene: Scene, bulk: list[Bulk]) -> dict[str, Any]:
    settings, data = scene.settings, scene.settings.data
    return {
        **{name: getattr(scene, name) for name in ("title", "note", "position", "limits", "tab")},
        "source": write_source(data.source, bulk),
        "strokes": [{"spots": write_array(s.spots), "reach": s.reach} for s in data.strokes],
        "standardize": data.standardize,
        "run": _write_run(settings.run),
        "pinned": settings.pinned and _write_run(settings.pinned),
        "view": asdict(settings.view),
        "names": settings.names,
    }


def _read_scene(given: Any, bulk: list[Bulk]) -> Scene:
    source, d = read_source(given["source"], bulk)
    strokes = tuple(map(_read_stroke, given["strokes"]))
    if strokes and (d != 2 or not source.paintable):
        raise ValueError("this data cannot be painted on")
    settings = Settings(
        Data(source, strokes, typed(given["standardize"], bool)),
        _read_run(given["run"], d),
        _read_view(given["view"], d),
        None if given["pinned"] is None else _read_run(given["pinned"], d),
        tuple((index(color, MAX_K), typed(name, str)) for color, name in given["names"]),
    )
    settings.check()
    title, note = typed(given["title"], str), typed(given["note"], str)
    position, limits = index(given["position"], END + 1), _read_limits(given["limits"])
    return Scene(settings, position, title, note, limits, one_of(given["tab"], TABS))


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
    kind, star = one_of(given["kind"], get_args(MoveKind)), index(given["star"], MAX_K)
    return Move(index(given["after"], END), centroids, colors, kind, star)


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
