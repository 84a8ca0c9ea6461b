"""Points that the user painted or erased, on top of any two-column data."""

from dataclasses import dataclass, replace

import numpy as np

from kmeans_gui.arrays import Floats, Ints
from kmeans_gui.data.dataset import Dataset


@dataclass(frozen=True, eq=False)
class Stroke:
    """Adds the `spots`, or with a `reach` (in x and y) erases around each of them."""

    spots: Floats  # M x 2, in the data's own units
    reach: tuple[float, float] | None = None

    def applied_to(self, dataset: Dataset) -> Dataset:
        groups = dataset.groups
        if self.reach is None:
            if groups is not None:
                groups = np.concatenate((groups, np.full(len(self.spots), -1)))
            return replace(dataset, values=np.vstack((dataset.values, self.spots)), groups=groups)
        erased = self.erases(dataset.values)
        groups = None if groups is None else np.delete(groups, erased)
        return replace(dataset, values=np.delete(dataset.values, erased, axis=0), groups=groups)

    def erases(self, values: Floats) -> Ints:
        assert self.reach is not None
        near = within_box(values, self.spots.min(0) - self.reach, self.spots.max(0) + self.reach)
        near = near[values[near, 0].argsort()]
        x, y = values[near].T
        hit = np.zeros(len(near), np.bool_)
        reach_x, reach_y = self.reach
        for spot_x, spot_y in self.spots:
            band = slice(*x.searchsorted((spot_x - reach_x, spot_x + reach_x)))
            hit[band] |= ((x[band] - spot_x) / reach_x) ** 2 + (
                (y[band] - spot_y) / reach_y
            ) ** 2 <= 1
        return np.compress(hit, near)


def within_box(xy: Floats, low: Floats, high: Floats) -> Ints:
    x = xy[:, 0]
    band = np.flatnonzero((x >= low[0]) & (x <= high[0]))
    y = xy[:, 1][band]
    return np.compress((y >= low[1]) & (y <= high[1]), band)
