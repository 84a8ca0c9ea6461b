"""Aggregate first, shade second: sums of color for each pixel, in which order plays no part."""

import numpy as np
from numpy.typing import NDArray

from kmeans_gui.arrays import Ints, blocks
from kmeans_gui.render.markers import Stamp
from kmeans_gui.render.palette import Colors

Sums = NDArray[np.uint64]
_HALF = np.uint64(32)


def _halves(colors: Colors | np.uint32) -> tuple[Sums, Sums]:
    """Red and green in the halves of one integer, blue and a weight of 1 in those of another."""
    wide = np.asarray(colors, np.uint64)
    red_green, blue_weight = wide >> 16 | (wide & 0xFF00) << 24, wide & 255 | 1 << 32
    return np.asarray(red_green, np.uint64), np.asarray(blue_weight, np.uint64)


class PixelSums:
    """The sums are whole numbers, so a point can be taken out again without a trace."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._red_green = np.zeros(width * height, np.uint64)
        self._blue_weight = np.zeros(width * height, np.uint64)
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
        plain = len(offsets) == 1 and rims is None
        for block in blocks(len(pixels), 4 * len(offsets)):
            where = np.add(pixels[block, None], offsets).ravel()
            amounts = _halves(colors[block])
            if instead_of is not None:
                for amount, old in zip(amounts, _halves(instead_of[block]), strict=True):
                    amount -= old  # wraps around, and wraps back when it is added
            fill = stamp.fill[0] if plain else stamp.fill.take(variants[block], axis=0)
            for half, sums in enumerate((self._red_green, self._blue_weight)):
                added = amounts[half][:, None] * fill
                if rims:
                    added += (stamp.rim * rims[half]).take(variants[block], axis=0)
                np.add.at(sums, where, added.ravel())
            self._touched[where] = True

    def touched(self) -> Ints:
        """The pixels that were added to since the last call."""
        touched = np.flatnonzero(self._touched)
        self._touched[:] = False
        return touched

    def weights(self, pixels: Ints) -> NDArray[np.float32]:
        return (self._blue_weight.take(pixels) >> _HALF).astype(np.uint32).astype(np.float32)

    def mean_colors(self, pixels: Ints) -> Colors:
        colors = np.empty(len(pixels), np.uint32)
        for block in blocks(len(pixels), 4):
            red, green = _split(self._red_green.take(pixels[block]))
            blue, weight = _split(self._blue_weight.take(pixels[block]))
            share = 1 / np.maximum(weight, 1)
            r, g, b = ((part * share + 0.5).astype(np.int32) for part in (red, green, blue))
            colors[block] = r << 16 | g << 8 | b
        return colors

    def clear(self, pixels: Ints) -> None:
        self._red_green[pixels] = self._blue_weight[pixels] = 0


def _split(sums: Sums) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    low, high = sums.astype(np.int32), (sums >> _HALF).astype(np.int32)
    return low.view(np.uint32).astype(np.float32), high.view(np.uint32).astype(np.float32)
