"""What each control and gesture does to the settings."""

from dataclasses import replace
from typing import Any

import numpy as np

from kmeans_gui.arrays import Floats
from kmeans_gui.data.blobs import Blob
from kmeans_gui.data.dataset import Source
from kmeans_gui.data.shapes import Generated, shape_named
from kmeans_gui.data.strokes import Stroke
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.engine.initializers import INITIALIZERS
from kmeans_gui.engine.methods import all_parameters, method_named
from kmeans_gui.engine.step import Centroids
from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr
from kmeans_gui.limits import MAX_K, MAX_SEED, check_k
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.names import ClusterName, FormerCluster
from kmeans_gui.model.settings import BY_HAND, Move, Position, Run, Settings


def with_view(settings: Settings, **changes: Any) -> Settings:
    return replace(settings, view=replace(settings.view, **changes))


def with_run(settings: Settings, **changes: Any) -> Settings:
    """A fresh run on the same data, with K as the last move left it."""
    run = replace(settings.run, **{"k": settings.run.last_k, "moves": (), **changes})
    keeps_centroids = run.init == BY_HAND or "placed" in changes
    run = replace(run, placed=run.placed[: run.k] if keeps_centroids else ())
    if "components" not in changes and (run.placed, run.method) != (
        settings.run.placed,
        settings.run.method,
    ):
        run = replace(run, components=None)
    return settings if run == settings.run else replace(settings, run=run, names=())


def with_stop(settings: Settings, **changes: Any) -> Settings:
    return with_run(settings, stop=replace(settings.run.stop, **changes))


def with_parameter(settings: Settings, name: str, value: float | None) -> Settings:
    given = {**dict(settings.run.parameters), name: value}.items()
    parameters = tuple(sorted(pair for pair in given if pair[1] is not None))
    return with_run(settings, parameters=parameters, placed=settings.run.placed)


def with_start(settings: Settings, init: str) -> Settings:
    return with_run(settings, init=init, placed=())


def with_method(settings: Settings, name: str) -> Settings:
    """From the same start, where the new method can use it."""
    method, run = method_named(name), settings.run
    usable = (
        run.init in INITIALIZERS
        or (run.init == BY_HAND and method.has_start)
        or method.starts_from_labels
    )
    placed = run.placed if method.has_start and method.metric == run.method.metric else ()
    return with_run(
        settings, method_name=name, init=run.init if usable else Run.init, placed=placed
    )


def new_start(settings: Settings) -> Settings:
    seed = (settings.run.start_seed + 1) % (MAX_SEED + 1)
    return with_run(settings, start_seed=seed, placed=())


def restarted(settings: Settings) -> Settings:
    """The same start, without the user's moves."""
    return with_run(settings) if settings.run.moves else settings


def starting_at(settings: Settings, start: Centroids) -> Settings:
    placed = _spots(start.positions) if settings.run.method.has_start else ()
    return with_run(settings, k=len(start.positions), placed=placed, components=start.components)


def _with_data(settings: Settings, **changes: Any) -> Settings:
    return replace(settings, data=replace(settings.data, **changes), pinned=None, names=())


def with_source(settings: Settings, source: Source) -> Settings:
    """Other data altogether, which the old centroids and view mean nothing to."""
    init = Run().init if settings.run.init in (BY_HAND, "true-groups") else settings.run.init
    fresh = with_view(
        with_start(settings, init), axes=None, probe=None, three_d=source.width == 3, spin=False
    )
    for name, parameter in all_parameters().items():
        if parameter.default is None:  # it was chosen for the old data
            fresh = with_parameter(fresh, name, None)
    return _with_data(fresh, source=source, strokes=(), standardize=False)


def with_three_d(settings: Settings, on: bool) -> Settings:
    """Chosen columns stay, and gain or lose the third."""
    axes, d = settings.view.axes, settings.data.source.width
    if axes:
        axes = tuple(dict.fromkeys((*axes, 0, 1, 2)))[: 2 + on]
    return with_view(settings, three_d=on, axes=axes, spin=False) if d > 2 else settings


def with_shape(settings: Settings, shape: str) -> Settings:
    source = settings.data.source
    old = source if isinstance(source, Generated) else Generated()
    return with_source(settings, Generated(shape, old.n_points, old.seed, shape_named(shape).blobs))


def with_generated(settings: Settings, **changes: Any) -> Settings:
    """A new N or seed, which replaces painted points."""
    assert isinstance(settings.data.source, Generated)
    source = replace(settings.data.source, **changes)
    if source == settings.data.source:
        return settings
    return _with_data(with_run(settings), source=source, strokes=())


def with_blobs(settings: Settings, blobs: tuple[Blob, ...]) -> Settings:
    changed = with_generated(settings, blobs=blobs)
    return replace(changed, data=replace(changed.data, strokes=settings.data.strokes))


def with_blob(settings: Settings, index: int, **changes: Any) -> Settings:
    assert isinstance(settings.data.source, Generated)
    blobs = list(settings.data.source.blobs)
    blobs[index] = blobs[index]._replace(**changes)
    return with_blobs(settings, tuple(blobs))


def standardized(settings: Settings, on: bool) -> Settings:
    fresh = with_source(settings, settings.data.source)
    return replace(
        fresh, view=replace(settings.view, probe=None), data=replace(settings.data, standardize=on)
    )


