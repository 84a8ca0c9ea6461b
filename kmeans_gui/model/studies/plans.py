"""The work that each panel needs, and what its result depends on."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from kmeans_gui.model.frame import Frame
from kmeans_gui.model.panels import Panels
from kmeans_gui.model.studies.choose_k import point_silhouettes, study_k
from kmeans_gui.model.studies.restarts import start_to_repeat, study_restarts


class Plan(NamedTuple):
    key: object
    work: Callable[[], Iterator[Any]]  # yields ever fuller results


def plan_study(frame: Frame, panels: Panels, panel: str) -> Plan | None:
    """None if there is nothing to work out."""
    run, prepared = frame.settings.run, frame.prepared
    if prepared.n and run.method.chooses_k and panel in ("elbow", "silhouette", "gap"):

        def by_k() -> Iterator[Any]:
            yield from study_k(run.method_on(prepared), panels.max_k, 0)

        return Plan((prepared, run.recipe, panels.max_k), by_k)
    if panel == "points" and frame.step.assignment:
        return Plan(frame.step.assignment, partial(point_silhouettes, frame))
    if panel in ("outcomes", "starts") and run.method.has_start and frame.k <= prepared.n:
        request, compare = (frame.k, start_to_repeat(run), panels.n_starts), panel == "starts"

        def restarts() -> Iterator[Any]:
            yield from study_restarts(run.loop_on(prepared), *request, compare=compare)

        return Plan((prepared, run.recipe, request, compare), restarts)
    return None
