"""What a method's own step asks to have drawn: links, a radius, centroids in an embedding."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter

from kmeans_gui.arrays import Floats
from kmeans_gui.engine.step import Story
from kmeans_gui.graphics.marks import draw_star, polygon
from kmeans_gui.graphics.paint import color, pen
from kmeans_gui.graphics.plot.context import PlotContext

MOST_LINKS = 6_000


def draw_links(painter: QPainter, context: PlotContext, story: Story) -> None:
    projection, ink = context.frame.projection, context.theme.ink
    if story.links is not None:
        ends = projection.xy[story.links[:: len(story.links) // MOST_LINKS + 1]]
    elif story.segment is not None:
        ends = projection.project(story.segment)[None]
    else:
        return
    lines = context.view.to_pixels(ends).clip(-1e7, 1e7).reshape(-1, 4).tolist()
    painter.setPen(
        pen(ink, 2.6) if len(lines) == 1 else pen(ink, opacity=0.4 if len(lines) < 99 else 0.16)
    )
    painter.drawLines([QLineF(*line) for line in lines])


def draw_embedded_stars(painter: QPainter, context: PlotContext, story: Story) -> None:
    if story.embedded_centroids is not None and story.embedding is not None:
        xy = context.frame.projection.fitted(story.embedded_centroids, story.embedding)
        for cluster, spot in enumerate(polygon(context.view.to_pixels(xy)).toList()):
            draw_star(painter, spot, 14, context.theme.cluster(cluster), context.theme)


def draw_radius(painter: QPainter, context: PlotContext, around: Floats, radius: float) -> None:
    across, up = np.multiply(context.view.pixels_per_unit, radius).clip(0, 1e5)
    painter.setPen(pen(context.theme.accent, 2))
    painter.setBrush(color(context.theme.accent, 0.1))
    up = 1e5 if context.frame.projection.one_column else up
    painter.drawEllipse(QPointF(*context.view.to_pixels(around).clip(-1e7, 1e7)), across, up)
