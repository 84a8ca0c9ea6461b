"""What just happened, and what happens next, in words."""

from typing import NamedTuple

import numpy as np

from kmeans_gui.data.shapes import SHAPES, Generated
from kmeans_gui.engine.distances import plain_nearest
from kmeans_gui.engine.initializers import INITIALIZERS
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.numbers import count, listed, number, told_apart
from kmeans_gui.model.settings import BY_HAND


class Caption(NamedTuple):
    title: str
    text: str


def caption(frame: Frame) -> Caption:
    if frame.waiting:
        return _waiting(frame)
    if frame.step.phase == "merge":
        return _merge(frame)
    if frame.step.ending:
        return _ending(frame)
    by_phase = {"pick": _pick, "start": _start, "assign": _assign, "update": _update, "move": _move}
    return by_phase[frame.step.phase](frame)


def next_action(frame: Frame) -> str:
    """The words on the main button."""
    if frame.at_end and not frame.waiting:
        again = "New start" if frame.method.iterative else "Watch again"
        return again if frame.finished else "Step pinned run"
    if any(move.after == frame.position for move in frame.settings.run.moves):
        return "Next move"
    if frame.step.phase == "pick" and not frame.waiting:
        return "Pick next star"
    if frame.entry.groups:
        return "Find centroids"
    words = frame.method.words
    return words.update_button if frame.step.phase in ("assign", "move") else words.assign_button


def run_summary(frame: Frame, other: Frame) -> str:
    """Tells two runs apart. Different objectives are not set side by side."""
    run, cost = frame.settings.run, frame.step.cost
    parts = []
    if run.method.iterative:
        seeded = run.init in INITIALIZERS and not run.placed
        parts.append(
            f"{INITIALIZERS[run.init].title}, seed {run.start_seed}" if seeded else "Fixed start"
        )
    if cost is not None and run.shares_objective(other.settings.run):
        parts.append(f"{run.method.words.objective} {number(cost)}")
    return f"{run.method.words.title}, K = {frame.k}{', ended' * frame.at_end}\n{' · '.join(parts)}"


def _waiting(frame: Frame) -> Caption:
    k, n = frame.settings.run.k, frame.prepared.n
    if n < k:
        text = f"K = {k} needs at least {count(k, 'point')}. Paint {k - n} more, or lower K."
        return Caption("Waiting for points", text)
    placed = len(frame.step.centroids)
    return Caption("Place the stars", f"Click on the plot to place star {placed + 1} of {k}.")


def _pick(frame: Frame) -> Caption:
    run = frame.settings.run
    title = f"Seeding · star {len(frame.step.centroids)} of {run.k}"
    return Caption(title, INITIALIZERS[run.init].next_pick)


def _start(frame: Frame) -> Caption:
    run, source = frame.settings.run, frame.settings.data.source
    if run.from_groups:
        whose = "its true group" if run.init == "true-groups" else "a group at random"
        return Caption("Start", f"Each point has been given {whose}. There are no stars yet.")
    if run.init == BY_HAND:
        where = "where you put " + ("it" if run.k == 1 else "them")
    else:
        where = "at a fixed place" if run.placed else INITIALIZERS[run.init].placed
    subject = "One star starts" if run.k == 1 else f"{run.k} stars (the centroids) start"
    watch = (
        SHAPES[source.shape].watch if isinstance(source, Generated) else "No point has a star yet."
    )
    return Caption("Start", f"{subject} {where}. {watch}")


def _assign(frame: Frame) -> Caption:
    if frame.switched is None:
        happened = frame.method.words.assigned
    else:
        happened = frame.method.words.reassigned.format(switched=_switched(frame))
    return Caption(f"Iteration {frame.step.iteration} · Assign", f"{happened} {_cost(frame)}")


def _switched(frame: Frame) -> str:
    assert frame.switched is not None
    if not len(frame.switched):
        return "no point switched"
    marked = "ringed" if len(frame.switched) < 5_000 else "highlighted"  # a band, by then
    return f"{count(len(frame.switched), 'point')} ({marked}) switched"


