"""Lines from points to stars, along the path that the method measures."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter

from kmeans_gui.arrays import Floats
from kmeans_gui.demo.why import Why
from kmeans_gui.ui.draw.canvas import Canvas
from kmeans_gui.ui.draw.marks import (
    NO_BRUSH,
    draw_dot,
    draw_pill,
)
from kmeans_gui.ui.style import pen

MOST_LINES = 1_500


def draw_distances(painter: QPainter, canvas: Canvas) -> None:
    frame = canvas.frame
    if frame.labels is None:
        return
    shown = np.linspace(0, frame.space.n - 1, min(frame.space.n, MOST_LINES)).astype(np.intp)
    ends, labels = canvas.view.to_pixels(frame.projection.xy[shown]), frame.labels[shown]
    for star in range(len(canvas.stars)):
        if canvas.focus in (None, star):
            painter.setPen(pen(canvas.color(star), opacity=0.5 if len(shown) < 600 else 0.25))
            painter.drawLines(_ways(canvas, ends[labels == star], star))


def _ways(canvas: Canvas, starts: Floats, star: int) -> list[QLineF]:
    """From each of the pixels to a star, along the path that the method measures."""
    (x, y), spots = canvas.stars[star].tolist(), starts.clip(-1e7, 1e7).tolist()
    if canvas.frame.projection.one_column:
        return [QLineF(a, b, x, b) for a, b in spots]
    if canvas.frame.method.metric == "manhattan":
        return [line for a, b in spots for line in (QLineF(a, b, x, b), QLineF(x, b, x, y))]
    if canvas.frame.method.metric == "cosine":  # to the star's ray, at the point's own length
        data, aim = canvas.view.to_data(starts), canvas.star_xy[star]
        feet = np.outer(np.linalg.norm(data, axis=1), aim / (np.linalg.norm(aim) or 1))
        return [
            QLineF(*spot, *foot)
            for spot, foot in zip(spots, canvas.view.to_pixels(feet).tolist(), strict=True)
        ]
    return [QLineF(a, b, x, y) for a, b in spots]


def draw_why(
    painter: QPainter, canvas: Canvas, why: Why, *, lines: bool, probe: bool = False
) -> None:
    theme, here = canvas.theme, QPointF(*np.clip(canvas.view.to_pixels(why.xy), -1e7, 1e7))
    ways = (
        {star: _ways(canvas, np.array([here.toTuple()]), star) for star in reversed(why.tags)}
        if lines
        else {}
    )
    for star, way in ways.items():
        painter.setPen(
            pen(theme.ink, 2.4) if star == why.winner else pen(theme.muted, 1.2, dashed=True)
        )
        painter.drawLines(way)
    for star, way in ways.items() if canvas.rect.contains(here) else ():
        won, line = star == why.winner, max(way, key=QLineF.length)
        # A short line has no room for its label, which then goes on the point's far side.
        place = line.center() if line.length() > 90 else line.pointAt(-40 / max(line.length(), 1))
        draw_pill(painter, place, why.tags[star] + " ✓" * won, theme, canvas.rect, strong=won)
    if probe:
        draw_dot(painter, here, 10, canvas.color(why.winner), theme.ink, 2)
        draw_dot(painter, here, 3, theme.card, theme.card)
    else:
        painter.setPen(pen(theme.ink, 2))
        painter.setBrush(NO_BRUSH)
        painter.drawEllipse(here, 7.5, 7.5)
