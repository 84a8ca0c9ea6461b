"""What just happened, and what happens next, in words."""

from typing import NamedTuple, cast

import numpy as np

from kmeans_gui.data.shapes import SHAPES, Generated
from kmeans_gui.engine.distances import plain_nearest
from kmeans_gui.engine.initializers import INITIALIZERS
from kmeans_gui.engine.loop import LoopWords
from kmeans_gui.i18n import tr, trn
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.numbers import listed, number, told_apart
from kmeans_gui.model.settings import BY_HAND, Run


class Caption(NamedTuple):
    title: str
    text: str


def _caption(title: str, *sentences: str) -> Caption:
    return Caption(title, " ".join(filter(None, sentences)))


def _words(frame: Frame) -> LoopWords:
    return cast(LoopWords, frame.method.words)


def caption(frame: Frame, *, hints: bool = True) -> Caption:
    """Under a scene's own words there are no `hints`, which could give its question away."""
    if frame.waiting:
        return _waiting(frame)
    if story := frame.step.story:
        return _caption(story.title, story.text, _cost(frame))
    if frame.step.ending:
        return _ending(frame)
    if frame.step.phase == "start":
        return _start(frame, hints)
    return {"pick": _pick, "assign": _assign, "update": _update, "move": _move}[frame.step.phase](
        frame
    )


def short_title(frame: Frame) -> str:
    """For a picture of a filmstrip."""
    step = frame.step
    title = caption(frame).title
    if step.ending and not step.story:
        title = tr("Converged") if step.ending == "converged" else tr("Stopped")
    elif step.phase == "update" and step.iteration:
        title = tr("Iteration {number}", number=step.iteration)
    return " · ".join(filter(None, (title, objective_figure(frame))))


def skipped_steps(count: int) -> str:
    return trn("Skipped {n} step.", "Skipped {n} steps.", count) if count > 0 else ""


def objective_figure(frame: Frame) -> str:
    cost, name = frame.step.cost, frame.method.words.objective
    return "" if cost is None else tr("{objective}: {value}", objective=name, value=number(cost))


def next_action(frame: Frame) -> str:
    """The words on the main button."""
    if frame.at_end and not frame.waiting:
        again = tr("New start") if frame.method.has_start else tr("Watch again")
        return again if frame.finished else tr("Step pinned run")
    if any(move.after == frame.position for move in frame.settings.run.moves):
        return tr("Next move")
    if frame.step.phase == "pick" and not frame.waiting:
        return tr("Pick the next")
    if frame.entry.groups:
        return tr("Find centroids")
    assigned = frame.step.phase in ("assign", "move")
    return _words(frame).update_button if assigned else frame.method.words.step_button


def run_summaries(frame: Frame) -> list[str]:
    """Of the pinned run, and of the current one."""
    assert frame.pinned is not None
    return [
        tr("Pinned: {run}", run=_run_summary(frame.pinned, frame)),
        tr("Current: {run}", run=_run_summary(frame, frame.pinned)),
    ]


def _run_summary(frame: Frame, other: Frame) -> str:
    """Tells two runs apart. Different objectives are not set side by side."""
    run, parts = frame.settings.run, []
    if run.method.has_start and run.init in INITIALIZERS and not run.placed:
        parts.append(
            tr("{start}, seed {seed}", start=INITIALIZERS[run.init].title, seed=run.start_seed)
        )
    elif run.method.has_start:
        parts.append(tr("Fixed start"))
    if run.shares_objective(other.settings.run):
        parts.append(objective_figure(frame))
    title = tr("{method}, K = {k}, ended") if frame.at_end else tr("{method}, K = {k}")
    return "\n".join(
        (
            title.format(method=run.method.words.full_title, k=frame.k),
            " · ".join(filter(None, parts)),
        )
    )


def _waiting(frame: Frame) -> Caption:
    k, n = frame.settings.run.least_points, frame.prepared.n
    if n < k:
        text = trn(
            "Paint at least {n} point.",
            "K = {n} needs at least {n} points. Paint {more} more, or lower K.",
            k,
            more=k - n,
        )
        return Caption(tr("Waiting for points"), text)
    text = tr("Click on the plot to place centroid {number} of {k}.", number=frame.step.k + 1, k=k)
    return Caption(tr("Place the centroids"), text)


def _pick(frame: Frame) -> Caption:
    run = frame.settings.run
    title = tr("Seeding · centroid {number} of {k}", number=frame.step.k, k=run.k)
    return Caption(title, INITIALIZERS[run.init].next_pick)


def _start(frame: Frame, hints: bool) -> Caption:
    run, source, groups = (
        frame.settings.run,
        frame.settings.data.source,
        frame.prepared.dataset.groups,
    )
    if run.from_groups:
        given = tr("Each point has been given a group at random.")
        if run.init == "true-groups" and groups is not None:
            given = tr("Each point has been given its true group.")
            if (known := int(groups.max()) + 1) > run.k:
                given = tr(
                    "K = {k} merges some of the {count} true groups that the points start in.",
                    k=run.k,
                    count=known,
                )
        return _caption(tr("Start"), given, tr("There are no centroids yet."))
    if run.init == BY_HAND:
        where = tr("The centroids (★) start where you put them.")
    else:
        where = (
            tr("The centroids (★) start at fixed places.")
            if run.placed
            else INITIALIZERS[run.init].placed
        )
    hinting = (
        hints
        and isinstance(source, Generated)
        and not source.name
        and run.method_name == Run.method_name
        and run.k > 1
    )
    watch = (
        SHAPES[cast(Generated, source).shape].watch if hinting else tr("No point is assigned yet.")
    )
    return _caption(tr("Start"), where, watch)


