"""What makes a view in three dimensions look deep: a box, lines to its floor, and haze."""

from itertools import combinations, product

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from kmeans_gui.arrays import Floats, blocks
from kmeans_gui.data.projection import Projection, Space
from kmeans_gui.graphics.marks import NO_PEN, draw_dot, polygon
from kmeans_gui.graphics.paint import color, font, pen
from kmeans_gui.graphics.palette import Colors
from kmeans_gui.graphics.plot.context import PlotContext
from kmeans_gui.model.numbers import number

_CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
_EDGES = [(a, b) for a, b in combinations(range(8), 2) if (a ^ b).bit_count() == 1]
_MOST_HAZE = 0.55


def _pixels(context: PlotContext, xyz: Floats) -> Floats:
    return context.view.to_pixels(xyz @ context.frame.projection.camera.rotation[:, :2])


def draw_box(painter: QPainter, context: PlotContext, space: Space) -> None:
    theme, nearness = context.theme, _CORNERS @ context.frame.projection.camera.rotation[:, 2]
    pixels = _pixels(context, _CORNERS * space.half_sides)
    painter.setPen(NO_PEN)
    painter.setBrush(color(theme.unassigned, 0.1))
    painter.drawPolygon(polygon(pixels[[0, 1, 5, 4]]))
    spots, middle = polygon(pixels).toList(), pixels.mean(axis=0)
    for a, b in _EDGES:  # those in front of the points are faint
        painter.setPen(pen(theme.unassigned, opacity=0.2 if nearness.argmax() in (a, b) else 0.7))
        painter.drawLine(spots[a], spots[b])
    painter.setFont(font(12))
    painter.setPen(color(theme.muted))
    for axis, title in enumerate(space.titles):
        # Of the four edges along an axis, the leftmost upright one or the lowest of the others.
        edges = [pixels[[a, b]] for a, b in _EDGES if b - a == 4 >> axis]
        ends = max(edges, key=lambda edge: -edge[:, 0].sum() if axis == 1 else edge[:, 1].sum())
        if (length := np.hypot(*(along := ends[1] - ends[0]))) < 30:
            continue
        outward = np.array((along[1], -along[0])) / length
        outward *= np.sign(outward @ (ends[0] - middle)) or 1
        low, high = (number(value, 2) for value in space.ends[:, axis].tolist())
        for part, text in ((0.5, title[:24]), (0.08, low), (0.92, high))[
            : 3 if length > 110 else 1
        ]:
            half = painter.fontMetrics().horizontalAdvance(text) / 2
            x, y = (ends[0] + part * along + outward * (half + 7, 13)).clip(-1e6, 1e6)
            painter.drawText(QRectF(x - 150, y - 10, 300, 20), Qt.AlignmentFlag.AlignCenter, text)


def draw_drops(painter: QPainter, context: PlotContext, space: Space) -> None:
    """From each star down to the floor."""
    frame, theme = context.frame, context.theme
    drawn = frame.method.metric.drawn(frame.step.centroids, frame.prepared.typical_length)
    feet = (drawn - space.origin) @ space.basis
    feet[:, 1] = -space.half_sides[1]
    ends = zip(
        polygon(context.stars).toList(), polygon(_pixels(context, feet)).toList(), strict=True
    )
    for star, foot in list(ends)[:20]:
        painter.setPen(pen(theme.muted, opacity=0.6))
        painter.drawLine(QLineF(star, foot))
        draw_dot(painter, QPointF(foot), 2, theme.muted, theme.muted)


def hazed(colors: Colors, projection: Projection, background: int) -> Colors:
    """Far points fade toward the background."""
    assert projection.space is not None
    space, faded = projection.space, np.empty_like(colors)
    toward = projection.camera.rotation[:, 2] * (-128 * _MOST_HAZE / (0.8 * space.reach))
    for block in blocks(len(colors), 4):
        haze = toward @ space.xyz[:, block] + 128 * _MOST_HAZE
        part, faded[block] = haze.clip(0, 256 * _MOST_HAZE).astype(np.uint32), 0
        for mask in (0xFF00FF, 0xFF00):  # red and blue in one multiplication
            mixed = (colors[block] & mask) * (256 - part) + (background & mask) * part
            faded[block] |= (mixed >> 8 & mask).astype(np.uint32, copy=False)
    return faded
