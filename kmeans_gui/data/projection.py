"""From any number of columns to the two axes of the plot."""

from dataclasses import dataclass, field

import numpy as np

from kmeans_gui.arrays import Floats, blocks
from kmeans_gui.data.scaling import column_moments, rough_moments
from kmeans_gui.i18n import tr

PlotColumns = tuple[int, int] | None  # two columns, or None for the first two principal components


@dataclass(eq=False)
class Projection:
    xy: Floats  # N x 2, each column contiguous
    titles: tuple[str, str]
    origin: Floats  # D
    basis: Floats  # D x 2
    short_title: str = ""  # of the vertical axis, for a low plot
    box: Floats = field(init=False)  # the lowest x and y, then the highest
    deviations: Floats = field(init=False)  # rough, of x and y

    @property
    def faithful(self) -> bool:
        """Whether what looks nearest on the plot's axes is nearest."""
        return len(self.basis) <= 2

    @property
    def one_column(self) -> bool:
        return len(self.basis) == 1

    def project(self, coordinates: Floats) -> Floats:
        return (coordinates - self.origin) @ self.basis

    def lift(self, xy: Floats) -> Floats:
        """The inverse of `project`, for a faithful projection."""
        return xy @ self.basis.T + self.origin

    def __post_init__(self) -> None:
        # Worked out here, on the worker, so that the window never has to.
        self.deviations = rough_moments(self.xy)[1]
        self.box = np.array([(0.0, 0.0), (10.0, 10.0)])
        if len(self.xy):
            self.box = np.array([(column.min(), column.max()) for column in self.xy.T]).T


def project(values: Floats, columns: tuple[str, ...], axes: PlotColumns) -> Projection:
    n, d = values.shape
    if d == 1:
        # Points on a line would hide each other, so they are spread out by the golden ratio.
        heights = np.arange(n) * 0.6180339887 % 1 - 0.5
        xy = np.array([values[:, 0], heights]).T
        return Projection(xy, (columns[0], ""), np.zeros(1), np.eye(1, 2))
    if axes is None and d > 2:
        return _principal_components(values)
    x, y = axes or (0, 1)
    xy = np.array([values[:, x], values[:, y]]).T
    return Projection(xy, (columns[x], columns[y]), np.zeros(d), np.eye(d)[:, [x, y]])


def _principal_components(values: Floats) -> Projection:
    n, d = values.shape
    mean = column_moments(values)[0]
    scatter = np.zeros((d, d))
    for block in blocks(n, min(d, 32)):
        centered = values[block] - mean
        scatter += centered.T @ centered
    variances, directions = np.linalg.eigh(scatter)
    basis = directions[:, :-3:-1]
    # An eigenvector's sign is arbitrary; fixing it gives the same picture on every machine.
    basis = basis * np.sign(basis[np.abs(basis).argmax(axis=0), (0, 1)])
    xy = np.empty((n, 2), order="F")
    for block in blocks(n, d):
        xy[block] = (values[block] - mean) @ basis
    first, second = np.maximum(variances[:-3:-1], 0) / (variances.sum() or 1)
    title = tr("Component {number} ({share:.0%} of the variance)")
    titles = title.format(number=1, share=first), title.format(number=2, share=second)
    return Projection(
        xy, titles, mean, basis, tr("PC {number} ({share:.0%})", number=2, share=second)
    )
