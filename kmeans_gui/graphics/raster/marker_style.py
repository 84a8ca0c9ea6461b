"""How large and how solid points are. It changes smoothly with their number, so nothing jumps."""

import math
from typing import NamedTuple

from kmeans_gui.graphics.raster.markers import ONE_PIXEL

_FEW = 500  # up to here points are full-sized discs
_MANY = 300_000  # from here they are single pixels
_FULL_RADIUS = 4.9
_LONE_RADIUS = 2.0


class MarkerStyle(NamedTuple):
    radius: float  # in pixels, the rim included
    rim: float
    opacity: float  # of a point on its own; a pile of points is solid


def _crowding(count: float) -> float:
    return min(math.log(max(count, _FEW) / _FEW) / math.log(_MANY / _FEW), 1)


def _radius(crowding: float, scale: float) -> float:
    radius = ONE_PIXEL * (_FULL_RADIUS * scale / ONE_PIXEL) ** (1 - crowding)
    return round(float(radius), 2)


def point_style(count: int, scale: float) -> MarkerStyle:
    """For `count` points in view. `scale` is pixels for each pixel of a plain screen."""
    crowding = _crowding(count)
    fading = 0.62 / max(scale, 1)  # a finer pixel carries less ink
    rim = 0.8 * scale * max(1 - crowding * 3, 0)
    return MarkerStyle(_radius(crowding, scale), round(rim, 2), 0.92 - fading * crowding)


def lone_style(among: MarkerStyle, scale: float) -> MarkerStyle:
    """A point with no neighbors never shrinks out of sight."""
    return among._replace(radius=max(among.radius, _LONE_RADIUS * scale))


def ring_style(rings: int, among: MarkerStyle, scale: float) -> MarkerStyle:
    """A few rings stay large in any crowd; very many shrink to a darker band."""
    radius = _radius(_crowding(rings * 6), scale)
    radius = min(radius, max(among.radius, 3 * scale)) * (1.08 if radius > 2 else 1)
    return MarkerStyle(round(radius, 2), round(min(1.5 * scale, max(0.38 * radius, 0.45)), 2), 1.0)
