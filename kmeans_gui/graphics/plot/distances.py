"""Lines from points to stars, along the path that the method measures."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter

from kmeans_gui.arrays import Floats
from kmeans_gui.graphics.marks import (
    NO_BRUSH,
    draw_dot,
    draw_pill,
)
from kmeans_gui.graphics.paint import pen
from kmeans_gui.graphics.plot.context import PlotContext
from kmeans_gui.model.explanations import Explanation

MOST_LINES = 1_500


def draw_distances(painter: QPainter, context: PlotContext) -> None:
    frame = context.frame
    if frame.labels is None:
        return
    shown = np.linspace(0, frame.prepared.n - 1, min(frame.prepared.n, MOST_LINES)).astype(np.intp)
    ends, labels = context.view.to_pixels(frame.projection.xy[shown]), frame.labels[shown]
    for cluster in range(len(context.stars)):
        if context.focus in (None, cluster):
            painter.setPen(pen(context.color(cluster), opacity=0.5 if len(shown) < 600 else 0.25))
            painter.drawLines(_ways(context, ends[labels == cluster], cluster))


def _ways(context: PlotContext, starts: Floats, cluster: int) -> list[QLineF]:
    """From each of the pixels to a star, along the path that the method measures."""
    (x, y), spots = context.stars[cluster].tolist(), starts.clip(-1e7, 1e7).tolist()
    if context.frame.projection.one_column:
        return [QLineF(a, b, x, b) for a, b in spots]
    if context.frame.method.metric.path == "along the axes":
        return [line for a, b in spots for line in (QLineF(a, b, x, b), QLineF(x, b, x, y))]
    if context.frame.method.metric.path == "around the origin":  # to the centroid's ray
        data, aim = context.view.to_data(starts), context.centroid_xy[cluster]
        feet = np.outer(np.linalg.norm(data, axis=1), aim / (np.linalg.norm(aim) or 1))
        return [
            QLineF(*spot, *foot)
            for spot, foot in zip(spots, context.view.to_pixels(feet).tolist(), strict=True)
        ]
    return [QLineF(a, b, x, y) for a, b in spots]


def draw_explanation(
    painter: QPainter,
    context: PlotContext,
    explanation: Explanation,
    *,
    lines: bool,
    probe: bool = False,
) -> None:
    theme, here = (
        context.theme,
        QPointF(*np.clip(context.view.to_pixels(explanation.xy), -1e7, 1e7)),
    )
    ways = (
        {
            cluster: _ways(context, np.array([here.toTuple()]), cluster)
            for cluster in reversed(explanation.tags)
        }
        if lines
        else {}
    )
    for cluster, way in ways.items():
        painter.setPen(
            pen(theme.ink, 2.4)
            if cluster == explanation.winner
            else pen(theme.muted, 1.2, dashed=True)
        )
        painter.drawLines(way)
    for cluster, way in ways.items() if context.rect.contains(here) else ():
        won, line = cluster == explanation.winner, max(way, key=QLineF.length)
        # A short line has no room for its label, which then goes on the point's far side.
        place = line.center() if line.length() > 90 else line.pointAt(-40 / max(line.length(), 1))
        draw_pill(
            painter, place, explanation.tags[cluster] + " ✓" * won, theme, context.rect, strong=won
        )
    if probe:
        draw_dot(painter, here, 10, context.color(explanation.winner), theme.ink, 2)
        draw_dot(painter, here, 3, theme.card, theme.card)
    else:
        painter.setPen(pen(theme.ink, 2))
        painter.setBrush(NO_BRUSH)
        painter.drawEllipse(here, 7.5, 7.5)
