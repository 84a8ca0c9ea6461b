"""The shapes of points, as outlines and as pixels."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kmeans_gui.arrays import Floats, Ints

# Corners and turn, in degrees, of the regular polygons that follow the disc.
_POLYGONS = ((3, -90), (4, 45), (4, 0), (3, 90), (5, -90), (3, 0), (3, 180))
SHAPE_COUNT = len(_POLYGONS) + 1
ONE_PIXEL = 0.5  # the radius at which a disc is a single pixel


def shapes_of(groups: Ints) -> NDArray[np.uint8]:
    """Points with no group get the last shape."""
    return np.where(groups < 0, SHAPE_COUNT - 1, groups % (SHAPE_COUNT - 1)).astype(np.uint8)


def outline(shape: int) -> Floats | None:
    """Corners of a shape with the area of the unit disc; None for the disc itself."""
    if shape == 0:
        return None
    corners, turn = _POLYGONS[shape - 1]
    angles = np.radians(turn + np.arange(corners) * 360 / corners)
    radius = math.sqrt(2 * math.pi / (corners * math.sin(2 * math.pi / corners)))
    return np.column_stack((radius * np.cos(angles), radius * np.sin(angles)))


class Stamp(NamedTuple):
    """A marker's pixels, for each shape and each position within a pixel."""

    phases: int  # positions along each axis of a pixel
    dx: Ints  # A
    dy: Ints
    fill: NDArray[np.uint64]  # (shapes x phases x phases) x A: how much of the pixel is inside
    rim: NDArray[np.uint64]  # and how much is under the rim


@lru_cache(maxsize=32)
def stamp(radius: float, rim: float, shapes: int, full: int) -> Stamp:
    """`radius` includes the rim. A pixel that is wholly covered weighs `full`."""
    phases = 4 if radius > 1.2 else 1
    reach = math.ceil(radius * (1.6 if shapes > 1 else 1) + 1)
    dy, dx = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1)
    shifts = (np.arange(phases) + 0.5) / phases - 0.5
    x, y = np.broadcast_arrays(dx - shifts[None, :, None], dy - shifts[:, None, None])
    drawn = range(shapes) if radius > 1.2 else [0] * shapes
    depth = np.array([_depth(shape, radius, x, y) for shape in drawn]).reshape(-1, len(dx))
    covered = np.rint(np.clip(depth + 0.5, 0, 1) * full).astype(np.uint64)
    fill = np.rint(np.clip(depth - rim + 0.5, 0, 1) * full).astype(np.uint64)
    used = covered.any(axis=0)
    return Stamp(phases, dx[used], dy[used], fill[:, used], (covered - fill)[:, used])


def _depth(shape: int, radius: float, x: Floats, y: Floats) -> Floats:
    """How far inside the marker's edge each spot is."""
    corners = outline(shape)
    if corners is None:
        return radius - np.hypot(x, y)
    middles = (corners + np.roll(corners, 1, axis=0)) / 2
    apothem = math.hypot(*middles[0])
    outward = np.max([x * across + y * down for across, down in middles / apothem], axis=0)
    return np.asarray(radius * apothem - outward)
