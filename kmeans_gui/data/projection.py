"""From any number of columns to the plot: two axes, or three and a camera."""

import copy
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from kmeans_gui.arrays import Floats, blocks
from kmeans_gui.data.scaling import column_moments, dwarfing, rough_moments
from kmeans_gui.i18n import tr

PlotColumns = tuple[int, ...] | None  # two or three columns, or None for principal components


class Camera(NamedTuple):
    """In degrees. At 0, 0 the first axis goes across, the second up, and the third toward you."""

    yaw: float
    pitch: float

    def turned(self, right: float, down: float) -> "Camera":
        yaw, pitch = (self.yaw + right + 180) % 360 - 180, min(max(self.pitch + down, -90), 90)
        return Camera(float(yaw), float(pitch))

    @property
    def rotation(self) -> Floats:
        """3 x 3: its columns give across, up and nearness."""
        (a, b), (c, d) = ((math.cos(x), math.sin(x)) for x in map(math.radians, self))
        return np.array([(a, b * d, -b * c), (0, c, d), (b, -a * d, a * c)])


FIRST_CAMERA = Camera(-28.0, 18.0)


@dataclass(eq=False)
class Projection:
    xy: Floats  # N x 2, each column contiguous
    titles: tuple[str, str]
    origin: Floats  # D
    basis: Floats  # D x 2
    short_title: str = ""  # of the vertical axis, for a low plot
    space: "Space | None" = None  # of which this is the view from one side
    camera: Camera = FIRST_CAMERA
    embedded: bool = False  # the points are somewhere else than their columns say
    box: Floats = field(init=False)  # the lowest x and y, then the highest
    deviations: Floats = field(init=False)  # rough, of x and y

    @property
    def faithful(self) -> bool:
        """Whether what looks nearest on the plot's axes is nearest."""
        return len(self.basis) <= 2 and not self.embedded

    @property
    def one_column(self) -> bool:
        return len(self.basis) == 1 and not self.embedded

    def project(self, coordinates: Floats) -> Floats:
        return (coordinates - self.origin) @ self.basis

    def lift(self, xy: Floats) -> Floats:
        """The inverse of `project`, for a faithful projection."""
        return xy @ self.basis.T + self.origin

    def fitted(self, places: Floats, embedding: Floats) -> Floats:
        """Places in an embedding, stretched so that the embedding fills this view's box."""
        low, sizes = embedding.min(axis=0), np.ptp(embedding, axis=0)
        flat = sizes <= 1e-9 * np.abs(embedding).max()
        parts = np.where(flat, 0.5, (places - low) / np.where(flat, 1, sizes))
        return np.asarray(self.box[0] + (0.05 + 0.9 * parts) * np.ptp(self.box, axis=0))

    def moved(self, xy: Floats) -> "Projection":
        """With the same box, so that the plot holds still."""
        other = copy.copy(self)
        other.xy, other.embedded, other.space, other.titles = xy, True, None, ("", "")
        return other

    def __post_init__(self) -> None:
        if self.space:  # the same from every side, so that the plot holds still as it turns
            self.deviations, self.box = np.ones(2), np.array([(-1, -1), (1, 1)]) * self.space.reach
            return
        # Worked out here, on the worker, so that the window never has to.
        self.deviations = rough_moments(self.xy)[1]
        self.box = np.array([(0.0, 0.0), (10.0, 10.0)])
        if len(self.xy):
            self.box = np.array([(column.min(), column.max()) for column in self.xy.T]).T


@dataclass(eq=False)
class Space:
    """Three axes through the data, to be seen from any side."""

    xyz: Floats  # 3 x N, around the middle of the box
    titles: Sequence[str]
    origin: Floats  # D
    basis: Floats  # D x 3
    half_sides: Floats
    ends: Floats  # 2 x 3: the values at the box's sides
    stretched: bool  # whether the box was made a cube
    _last: Projection | None = None

    @property
    def reach(self) -> float:
        return 0.86 * float(np.linalg.norm(self.half_sides))

    def seen_from(self, camera: Camera) -> Projection:
        if (view := self._last) is None or view.camera != camera:
            turn = camera.rotation[:, :2]
            xy, basis = (turn.T @ self.xyz).T, self.basis @ turn
            self._last = view = Projection(xy, ("", ""), self.origin, basis, "", self, camera)
        return view


def project_space(values: Floats, columns: tuple[str, ...], axes: PlotColumns) -> Projection:
    d = values.shape[1]
    if axes or d == 3:
        chosen = list(axes or range(3))
        origin, basis, titles = np.zeros(d), np.eye(d)[:, chosen], [columns[i] for i in chosen]
        xyz = np.array([values[:, index] for index in chosen])
    else:
        scores, origin, basis, shares = _principal_components(values, 3)
        xyz, titles = scores.T, [_short_title(i + 1, share) for i, share in enumerate(shares)]
    ends = np.array([xyz.min(axis=1), xyz.max(axis=1)])
    middle, half = ends.mean(axis=0), np.ptp(ends, axis=0) / 2
    stretched = bool(dwarfing(half)) and bool(axes or d == 3)
    units = np.where(half > 0, half, 1) if stretched else np.full(3, half.max() or 1)
    xyz -= middle[:, None]
    xyz /= units[:, None]
    half_sides = np.maximum(half / units, 0.02)
    space = Space(xyz, titles, origin + basis @ middle, basis / units, half_sides, ends, stretched)
    return space.seen_from(FIRST_CAMERA)


def _short_title(number: int, share: float) -> str:
    return tr("PC {number} ({share:.0%})", number=number, share=share)


def project(values: Floats, columns: tuple[str, ...], axes: PlotColumns) -> Projection:
    n, d = values.shape
    if d == 1:
        # Points on a line would hide each other, so they are spread out by the golden ratio.
        heights = np.arange(n) * 0.6180339887 % 1 - 0.5
        xy = np.array([values[:, 0], heights]).T
        return Projection(xy, (columns[0], ""), np.zeros(1), np.eye(1, 2))
    if axes is None and d > 2:
        xy, mean, basis, shares = _principal_components(values, 2)
        title = tr("Component {number} ({share:.0%} of the variance)")
        first, second = (title.format(number=i + 1, share=share) for i, share in enumerate(shares))
        return Projection(xy, (first, second), mean, basis, _short_title(2, shares[1]))
    x, y = axes or (0, 1)
    xy = np.array([values[:, x], values[:, y]]).T
    return Projection(xy, (columns[x], columns[y]), np.zeros(d), np.eye(d)[:, [x, y]])


def _principal_components(values: Floats, count: int) -> tuple[Floats, Floats, Floats, Floats]:
    """The points along them, the mean, their directions and their shares of the variance."""
    n, d = values.shape
    mean = column_moments(values)[0]
    scatter = np.zeros((d, d))
    for block in blocks(n, min(d, 32)):
        centered = values[block] - mean
        scatter += centered.T @ centered
    variances, directions = np.linalg.eigh(scatter)
    basis = directions[:, ::-1][:, :count]
    # An eigenvector's sign is arbitrary; fixing it gives the same picture on every machine.
    basis = basis * np.sign(basis[np.abs(basis).argmax(axis=0), np.arange(count)])
    xy = np.empty((n, count), order="F")
    for block in blocks(n, d):
        xy[block] = (values[block] - mean) @ basis
    return xy, mean, basis, np.maximum(variances[::-1][:count], 0) / (variances.sum() or 1)
