"""Each drag on the plot, as a function from where the pointer is to new settings."""

import math
from collections.abc import Callable

import numpy as np

from kmeans_gui.arrays import Floats
from kmeans_gui.data.shapes import Generated
from kmeans_gui.data.strokes import Stroke
from kmeans_gui.graphics.viewport import Viewport
from kmeans_gui.model import intents
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.settings import Settings
from kmeans_gui.ui.canvas.handles import RING_IN_SPREADS

Drag = Callable[[Floats], Settings]  # takes pixels
_RIM = 16  # pixels


def coordinates(frame: Frame, view: Viewport, spot: Floats) -> Floats:
    """In the space that is clustered. A spot outside the plot counts as on its edge."""
    return frame.projection.lift(view.to_data(np.clip(spot, 0, (view.width, view.height))))


def _tidy(value: float, view: Viewport) -> float:
    """No more digits than a pixel can tell."""
    return round(float(value), math.ceil(math.log10(max(view.pixels_per_unit))))


def drag_centroid(frame: Frame, view: Viewport, cluster: int, pressed: Floats) -> Drag:
    hold = view.to_pixels(frame.centroid_xy[cluster]) - pressed

    def to(spot: Floats) -> Settings:
        place, size = spot + hold, np.array((view.width, view.height))
        if ((place < 0) | (place > size)).any():  # a star that is dropped outside stays whole
            place = place.clip(_RIM, size - _RIM)
        return intents.moved_centroid(frame, cluster, coordinates(frame, view, place))

    return to


def drag_blob(frame: Frame, view: Viewport, blob: int, pressed: Floats) -> Drag:
    source = frame.settings.data.source
    assert isinstance(source, Generated)
    hold = view.to_pixels(np.array(source.blobs[blob][:2], float)) - pressed

    def to(spot: Floats) -> Settings:
        x, y = (_tidy(value, view) for value in coordinates(frame, view, spot + hold))
        return intents.with_blob(frame.settings, blob, x=x, y=y)

    return to


def drag_spread(frame: Frame, view: Viewport, blob: int, pressed: Floats) -> Drag:
    source = frame.settings.data.source
    assert isinstance(source, Generated)

    def to(spot: Floats) -> Settings:
        radius = math.dist(coordinates(frame, view, spot), source.blobs[blob][:2])
        return intents.with_blob(frame.settings, blob, spread=_tidy(radius / RING_IN_SPREADS, view))

    return to


def drag_probe(settings: Settings, frame: Frame, view: Viewport) -> Drag:
    return lambda spot: intents.with_view(
        settings, probe=tuple(coordinates(frame, view, spot).tolist())
    )


class Brush:
    """Lays dabs at even distances along the pointer's path."""

    def __init__(
        self, settings: Settings, frame: Frame, view: Viewport, radius: float, *, erasing: bool
    ) -> None:
        self._frame, self._view, self._radius, self._erasing = frame, view, radius, erasing
        self._last: Floats | None = None
        self._spots = np.empty((0, 2))
        self._random = np.random.RandomState(len(settings.data.strokes))
        self._before = self._settings = settings

    def __call__(self, spot: Floats) -> Settings:
        view, scaling = self._view, self._frame.prepared.scaling
        dabs = self._dabs(spot)
        dabs = dabs[((dabs >= 0) & (dabs <= (view.width, view.height))).all(axis=1)]
        if not len(dabs):
            return self._settings
        lift = self._frame.projection.lift
        self._spots = np.vstack((self._spots, scaling.undo(lift(view.to_data(dabs)))))
        reach = None
        if self._erasing:
            radii = self._radius / np.array(view.pixels_per_unit)
            across, up = np.abs(radii @ self._frame.projection.basis.T) * scaling.spread
            reach = float(across), float(up)
        self._settings = intents.with_stroke(self._before, self._frame, Stroke(self._spots, reach))
        return self._settings

    def _dabs(self, spot: Floats) -> Floats:
        if self._last is None:
            self._last = spot
            return spot[None]
        spacing = self._radius / 3 if self._erasing else 5.0
        length = math.dist(spot, self._last)
        along = np.arange(1, int(length / spacing) + 1) * spacing / max(length, 1)
        dabs = self._last + along[:, None] * (spot - self._last)
        self._last = dabs[-1] if len(dabs) else self._last
        if self._erasing:
            return dabs
        dabs = np.repeat(dabs, max(round(self._radius / 20), 1), axis=0)
        angles, reach = self._random.uniform((0, 0), (2 * np.pi, 1), (len(dabs), 2)).T
        spray = np.column_stack((np.cos(angles), np.sin(angles))) * np.sqrt(reach)[:, None]
        return np.asarray(dabs + spray * self._radius)
