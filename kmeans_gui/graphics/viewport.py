"""Which part of the plane is on screen, and at what size."""

from typing import NamedTuple

import numpy as np

from kmeans_gui.arrays import Floats


class Viewport(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float
    width: float  # in pixels, counted from the top left
    height: float

    @property
    def pixels_per_unit(self) -> tuple[float, float]:
        return self.width / (self.right - self.left), self.height / (self.top - self.bottom)

    def with_equal_scales(self) -> "Viewport":
        """Widened along one axis."""
        scale = min(self.pixels_per_unit)
        x, y = (self.left + self.right) / 2, (self.bottom + self.top) / 2
        across, up = self.width / scale / 2, self.height / scale / 2
        return self._replace(left=x - across, right=x + across, bottom=y - up, top=y + up)

    def to_pixels(self, xy: Floats) -> Floats:
        across, up = self.pixels_per_unit
        return (xy - (self.left, self.top)) * (across, -up)

    def to_data(self, pixels: Floats | tuple[float, float]) -> Floats:
        across, up = self.pixels_per_unit
        return np.asarray(np.divide(pixels, (across, -up)) + np.array((self.left, self.top)))
