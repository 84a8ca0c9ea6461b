"""The user's hand on the plot. The mouse and the keyboard's pointer both act through it."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from kmeans_gui.arrays import Floats
from kmeans_gui.demo import intents
from kmeans_gui.demo.frame import Frame
from kmeans_gui.demo.numbers import count
from kmeans_gui.demo.settings import BY_HAND
from kmeans_gui.demo.why import Why, why_point, why_probe
from kmeans_gui.ui.draw import layers
from kmeans_gui.ui.draw.layers import Canvas
from kmeans_gui.ui.draw.marks import NO_BRUSH
from kmeans_gui.ui.plot import gestures
from kmeans_gui.ui.plot.handles import Handle, blob_handles, draw_handle
from kmeans_gui.ui.plot.targets import Target, target_at
from kmeans_gui.ui.session import Session
from kmeans_gui.ui.style import pen

if TYPE_CHECKING:
    from kmeans_gui.ui.plot.picture import PlotPicture

TOOLS = {
    "move": "Drag stars and blobs. Double-click to add a star.",
    "paint": "Click to add a point, or drag to spray.",
    "erase": "Click or drag to erase points.",
    "probe": "Click anywhere to see which cluster would take a new point there.",
}
BRUSH_SIZES = range(4, 101)
_DRAGS = {
    "star": ("Move star", gestures.drag_star),
    "blob": ("Move blob", gestures.drag_blob),
    "spread": ("Change spread", gestures.drag_spread),
}
_CURSORS = {
    "star": Qt.CursorShape.OpenHandCursor,
    "blob": Qt.CursorShape.SizeAllCursor,
    "spread": Qt.CursorShape.SizeHorCursor,
}
_SLIP = 3  # pixels that a click may move without becoming a drag


def tool_applies(tool: str, frame: Frame) -> bool:
    if tool in ("paint", "erase"):
        return frame.space.d == 2 and frame.settings.data.source.paintable
    return frame.movable if tool == "probe" else frame.projection.faithful


class Hand:
    def __init__(self, plot: PlotPicture, session: Session) -> None:
        self._plot, self._session = plot, session
        self.tool, self.brush = "move", 24
        self.spot: Floats | None = None
        self.target = Target()
        self._pressed: Floats | None = None
        self._drag: gestures.Drag | None = None
        self._slipped = self._dropped = False

    @property
    def holding(self) -> bool:
        return self._pressed is not None

    def choose(self, tool: str) -> None:
        self.release()
        self.tool = tool
        self.move(self.spot)

    def handles(self, canvas: Canvas) -> list[Handle]:
        shown = self.spot is not None and self.tool == "move" and not _placing(canvas.frame)
        return blob_handles(canvas) if shown else []

    def move(self, spot: Floats | None) -> None:
        before, self.spot = self.spot, spot
        if self._pressed is None or spot is None:
            self.look()
        elif self._slipped or math.dist(spot, self._pressed) > _SLIP:
            last = before if self._slipped and before is not None else self._pressed
            self._slipped = True
            if self._drag is None:
                view = self._plot.view
                self._plot.box.translateBy(view.to_data(last) - view.to_data(spot))
            elif self._session.in_gesture:
                self._session.preview(self._drag(spot))
        self._plot.redraw()

    def look(self) -> None:
        """Finds what is under the pointer, which also changes when the plot does."""
        canvas = self._plot.canvas_now()
        if self.holding or canvas is None:
            return
        before, self.target = self.target, Target()
        if self.spot is not None and self.tool == "move" and canvas.rect.contains(*self.spot):
            self.target = target_at(canvas, self.handles(canvas), self.spot)
        if "point" in (before.kind, self.target.kind):
            self._session.set_pointed(self.target.which if self.target.kind == "point" else None)
        # A star that was just dropped is still under the pointer, and must not dim its result.
        self._dropped = self._dropped and self.target.kind == "star"
        if "star" in (before.kind, self.target.kind) and not self._dropped:
            self._session.set_focus(self.target.which if self.target.kind == "star" else None)

    def press(self, spot: Floats, *, pan: bool = False) -> None:
        self.release()
        self._plot.finish_glide()
        self.move(spot)
        canvas, session, (kind, which) = self._plot.canvas_now(), self._session, self.target
        if canvas is None or not canvas.rect.contains(*spot):
            return
        frame, view = canvas.frame, canvas.view
        self._pressed, self._slipped = spot, False
        if pan or not tool_applies(self.tool, frame):
            return
        if self.tool != "move":
            session.begin_gesture(self.tool.capitalize())
            brush = gestures.Brush(frame, view, self.brush, erasing=self.tool == "erase")
            self._drag = gestures.drag_probe(frame, view) if self.tool == "probe" else brush
            session.preview(self._drag(spot))
        elif kind in _DRAGS and (kind != "star" or frame.movable):
            session.begin_gesture(_DRAGS[kind][0])
            self._drag = _DRAGS[kind][1](frame, view, which, spot)
        if self._drag:
            session.set_focus(None)

    def release(self, *, keep: bool = True) -> None:
        frame = self._plot.frame
        clicked = self.holding and keep and not self._slipped and self._drag is None
        if self._drag:
            self._session.end_gesture(keep=keep)
            self._dropped = True
        self._pressed = self._drag = None
        if clicked and frame and _placing(frame):
            self.add_star()
        self.move(self.spot)

    def double_click(self, spot: Floats) -> None:
        self.move(spot)
        frame = self._plot.frame
        if (
            self.tool != "move"
            or frame is None
            or frame.waiting
            or (
                frame.settings.run.init == BY_HAND
                and frame.position == 0
                and self.target.kind == "star"
            )
        ):
            self.press(spot)
        elif self.target.kind == "star":
            self.remove_star()
        else:
            self.add_star()

    def add_star(self) -> None:
        """Under the pointer, or else in the middle of the plot."""
        frame, view = self._plot.frame, self._plot.view
        if frame and frame.movable:
            middle = np.array((view.width, view.height)) / 2
            place = gestures.coordinates(frame, view, middle if self.spot is None else self.spot)
            self._dropped = True
            self._session.change("Add star", lambda _: intents.added_star(frame, place))

    def remove_star(self) -> None:
        """The one under the pointer, or else the last."""
        frame = self._plot.frame
        if frame and frame.has_stars and frame.method.iterative:
            star = self.target.which if self.target.kind == "star" else len(frame.star_xy) - 1
            self._session.change("Remove star", lambda _: intents.removed_star(frame, star))

    def cursor(self) -> Qt.CursorShape:
        frame = self._plot.frame
        if self.holding and self._slipped and (self._drag is None or self.target.kind == "star"):
            return Qt.CursorShape.ClosedHandCursor
        if frame is None or not tool_applies(self.tool, frame):
            return Qt.CursorShape.ArrowCursor
        aiming = self.tool != "move" or _placing(frame)
        plain = Qt.CursorShape.CrossCursor if aiming else Qt.CursorShape.ArrowCursor
        return (
            _CURSORS.get(self.target.kind, plain)
            if frame.movable or self.target.kind != "star"
            else plain
        )

    def _why(self, frame: Frame) -> Why | None:
        point = self._session.pointed
        if point is None or self.holding or not frame.has_stars or frame.waiting:
            return None
        return why_point(frame, point)

    def hint(self, frame: Frame) -> str:
        (kind, which), probe = self.target, frame.settings.view.probe
        if why := self._why(frame):
            return why.text
        if self.spot is None:
            return ""
        if self.tool == "probe" and probe and frame.has_stars and not frame.waiting:
            return why_probe(frame, np.array(probe)).text
        if kind == "star" and which < len(frame.star_xy):
            grouping = frame.step.grouping
            size = f" has {count(grouping.sizes()[which], 'point')}" if grouping else ""
            drag = "Drag to move it; double" if frame.projection.faithful else "Double"
            return (
                f"Star {which + 1}{size}." + f" {drag}-click to remove it." * frame.method.iterative
            )
        if kind in ("blob", "spread"):
            what = "move" if kind == "blob" else "change the spread of"
            return f"Drag to {what} blob {which + 1}. This changes the data."
        if self.tool == "move" and (frame.waiting or not frame.movable):
            return ""
        return TOOLS[self.tool] if tool_applies(self.tool, frame) else ""

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        if why := self._why(canvas.frame):
            lines = canvas.frame.projection.faithful and canvas.frame.settings.view.stars
            layers.draw_why(painter, canvas, why, lines=lines)
        if self.spot is None:
            return
        kind, which = self.target
        handles = self.handles(canvas)
        # Only the nearest blob shows its handles, which keeps the plot calm.
        if handles and (kind in ("blob", "spread") or not self.holding):
            nearest = np.argmin([math.dist(handle.center, self.spot) for handle in handles])
            hot = kind if kind in ("blob", "spread") and which < len(handles) else ""
            draw_handle(painter, canvas, handles[which if hot else nearest], hot)
        if self.tool in ("paint", "erase"):
            painter.setPen(pen(canvas.theme.ink, 1.2, dashed=self.tool == "erase"))
            painter.setBrush(NO_BRUSH)
            painter.drawEllipse(QPointF(*self.spot), self.brush, self.brush)


def _placing(frame: Frame) -> bool:
    run = frame.settings.run
    return run.init == BY_HAND and len(run.placed) < run.k
