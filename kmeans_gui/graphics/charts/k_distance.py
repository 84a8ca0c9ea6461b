"""The sorted k-distance curve: the radius that each point needs to be a core point."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from kmeans_gui.engine.step import Radius
from kmeans_gui.graphics.axes import Axes, round_ticks
from kmeans_gui.graphics.marks import draw_path, draw_pill
from kmeans_gui.graphics.paint import pen
from kmeans_gui.graphics.palette import Theme
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.i18n import tr
from kmeans_gui.model.numbers import number
from kmeans_gui.model.scenes import Limits


@dataclass
class KDistances:
    radius: Radius
    mark: str = ""

    @property
    def limits(self) -> Limits:
        """They do not depend on the radius, so the line stays under the pointer."""
        suggested = self.radius.suggested
        return (0, 100), (
            0,
            float(np.clip(self.radius.curve[-1] * 1.1, 1.6 * suggested, 4 * suggested)),
        )

    def axes(self, view: Viewport) -> Axes:
        across = [(float(share), f"{share}%") for share in (0, 25, 50, 75)]
        up = round_ticks(view.bottom, view.top, view.height / 55)
        return Axes(across, up, (tr("points, most crowded first"), ""))

    def draw(self, painter: QPainter, view: Viewport, theme: Theme) -> None:
        radius, area = self.radius, QRectF(0, 0, view.width, view.height)
        self.axes(view).draw_grid(painter, view, theme)
        painter.setClipRect(area)
        painter.setPen(pen(theme.ink, 2))
        shares = np.linspace(0, 100, len(radius.curve))
        draw_path(painter, view.to_pixels(np.column_stack((shares, radius.curve))))
        lines = (
            (radius.suggested, tr("suggested"), view.width * 0.55, False),
            (radius.value, f"{self.mark} {number(radius.value, 3)}".strip(), 0, True),
        )
        for value, text, x, own in lines:
            y = max(view.to_pixels(np.array((0, value)))[1], 1)
            painter.setPen(pen(theme.accent, 2, dashed=True) if own else pen(theme.unassigned))
            painter.drawLine(QPointF(0, y), QPointF(view.width, y))
            draw_pill(painter, QPointF(x, y - 13), text, theme, area, strong=own)
