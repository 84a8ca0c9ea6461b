"""What shows that a gesture is there: the cursor, a line of help, handles and highlights."""

import math

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from kmeans_gui.demo.frame import Frame
from kmeans_gui.demo.numbers import count
from kmeans_gui.demo.why import Why, why_point, why_probe
from kmeans_gui.ui.draw.canvas import Canvas
from kmeans_gui.ui.draw.marks import NO_BRUSH
from kmeans_gui.ui.draw.measures import draw_why
from kmeans_gui.ui.plot.hand import TOOLS, Hand, placing, tool_applies
from kmeans_gui.ui.plot.handles import draw_handle
from kmeans_gui.ui.style import pen

_Cursor = Qt.CursorShape
_OVER = {
    "star": _Cursor.OpenHandCursor,
    "blob": _Cursor.SizeAllCursor,
    "spread": _Cursor.SizeHorCursor,
}


def cursor(hand: Hand, frame: Frame | None) -> Qt.CursorShape:
    kind = hand.target.kind
    if hand.pulling:
        return _Cursor.ClosedHandCursor
    if (
        frame is None
        or not tool_applies(hand.tool, frame)
        or (kind == "star" and not frame.movable)
    ):
        return _Cursor.ArrowCursor
    aiming = hand.tool != "move" or placing(frame)
    return _OVER.get(kind, _Cursor.CrossCursor if aiming else _Cursor.ArrowCursor)


def _why(hand: Hand, frame: Frame, pointed: int | None) -> Why | None:
    if pointed is None or hand.holding or not frame.has_stars or frame.waiting:
        return None
    return why_point(frame, pointed)


def hint(hand: Hand, frame: Frame, pointed: int | None) -> str:
    (kind, which), probe = hand.target, frame.settings.view.probe
    if why := _why(hand, frame, pointed):
        return why.text
    if hand.spot is None:
        return ""
    if hand.tool == "probe" and probe and frame.has_stars and not frame.waiting:
        return why_probe(frame, np.array(probe)).text
    if kind == "star" and which < len(frame.star_xy):
        grouping = frame.step.grouping
        size = f" has {count(grouping.sizes()[which], 'point')}" if grouping else ""
        drag = " Drag to move it." * frame.movable
        remove = " Double-click to remove it." * frame.method.iterative
        return f"Star {which + 1}{size}.{drag}{remove}"
    if kind in ("blob", "spread"):
        what = "move" if kind == "blob" else "change the spread of"
        return f"Drag to {what} blob {which + 1}. This changes the data."
    if hand.tool == "move" and (frame.waiting or not frame.movable):
        return ""
    return TOOLS[hand.tool] if tool_applies(hand.tool, frame) else ""


def draw_cues(painter: QPainter, canvas: Canvas, hand: Hand, pointed: int | None) -> None:
    frame, (kind, which) = canvas.frame, hand.target
    if why := _why(hand, frame, pointed):
        draw_why(painter, canvas, why, lines=frame.projection.faithful and frame.stars_shown)
    if hand.spot is None:
        return
    # Only the nearest blob shows its handles, which keeps the plot calm.
    if (handles := hand.handles(canvas)) and (kind in ("blob", "spread") or not hand.holding):
        nearest = np.argmin([math.dist(handle.center, hand.spot) for handle in handles])
        hot = kind if kind in ("blob", "spread") and which < len(handles) else ""
        draw_handle(painter, canvas, handles[which if hot else nearest], hot)
    if hand.tool in ("paint", "erase"):
        painter.setPen(pen(canvas.theme.ink, 1.2, dashed=hand.tool == "erase"))
        painter.setBrush(NO_BRUSH)
        painter.drawEllipse(QPointF(*hand.spot), hand.brush, hand.brush)