def _update(frame: Frame) -> Caption:
    if frame.step.iteration == 0:
        return Caption("First update", f"Each group got a star at its mean. {_cost(frame)}")
    happened, components = frame.method.words.updated, frame.step.stars.components
    if components and components.collapsed:
        which = listed(cluster + 1 for cluster in components.collapsed)
        happened = f"Bell {which} has too few points for a shape, so it is held at a least width."
    if jumped := [cluster + 1 for cluster in frame.step.stars.jumped]:
        happened = (
            f"Star {jumped[0]} had no points, so it jumped to the point farthest from its own star"
            if len(jumped) == 1
            else f"Stars {listed(jumped)} had no points, so they jumped to the farthest points"
        ) + "; the rest moved as usual."
    return Caption(f"Iteration {frame.step.iteration} · Update", f"{happened} {_cost(frame)}")


def _merge(frame: Frame) -> Caption:
    step, title = frame.step, count(len(frame.step.centroids), "cluster")
    ending = f" That leaves K = {frame.k}." * frame.at_end
    if frame.position == 0:
        done = f"{count(step.iteration, 'merge')} of near neighbors came before this."
        text = done if step.iteration else "Each point starts as a cluster of its own."
        return Caption(title, f"{text} The sum of squares is {number(step.cost or 0)}.{ending}")
    assert frame.labels is not None and frame.switched is not None
    taker = int(frame.labels[frame.switched[0]]) + 1
    merged = f"Cluster {len(step.centroids) + 1} (ringed) merged into {taker}"
    return Caption(title, f"{merged}, the cheapest merge there was. {_cost(frame)}{ending}")


def _move(frame: Frame) -> Caption:
    move = frame.entry.move
    assert move is not None
    if move.kind in ("swap", "nudge"):
        before = frame.entries[frame.position - 1].step.centroids
        homes = plain_nearest(move.centroids, before)
        done = "The stars shifted so that border points switch, which plain k-means never risks."
        if move.kind == "swap":
            jumped = [cluster + 1 for cluster, home in enumerate(homes) if home != cluster] or [
                move.cluster + 1
            ]
            who = f"Star {jumped[0]}" if len(jumped) == 1 else f"Stars {listed(jumped)}"
            done = f"{who} jumped to share a cluster that needs more stars."
        return Caption(f"Iteration {frame.step.iteration} · Find best", f"{done} {_cost(frame)}")
    verb = {"drag": "moved", "add": "added", "remove": "removed"}[move.kind]
    result = "the points were assigned" if frame.switched is None else _switched(frame)
    text = f"You {verb} star {move.cluster + 1}, and {result}. {_cost(frame)}"
    return Caption(f"Iteration {frame.step.iteration} · Your move", text)


def _ending(frame: Frame) -> Caption:
    step, stop = frame.step, frame.settings.run.stop
    assert step.cost is not None and step.assignment is not None
    iterations = count(step.iteration, "iteration")
    if step.ending != "converged":
        reason = (
            f"The limit on iterations (max_iter = {stop.max_iter:,}) ended the run"
            if step.ending == "max_iter"
            else f"The stars moved less than the tolerance (tol = {stop.tol:g}), so the run ended"
        )
        text = f"{reason} after one last assign. {_cost(frame)}"
        return Caption(f"Stopped after {iterations}", text)
    words = frame.method.words
    happened = words.converged
    searched = [m.move for m in frame.entries[: frame.position] if m.move]
    if searched and searched[-1].kind in ("swap", "nudge") and frame.at_end:
        found = [move for move in searched if move.kind in ("swap", "nudge")]
        old, new = told_apart(frame.entries[found[0].after].step.cost or 0, step.cost) or ("", "")
        text = f"{count(len(found), 'move')} took the {words.objective} from {old} to {new}."
        return Caption("Best found", f"{text} Each ◆ on the cost curve is a step of the escape.")
    filled = int(np.count_nonzero(step.assignment.sizes()))
    if filled < frame.k and step.cost == 0:
        distinct = (
            "is only 1 distinct point" if filled == 1 else f"are only {filled} distinct points"
        )
        happened = f"There {distinct}, which leaves {count(frame.k - filled, 'star')} empty."
    return Caption(
        f"Converged after {iterations}",
        f"{happened} The final {words.objective} is {number(step.cost)}.",
    )


def _cost(frame: Frame) -> str:
    before, now = frame.entries[frame.position - 1].step.cost, frame.step.cost
    name = frame.method.words.objective
    assert now is not None
    if before is None:
        return f"The {name} starts at {number(now)}."
    if (texts := told_apart(before, now)) is None:
        return f"The {name} stayed at {number(now)}."
    return f"The {name} {'fell' if now < before else 'rose'} from {texts[0]} to {texts[1]}."