def _assign(frame: Frame) -> Caption:
    words, title = _words(frame), tr("Iteration {number} · Assign", number=frame.step.iteration)
    happened = (
        words.assigned
        if frame.switched is None
        else words.reassigned.format(switched=_switched(frame))
    )
    return _caption(title, happened, _cost(frame))


def _switched(frame: Frame) -> str:
    assert frame.switched is not None
    if not (n := len(frame.switched)):
        return tr("no point switched")
    if n < 5_000:
        return trn("{n} point (ringed) switched", "{n} points (ringed) switched", n)
    return tr("{count:,} points (highlighted) switched", count=n)  # a band, by then


def _update(frame: Frame) -> Caption:
    step, happened = frame.step, _words(frame).updated
    if step.iteration == 0:
        return _caption(
            tr("First update"), tr("Each group got a centroid at its mean."), _cost(frame)
        )
    if jumped := step.state.jumped:
        happened = trn(
            "Centroid {which} had no points, so it jumped to the point farthest from its own "
            "centroid; the rest moved as usual.",
            "Centroids {which} had no points, so they jumped to the farthest points; the rest "
            "moved as usual.",
            len(jumped),
            which=listed(index + 1 for index in jumped),
        )
    return _caption(
        tr("Iteration {number} · Update", number=step.iteration),
        _collapsed(frame) or happened,
        _cost(frame),
    )


def _collapsed(frame: Frame) -> str:
    components = frame.step.state.components
    if not (components and components.collapsed):
        return ""
    return trn(
        "Component {which} has too few points for a shape, so it is held at a least width.",
        "Components {which} have too few points for a shape, so they are held at a least width.",
        len(components.collapsed),
        which=listed(index + 1 for index in components.collapsed),
    )


def _move(frame: Frame) -> Caption:
    move, iteration = frame.entry.move, frame.step.iteration
    assert move is not None
    if move.kind in ("swap", "nudge"):
        homes = plain_nearest(move.centroids, frame.entries[frame.position - 1].step.centroids)
        jumped = [index + 1 for index, home in enumerate(homes) if home != index] or [
            move.cluster + 1
        ]
        done = trn(
            "Centroid {which} jumped to where it is needed more.",
            "Centroids {which} jumped to where they are needed more.",
            len(jumped),
            which=listed(jumped),
        )
        if move.kind == "nudge":
            done = tr(
                "The centroids shifted so that border points switch, which plain k-means never "
                "risks."
            )
        return _caption(tr("Iteration {number} · Find best", number=iteration), done, _cost(frame))
    done = {
        "drag": tr("You moved centroid {number}, and {result}."),
        "add": tr("You added centroid {number}, and {result}."),
        "remove": tr("You removed centroid {number}, and {result}."),
    }[move.kind]
    result = tr("the points were assigned") if frame.switched is None else _switched(frame)
    title = tr("Iteration {number} · Your move", number=iteration)
    return _caption(title, done.format(number=move.cluster + 1, result=result), _cost(frame))


def _ending(frame: Frame) -> Caption:
    step, stop, words = frame.step, frame.settings.run.stop, _words(frame)
    assert step.cost is not None and step.assignment is not None
    if step.ending != "converged":
        reason = (
            tr(
                "The limit on iterations (max_iter = {limit:,}) ended the run after one last "
                "assign.",
                limit=stop.max_iter,
            )
            if step.ending == "max_iter"
            else tr(
                "The centroids moved less than the tolerance (tol = {tol:g}), so the run ended "
                "after one last assign.",
                tol=stop.tol,
            )
        )
        title = trn("Stopped after {n} iteration", "Stopped after {n} iterations", step.iteration)
        return _caption(title, reason, _cost(frame))
    moves = [entry.move for entry in frame.entries[: frame.position] if entry.move]
    found = [move for move in moves if move.kind in ("swap", "nudge")]
    if found and moves[-1] is found[-1] and frame.at_end:
        change = _change(words.the_objective, frame.entries[found[0].after].step.cost, step.cost)
        moved = trn(
            "Find best kept {n} move, the ◆ on the curve.",
            "Find best kept {n} moves, each a ◆ on the curve.",
            len(found),
        )
        return _caption(tr("Best found"), moved, change)
    happened, filled = (
        _collapsed(frame) or words.converged,
        int(np.count_nonzero(step.assignment.sizes)),
    )
    if filled < frame.k and step.cost == 0:
        happened = trn(
            "There is only {n} distinct point, so the other clusters stay empty.",
            "There are only {n} distinct points, so the other clusters stay empty.",
            filled,
        )
    title = trn("Converged after {n} iteration", "Converged after {n} iterations", step.iteration)
    final = tr(
        "{objective} ends at {value}.", objective=words.the_objective, value=number(step.cost)
    )
    return _caption(title, happened, final)


def _cost(frame: Frame) -> str:
    before = frame.entries[frame.position - 1].step.cost if frame.position else None
    return _change(frame.method.words.the_objective, before, frame.step.cost)


def _change(objective: str, before: float | None, now: float | None) -> str:
    if now is None:
        return ""
    if before is None:
        return tr("{objective} starts at {value}.", objective=objective, value=number(now))
    if (texts := told_apart(before, now)) is None:
        return tr("{objective} stayed at {value}.", objective=objective, value=number(now))
    text = (
        tr("{objective} fell from {old} to {new}.")
        if now < before
        else tr("{objective} rose from {old} to {new}.")
    )
    return text.format(objective=objective, old=texts[0], new=texts[1])
