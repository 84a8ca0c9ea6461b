"""Aggregate first, shade second: sums of color for each pixel, in which order plays no part."""

import numpy as np
from numpy.typing import NDArray

from kmeans_gui.arrays import Ints, blocks
from kmeans_gui.graphics.palette import Colors
from kmeans_gui.graphics.raster.markers import Stamp

Sums = NDArray[np.uint64]
_HALF = np.uint64(32)


def _halves(colors: Colors | np.uint32) -> tuple[Sums, Sums]:
    """Blue and red in the halves of one integer, green and a weight of 1 in those of another."""
    wide = np.array(colors, np.uint64, ndmin=1)
    green_weight = wide >> 8
    green_weight &= 0xFF
    green_weight |= 1 << 32
    wide |= wide << 16
    wide &= 0xFF_0000_00FF
    return wide, np.asarray(green_weight, np.uint64)


class PixelSums:
    """The sums are whole numbers, so a point can be taken out again without a trace."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._blue_red = np.zeros(width * height, np.uint64)
        self._green_weight = np.zeros(width * height, np.uint64)
        self._touched = np.zeros(width * height, np.bool_)

    def add(
        self,
        stamp: Stamp,
        pixels: NDArray[np.int32],
        variants: NDArray[np.uint8],
        colors: Colors,
        *,
        rim: int = 0,
        instead_of: Colors | None = None,
    ) -> None:
        """Stamp points, or with `instead_of` recolor points that were stamped before."""
        offsets = stamp.dy * self.width + stamp.dx
        rims = _halves(np.uint32(rim)) if instead_of is None and stamp.rim.any() else None
        single = len(offsets) == 1 and not stamp.rim.any()
        for block in blocks(len(pixels), 4 * len(offsets)):
            where = (
                pixels[block].astype(np.intp) if single else (pixels[block, None] + offsets).ravel()
            )
            amounts = _halves(colors[block])
            if instead_of is not None:
                for amount, old in zip(amounts, _halves(instead_of[block]), strict=True):
                    amount -= old  # wraps around, and wraps back when it is added
            fill = stamp.fill[0, 0] if single else stamp.fill.take(variants[block], axis=0)
            for half, sums in enumerate((self._blue_red, self._green_weight)):
                added = (amounts[half] if single else amounts[half][:, None]) * fill
                if rims:
                    added += (stamp.rim * rims[half]).take(variants[block], axis=0)
                np.add.at(sums, where, added.ravel())
            if instead_of is not None or not single:
                self._touched[where] = True
        if instead_of is None and single:  # one pass over the pixels, not one over the points
            self._touched |= self._green_weight != 0

    def touched(self) -> Ints:
        """The pixels that were added to since the last call."""
        touched = np.flatnonzero(self._touched)
        self._touched[:] = False
        return touched

    def weights(self, pixels: Ints) -> NDArray[np.float32]:
        return (self._green_weight.take(pixels) >> _HALF).astype(np.uint32).astype(np.float32)

    def mean_colors(self, pixels: Ints) -> Colors:
        colors = np.empty(len(pixels), np.uint32)
        for block in blocks(len(pixels), 4):
            blue, red = _split(self._blue_red.take(pixels[block]))
            green, weight = _split(self._green_weight.take(pixels[block]))
            share = 1 / np.maximum(weight, 1)
            r, g, b = ((part * share + 0.5).astype(np.int32) for part in (red, green, blue))
            colors[block] = r << 16 | g << 8 | b
        return colors

    def clear(self, pixels: Ints) -> None:
        self._blue_red[pixels] = self._green_weight[pixels] = 0


def _split(sums: Sums) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    low, high = sums.astype(np.int32), (sums >> _HALF).astype(np.int32)
    return low.view(np.uint32).astype(np.float32), high.view(np.uint32).astype(np.float32)
