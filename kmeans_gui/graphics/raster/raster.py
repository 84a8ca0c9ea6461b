"""Every point in view, as images. Recoloring costs only as much as the points that changed."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kmeans_gui.arrays import Floats, Ints, blocks, look_up
from kmeans_gui.graphics.palette import Colors, Theme
from kmeans_gui.graphics.raster.marker_style import MarkerStyle, lone_style, point_style, ring_style
from kmeans_gui.graphics.raster.markers import SHAPE_COUNT, Stamp, shapes_of, stamp
from kmeans_gui.graphics.raster.pixel_sums import PixelSums
from kmeans_gui.graphics.viewport import Viewport

Image = NDArray[np.uint32]  # height x width, 0xAARRGGBB, not premultiplied
_ALPHA = np.uint32(0xFF000000)
_LONE_CELL = 22  # a point is lone if it is nearly alone in a square of this many plain pixels


class Layer(NamedTuple):
    image: Image
    covers: Viewport


class Raster:
    """For one set of points in one viewport."""

    def __init__(
        self, xy: Floats, groups: Ints | None, view: Viewport, scale: float, theme: Theme
    ) -> None:
        """`groups` picks each point's shape. `scale` is pixels per pixel of a plain screen."""
        self._theme, self._scale = theme, scale
        # A marker whose center is just out of view still shows, and none may wrap around.
        reach = math.ceil(1.8 * point_style(1, scale).radius) + 2
        margin = 2 * reach
        width, height = math.ceil(view.width) + 2 * margin, math.ceil(view.height) + 2 * margin
        (left, top), (right, bottom) = view.to_data(
            np.array([(0.0, 0.0), (width, height)]) - margin
        )
        self._covers = Viewport(left, right, bottom, top, width, height)
        self._sums = PixelSums(width, height)
        self._rings: PixelSums | None = None
        self._xy, self._groups = xy, groups
        self._pixels = _pixels(xy, self._covers, reach)
        shown = self._pixels >= 0
        self._count = int(np.count_nonzero(shown))
        self._shown = None if self._count == len(xy) else shown
        self.style = point_style(self._count, scale)
        # The heaviest possible pixel must fit in 32 bits.
        self._full = min(2**32 // 256 // max(self._count, 1), 255)
        self._colors: Colors | None = None
        self._image = np.zeros(width * height, np.uint32)

    def picture(self, colors: Colors, ringed: Ints | None = None) -> list[Layer]:
        if self._colors is None:
            self._draw(colors)
        else:
            self._recolor(colors, self._colors)
        self._colors = colors
        layers = [self._cropped(self._image, self._inked)]
        if ringed is not None and len(ringed := self._in_view(ringed)):
            layers.append(self._ring_layer(colors, ringed))
        return layers

    def _bounds(self, pixels: Ints, margin: int = 0) -> tuple[slice, slice]:
        if not len(pixels):
            return slice(0, 1), slice(0, 1)
        width = self._sums.width
        columns = pixels.astype(np.int32) % np.int32(width)
        return (
            slice(max(pixels[0] // width - margin, 0), pixels[-1] // width + margin + 1),
            slice(max(columns.min() - margin, 0), columns.max() + margin + 1),
        )

    def _cropped(self, image: Image, bounds: tuple[slice, slice]) -> Layer:
        """A copy of the part that has ink in it."""
        part = image.reshape(self._sums.height, -1)[bounds].copy()
        corner, (height, width) = np.array((bounds[1].start, bounds[0].start)), part.shape
        (left, top), (right, bottom) = self._covers.to_data(
            np.array([corner, corner + np.array((width, height))])
        )
        return Layer(part, Viewport(left, right, bottom, top, width, height))

    def _in_view(self, points: Ints) -> Ints:
        return points if self._shown is None else points[self._shown.take(points)]

    def _draw(self, colors: Colors) -> None:
        sums, card = self._sums, self._theme.card
        every = slice(None) if self._shown is None else np.flatnonzero(self._shown)
        self._add(sums, self.style, every, colors, rim=card)
        covered = sums.touched()
        self._inked = self._bounds(covered, math.ceil(3 * self._scale) + 2)
        piles = sums.weights(covered) / self._full
        self._lone = self._find_lone(covered)
        opacity = self.style.opacity
        depth = np.log(np.maximum(piles, 1))
        depth *= (1 - opacity) / max(0.85 * depth.max(initial=0), 1)
        self._shade(covered, np.minimum(piles, 1) * opacity + depth)
        if len(self._lone):
            self._add(sums, lone_style(self.style, self._scale), self._lone, colors, rim=card)
            covered = sums.touched()
            alpha = np.minimum(sums.weights(covered) / self._full, 1) * max(opacity, 0.7)
            self._shade(covered, np.maximum(alpha, (self._image[covered] >> 24) / 255))

    def _find_lone(self, covered: Ints) -> Ints:
        if lone_style(self.style, self._scale) == self.style:
            return np.empty(0, np.intp)
        width, height = self._sums.width, self._sums.height
        rows, columns = np.divmod(covered.astype(np.int32), np.int32(width))
        side = np.int32(max(_LONE_CELL * self._scale, 4))
        cells = rows // side * (width // side + 1) + columns // side
        # Counted in covered pixels, so that a far pile of equal points is lone too.
        inked = np.bincount(cells) <= 2 * len(self._stamp(self.style).dx)
        sparse = np.zeros(width * height + 1, np.bool_)
        sparse[covered[inked.take(cells)]] = True
        lone = np.flatnonzero(look_up(sparse, self._pixels))
        return lone[np.unique(self._pixels[lone], return_index=True)[1]]

    def _shade(self, pixels: Ints, alpha: NDArray[np.floating]) -> None:
        alphas = (np.minimum(alpha, 1) * 255).astype(np.int32).view(np.uint32) << 24
        self._image[pixels] = alphas | self._sums.mean_colors(pixels)

    def _recolor(self, colors: Colors, old: Colors) -> None:
        differs = colors != old
        most = self._shown is None and np.count_nonzero(differs) > len(colors) / 2
        changed = slice(None) if most else self._in_view(np.flatnonzero(differs))
        lone = self._lone[colors[self._lone] != old[self._lone]]
        self._add(self._sums, self.style, changed, colors, old)
        self._add(self._sums, lone_style(self.style, self._scale), lone, colors, old)
        pixels = self._sums.touched()
        self._image[pixels] = self._image.take(pixels) & _ALPHA | self._sums.mean_colors(pixels)

    def _ring_layer(self, colors: Colors, ringed: Ints) -> Layer:
        sums = self._rings = self._rings or PixelSums(self._sums.width, self._sums.height)
        style = ring_style(len(ringed), self.style, self._scale)
        self._add(sums, style, ringed, colors, rim=self._theme.ink)
        pixels = sums.touched()
        alphas = np.minimum(sums.weights(pixels) * (255 / self._full), 255).astype(np.uint32)
        layer = np.zeros_like(self._image)
        layer[pixels] = alphas << 24 | sums.mean_colors(pixels)
        sums.clear(pixels)
        return self._cropped(layer, self._bounds(pixels))

    def _stamp(self, style: MarkerStyle) -> Stamp:
        shapes = 1 if self._groups is None else SHAPE_COUNT
        return stamp(style.radius, style.rim, shapes, self._full)

    def _add(
        self,
        sums: PixelSums,
        style: MarkerStyle,
        points: Ints | slice,
        colors: Colors,
        old: Colors | None = None,
        rim: int = 0,
    ) -> None:
        marker, pixels = self._stamp(style), self._pixels[points]
        variants = np.zeros(len(pixels), np.uint8)
        if marker.phases > 1:
            x, y = (self._covers.to_pixels(self._xy[points]) % 1 * marker.phases).astype(np.uint8).T
            variants = y * marker.phases + x
            if self._groups is not None:
                variants += shapes_of(self._groups[points]) * marker.phases**2
        replaced = None if old is None else old[points]
        sums.add(marker, pixels, variants, colors[points], rim=rim, instead_of=replaced)


def _pixels(xy: Floats, view: Viewport, border: int) -> NDArray[np.int32]:
    """Each point's pixel, row by row from the top left; -1 outside or within the border."""
    pixels = np.empty(len(xy), np.int32)
    across, up = view.pixels_per_unit
    for block in blocks(len(xy), 4):
        x, y = xy[block, 0] - view.left, xy[block, 1] - view.top
        x *= across
        y *= -up
        outside = (x < border) | (x >= view.width - border)
        outside |= (y < border) | (y >= view.height - border)
        if outside.any():
            x[outside], y[outside] = -1, 0
        np.multiply(y.astype(np.int32), np.int32(view.width), out=pixels[block])
        pixels[block] += x.astype(np.int32)
    return pixels
