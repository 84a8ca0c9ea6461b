"""What a file's types cannot say: that the parts of a scene fit each other."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from kmeans_gui.data.blobs import MAX_BLOBS
from kmeans_gui.data.shapes import Generated
from kmeans_gui.limits import MAX_K
from kmeans_gui.model.names import FormerCluster
from kmeans_gui.model.scenes import Scene
from kmeans_gui.model.settings import Run
from kmeans_gui.model.studies.restarts import MOST_RUNS


def check_scene(scene: Scene) -> None:
    scene.settings.check()
    if wrong := next((part for part, fits in _parts(scene) if not fits), ""):
        raise ValueError(f"`{wrong}` does not fit the rest of its scene")


def _parts(scene: Scene) -> Iterator[tuple[str, object]]:
    settings, view, panels = scene.settings, scene.settings.view, scene.panels
    source, d = settings.data.source, settings.data.source.width
    yield "generated", not isinstance(source, Generated) or 0 <= source.drawn_centers <= MAX_BLOBS
    yield "panels", 2 <= panels.max_k <= MAX_K and 2 <= panels.n_starts <= MOST_RUNS
    for low, high in scene.limits or ():
        yield "limits", max(abs(high) * 1e-14, 1e-300) < high - low < 1e154
    for stroke in settings.data.strokes:
        yield (
            "strokes",
            source.paintable
            and stroke.spots.shape[1:] == (d,) == (2,)
            and min(stroke.reach or [1]) > 0,
        )
    yield (
        "axes",
        view.axes is None or (d > 2 and len(set(view.axes) & set(range(d))) == len(view.axes)),
    )
    yield "axes", view.axes is None or len(view.axes) == 2 + view.three_d
    yield "three_d", d > 2 or not view.three_d
    yield "camera", max(map(abs, scene.camera)) <= 360
    yield "panels", 0 <= panels.cluster < MAX_K
    yield (
        "probe",
        view.probe is None or (len(view.probe) == d and max(map(abs, view.probe)) < 1e154),
    )
    for former in (name.cluster for name in settings.names):
        if isinstance(former, FormerCluster):
            yield (
                "names",
                former.centroids.shape[1:] == former.units.shape == (d,)
                and (former.units > 0).all(),
            )
    for run in filter(None, (settings.run, settings.pinned)):
        yield from _run_parts(run, d)


def _run_parts(run: Run, d: int) -> Iterator[tuple[str, object]]:
    yield (
        "placed",
        len(run.placed) <= run.k
        and all(len(each) == d and max(map(abs, each)) < 1e154 for each in run.placed),
    )
    if parts := run.components:
        shapes = parts.weights.shape, parts.covariances.shape, parts.units.shape
        yield (
            "components",
            shapes == ((run.k,), (run.k, d, d), (d,))
            and np.min([*parts.weights, *parts.units]) > 0,
        )
    afters = [run.start_position + run.from_groups - 1, *(move.after for move in run.moves), 2**30]
    yield "moves", all(a < b for a, b in pairwise(afters))
    for move in run.moves:
        k = len(set(move.colors) & set(range(MAX_K)))
        yield (
            "moves",
            move.centroids.shape == (k, d)
            and 0 < k == len(move.colors)
            and 0 <= move.cluster < MAX_K,
        )
