"""Square handles for a blob's center and spread. Nothing else on the plot is square and blue."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from kmeans_gui.arrays import Floats
from kmeans_gui.data.shapes import Generated
from kmeans_gui.graphics.marks import NO_BRUSH
from kmeans_gui.graphics.paint import color, pen
from kmeans_gui.graphics.plot.context import PlotContext

RING_IN_SPREADS = 2


class Handle(NamedTuple):
    center: Floats  # all in pixels
    grip: Floats  # beside the center while a star covers that
    radii: Floats
    sizer: Floats


def blob_handles(context: PlotContext) -> list[Handle]:
    frame, source = context.frame, context.frame.settings.data.source
    if not isinstance(source, Generated) or frame.prepared.standardized or source.width > 2:
        return []
    handles = []
    for blob in source.blobs:
        center = context.view.to_pixels(np.array(blob[:2], float))
        radii = np.multiply(context.view.pixels_per_unit, RING_IN_SPREADS * blob.spread)
        covered = (np.hypot(*(context.stars - center).T) < context.star_radius + 6).any()
        grip = center + (np.array((-26, 24)) if covered and frame.settings.view.stars else 0)
        sizer = center + np.array((max(radii[0], 18), 0))
        handles.append(Handle(center, grip, radii, sizer))
    return handles


def draw_handle(painter: QPainter, context: PlotContext, handle: Handle, hot: str) -> None:
    """`hot` is the part under the pointer: "blob", "spread" or neither."""
    theme = context.theme
    if np.abs(handle.sizer).max() > 1e5:
        return
    center, grip, sizer = QPointF(*handle.center), QPointF(*handle.grip), QPointF(*handle.sizer)
    painter.setBrush(NO_BRUSH)
    painter.setPen(pen(theme.accent, 2 if hot else 1, opacity=1 if hot else 0.6, dashed=True))
    painter.drawEllipse(center, *handle.radii)
    painter.drawLine(center, grip)
    for part, middle, half in (("blob", grip, 8), ("spread", sizer, 4.5)):
        painter.setPen(pen(theme.accent, 1.5))
        painter.setBrush(color(theme.accent if hot == part else theme.card))
        painter.drawRoundedRect(
            QRectF(middle.x() - half, middle.y() - half, 2 * half, 2 * half), 2, 2
        )
    painter.setPen(pen(theme.card if hot == "blob" else theme.accent, 1.5))
    for arm in (QPointF(5, 0), QPointF(0, 5)):
        painter.drawLine(grip - arm, grip + arm)