def with_data(settings: Settings, source: Source, rows: int) -> Settings:
    """A file's data, with K lowered if it has too few rows. Other columns keep Standardize."""
    old, fresh = settings.data.source, with_source(settings, source)
    same_table = (
        isinstance(old, Tabular) and isinstance(source, Tabular) and old.table is source.table
    )
    fresh = _with_data(fresh, standardize=same_table and settings.data.standardize)
    return with_run(fresh, k=min(fresh.run.k, rows))


def named(settings: Settings, color: int, text: str, old: ClusterName | None = None) -> Settings:
    text = " ".join(text.split())[:60]
    if text == (old.text if old else ""):
        return settings
    others = tuple(name for name in settings.names if name != old and name.cluster != color)
    return replace(settings, names=(*others, ClusterName(text, color)) if text else others)


def with_names_carried(before: Settings, frame: Frame | None, after: Settings) -> Settings:
    """A new run has new colors, so each name remembers where its cluster was in the old one."""
    if after.names or before.same_run(after) or not before.data.shares_columns(after.data):
        return after
    entries = frame.entries if frame and frame.settings.same_run(before) else ()
    names = []
    for name in before.names:
        if isinstance(color := name.cluster, FormerCluster):
            names.append(name)
        elif frame and (last := next((m for m in entries[::-1] if color in m.colors), None)):
            centers, scaling = frame.prepared.centers_of(last.step)[:MAX_K], frame.prepared.scaling
            former = FormerCluster(scaling.undo(centers), scaling.spread, last.place_of(color))
            names.append(replace(name, cluster=former))
    return replace(after, names=tuple(names)) if names else after


def with_stroke(settings: Settings, frame: Frame, stroke: Stroke) -> Settings:
    """Once a run is under way, its centroids stay where they are and the new points join them."""
    placed, k = settings.run.placed, settings.run.last_k
    if frame.settings.run == settings.run and frame.method.has_start:
        under_way = frame.labels is not None
        placed, k = _spots(frame.step.centroids) if under_way else placed, frame.k
    fresh = with_run(settings, k=k, placed=placed if len(placed) <= k else ())
    return _with_data(fresh, strokes=(*settings.data.strokes, stroke))


def with_exercise(settings: Settings, points: Floats, centroids: Floats) -> Settings:
    if len(points) == 0 or len(centroids) == 0:
        raise InputError(tr("Type at least one point and one starting centroid."))
    check_k(len(centroids), len(points))
    blank = with_shape(settings, "empty")
    source = Generated("empty", blobs=(), name=tr("Exercise"))
    blank = _with_data(blank, source=source, strokes=(Stroke(points),))
    blank = blank if blank.run.method.has_start else with_method(blank, Run.method_name)
    return with_run(blank, k=len(centroids), init=BY_HAND, placed=_spots(centroids))


def moved_centroid(frame: Frame, cluster: int, spot: Floats) -> Settings:
    centroids = frame.step.centroids.copy()
    centroids[cluster] = spot
    return _with_centroids(
        frame, Move(frame.position, centroids, frame.entry.colors, "drag", cluster)
    )


def added_centroid(frame: Frame, spot: Floats) -> Settings:
    centroids, colors = np.vstack((frame.step.centroids, spot)), frame.entry.colors
    check_k(len(centroids), len(centroids) if frame.waiting else frame.prepared.n)
    free = min(set(range(len(centroids))) - set(colors))
    return _with_centroids(
        frame, Move(frame.position, centroids, (*colors, free), "add", len(colors))
    )


def removed_centroid(frame: Frame, cluster: int) -> Settings:
    centroids, colors = np.delete(frame.step.centroids, cluster, axis=0), frame.entry.colors
    if not frame.waiting:
        check_k(len(centroids))
    colors = colors[:cluster] + colors[cluster + 1 :]
    return _with_centroids(frame, Move(frame.position, centroids, colors, "remove", cluster))


def _with_centroids(frame: Frame, move: Move) -> Settings:
    settings, run = frame.settings, frame.settings.run
    placing = frame.step.phase == "pick"
    if placing or (run.init == BY_HAND and frame.position == 0 and move.kind != "remove"):
        k = max(run.k, len(move.centroids))
        return with_run(settings, k=k, init=BY_HAND, placed=_spots(move.centroids))
    move = replace(
        move, after=max(move.after, int(run.from_groups))
    )  # there are no centroids before that
    earlier = tuple(old for old in run.moves if old.after < move.after)
    return replace(settings, run=replace(run, moves=(*earlier, move)))


def _spots(centroids: Floats) -> tuple[Position, ...]:
    return tuple(map(tuple, centroids.tolist()))


def landing(before: Settings, position: int, after: Settings) -> int:
    """Where on the timeline a change of settings leaves the user."""
    if before.same_run(after):
        return position
    if after.run.moves and after.run.moves[-1] not in before.run.moves:
        return after.run.moves[-1].after + 1
    painted = len(after.data.strokes) > len(before.data.strokes)
    if not painted or after.data.source != before.data.source:
        return 0
    return int(position > before.run.start_position) if after.run.method.has_start else position
