"""One measure against K: the elbow curve, the mean silhouette or the gap."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from kmeans_gui.arrays import Floats
from kmeans_gui.graphics.axes import Axes, draw_cursor, round_ticks
from kmeans_gui.graphics.marks import NO_BRUSH, draw_dot, draw_path, polygon
from kmeans_gui.graphics.paint import pen
from kmeans_gui.graphics.palette import Theme
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.scenes import Limits
from kmeans_gui.model.studies.choose_k import KStudy


@dataclass
class ByK:
    values: Sequence[float | None] = ()  # from K = 1
    max_k: int = 1
    current: int = 0
    suggested: int = 0
    error: float = 0
    from_zero: bool = True

    @classmethod
    def of(cls, study: KStudy, measure: str, frame: Frame) -> "ByK":
        gap, suggested = study.gap, study.suggestion.k if study.suggestion else 0
        suggested *= suggested > 1  # 1 means that none stands out
        values = {"silhouette": study.silhouettes, "gap": gap.values.tolist() if gap else ()}
        error = gap.error if gap and measure == "gap" else 0
        from_zero = not (frame.method.is_soft and measure == "elbow")  # a free energy has none
        return cls(
            values.get(measure, study.costs), study.max_k, frame.k, suggested, error, from_zero
        )

    @cached_property
    def marks(self) -> Floats:
        known = [(k, value) for k, value in enumerate(self.values, 1) if value is not None]
        return np.reshape(known, (-1, 2)).astype(float)

    @property
    def limits(self) -> Limits:
        heights = np.append(self.marks[:, 1], [0.0] * (self.from_zero or not len(self.marks)))
        low, high = heights.min() - self.error, heights.max() + self.error
        room = (high - low) or 1
        return (0.5, self.max_k + 0.5), (low - 0.07 * room, high + 0.1 * room)

    def axes(self, view: Viewport) -> Axes:
        across = round_ticks(view.left, view.right, min(view.width / 24, view.right - view.left))
        whole = [(k, f"{k:.0f}") for k, _ in across if k == int(k)]
        up = round_ticks(view.bottom, view.top, max(view.height / 55, 2.5))
        return Axes(whole, up if len(self.marks) else [])

    def draw(self, painter: QPainter, view: Viewport, theme: Theme) -> None:
        pixels = view.to_pixels(self.marks)
        self.axes(view).draw_grid(painter, view, theme)
        if self.current < view.right:
            draw_cursor(painter, view, theme, self.current)
        painter.setPen(pen(theme.ink, 2))
        draw_path(painter, pixels)
        bar = QPointF(0, self.error * view.pixels_per_unit[1])
        for k, spot in zip(self.marks[:, 0], polygon(pixels).toList(), strict=True):
            painter.setPen(pen(theme.muted))
            painter.drawLine(spot - bar, spot + bar)
            rgb = theme.accent if k == self.suggested else theme.ink
            draw_dot(painter, spot, min(3.5, view.pixels_per_unit[0] / 3), rgb, rgb)
            if k == self.suggested:
                painter.setPen(pen(theme.accent, 2))
                painter.setBrush(NO_BRUSH)
                painter.drawEllipse(spot, 8, 8)
