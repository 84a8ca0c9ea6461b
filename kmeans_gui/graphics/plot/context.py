"""What every layer of the plot needs to know."""

from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QRectF

from kmeans_gui.arrays import Floats
from kmeans_gui.graphics.colors import cluster_colors
from kmeans_gui.graphics.palette import Colors, Theme
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.model.frame import Frame


@dataclass
class PlotContext:
    frame: Frame
    theme: Theme
    view: Viewport
    centroid_xy: Floats  # on their way to the frame's, while they glide
    focus: int | None = None
    named: bool = False  # with a grid, and a letter for each point

    @cached_property
    def stars(self) -> Floats:
        return self.view.to_pixels(self.centroid_xy)

    @property
    def rect(self) -> QRectF:
        return QRectF(0, 0, self.view.width, self.view.height)

    @property
    def star_radius(self) -> float:
        room = min((min(self.view.width, self.view.height) / 400) ** 0.5, 1)
        room *= 0.8 if self.frame.projection.space else 1  # the box leaves less of it
        return round(max(8, room * min(18, 52 / max(len(self.centroid_xy), 1) ** 0.42)))

    @cached_property
    def colors(self) -> Colors:
        return cluster_colors(self.frame, self.theme)

    def color(self, star: int) -> int:
        return int(self.colors[star])
