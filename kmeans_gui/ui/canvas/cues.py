"""What shows that a gesture is there: the cursor, a line of help, handles and highlights."""

import math

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from kmeans_gui.graphics.marks import NO_BRUSH
from kmeans_gui.graphics.paint import pen
from kmeans_gui.graphics.plot.context import PlotContext
from kmeans_gui.graphics.plot.distances import draw_explanation
from kmeans_gui.graphics.plot.links import draw_radius
from kmeans_gui.i18n import tr, trn
from kmeans_gui.model.explanations import Explanation, explain_point, explain_probe
from kmeans_gui.model.frame import Frame
from kmeans_gui.ui.canvas.handles import draw_handle
from kmeans_gui.ui.canvas.pointer import TOOLS, PointerController, placing, tool_applies

_Cursor = Qt.CursorShape
_OVER = {
    "centroid": _Cursor.OpenHandCursor,
    "blob": _Cursor.SizeAllCursor,
    "spread": _Cursor.SizeHorCursor,
}


def cursor(pointer: PointerController, frame: Frame | None) -> Qt.CursorShape:
    kind = pointer.target.kind
    if pointer.pulling:
        return _Cursor.ClosedHandCursor
    if (
        frame is None
        or not tool_applies(pointer.tool, frame)
        or (kind == "centroid" and not frame.movable)
    ):
        return _Cursor.ArrowCursor
    aiming = pointer.tool != "move" or placing(frame)
    return _OVER.get(kind, _Cursor.CrossCursor if aiming else _Cursor.ArrowCursor)


def _explain(pointer: PointerController, frame: Frame, pointed: int | None) -> Explanation | None:
    if pointed is None or pointer.holding or frame.entry.groups or frame.waiting:
        return None
    return explain_point(frame, pointed)


def hint(pointer: PointerController, frame: Frame, pointed: int | None) -> str:
    (kind, which), probe = pointer.target, frame.settings.view.probe
    if explanation := _explain(pointer, frame, pointed):
        return explanation.text
    if pointer.spot is None:
        return ""
    if pointer.tool == "probe" and probe and frame.has_centroids and not frame.waiting:
        return explain_probe(frame, np.array(probe)).text
    if kind == "centroid" and which < len(frame.centroid_xy):
        assignment = frame.step.assignment
        size = assignment.sizes[which] if assignment else 0
        about = trn(
            "Centroid {number} has {n} point.",
            "Centroid {number} has {n} points.",
            size,
            number=which + 1,
        )
        hints = (
            about * bool(assignment),
            tr("Drag to move it, or double-click to remove it.") * frame.movable,
        )
        return " ".join(filter(None, hints))
    if kind == "blob":
        return tr("Drag to move blob {number}. This changes the data.", number=which + 1)
    if kind == "spread":
        return tr(
            "Drag to change the spread of blob {number}. This changes the data.", number=which + 1
        )
    if frame.projection.space and not pointer.holding:
        return tr("Drag to turn the view, or press Alt and an arrow.")
    if pointer.tool == "move" and (frame.waiting or not frame.movable):
        return ""
    return tr(TOOLS[pointer.tool][1]) if tool_applies(pointer.tool, frame) else ""


def draw_cues(
    painter: QPainter, context: PlotContext, pointer: PointerController, pointed: int | None
) -> None:
    frame, (kind, which) = context.frame, pointer.target
    if explanation := _explain(pointer, frame, pointed):
        if (story := frame.step.story) and story.radius and frame.shows("radius"):
            draw_radius(painter, context, explanation.xy, story.radius.value)
        draw_explanation(
            painter, context, explanation, lines=frame.shows("distances") and frame.centroids_shown
        )
    if pointer.spot is None:
        return
    # Only the nearest blob shows its handles, which keeps the plot calm.
    if (handles := pointer.handles(context)) and (
        kind in ("blob", "spread") or not pointer.holding
    ):
        nearest = np.argmin([math.dist(handle.center, pointer.spot) for handle in handles])
        hot = kind if kind in ("blob", "spread") and which < len(handles) else ""
        draw_handle(painter, context, handles[which if hot else nearest], hot)
    if pointer.tool in ("paint", "erase"):
        painter.setPen(pen(context.theme.ink, 1.2, dashed=pointer.tool == "erase"))
        painter.setBrush(NO_BRUSH)
        painter.drawEllipse(QPointF(*pointer.spot), pointer.brush, pointer.brush)
