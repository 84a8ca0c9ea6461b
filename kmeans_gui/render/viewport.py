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

    def to_pixels(self, xy: Floats) -> Floats:
        across, up = self.pixels_per_unit
        return (xy - (self.left, self.top)) * (across, -up)

    def to_data(self, pixels: Floats | tuple[float, float]) -> Floats:
        across, up = self.pixels_per_unit
        return np.asarray(np.divide(pixels, (across, -up)) + np.array((self.left, self.top)))
