"""From the data's own units to those in which distances are measured."""

from dataclasses import dataclass

import numpy as np

from kmeans_gui.arrays import Floats, blocks

DWARFS = 10  # one column dwarfs another when its standard deviation is this many times as large


def column_moments(values: Floats) -> tuple[Floats, Floats]:
    """Each column's mean and standard deviation; exactly 0 for a constant column."""
    n, d = values.shape
    # Offsets from the first row keep a large common offset out of the sums.
    sums, squares = np.zeros(d), np.zeros(d)
    for block in blocks(n, d):
        sums += np.subtract(values[block].T, values[0][:, None], order="C").sum(axis=1)
    mean = values[0] + sums / n
    for block in blocks(n, d):
        offsets = np.subtract(values[block].T, mean[:, None], order="C")
        squares += np.square(offsets, out=offsets).sum(axis=1)
    return mean, np.sqrt(squares / n)


def rough_moments(values: Floats) -> tuple[Floats, Floats]:
    """From at most 50,000 evenly spaced rows: good for choosing digits and scales."""
    if not len(values):
        return np.zeros(values.shape[1]), np.ones(values.shape[1])
    return column_moments(values[:: len(values) // 50_000 + 1])


@dataclass(frozen=True, eq=False)
class Scaling:
    shift: Floats
    spread: Floats

    @classmethod
    def none(cls, d: int) -> "Scaling":
        return cls(np.zeros(d), np.ones(d))

    @classmethod
    def standardizing(cls, values: Floats) -> "Scaling":
        mean, deviation = column_moments(values)
        return cls(mean, np.where(deviation > 0, deviation, 1.0))

    def apply(self, values: Floats) -> Floats:
        scaled = values - self.shift
        scaled /= self.spread
        return scaled

    def undo(self, scaled: Floats) -> Floats:
        return scaled * self.spread + self.shift


def dwarfing(deviations: Floats) -> tuple[int, int] | None:
    """The widest and the narrowest column that varies, if the one dwarfs the other."""
    narrowest = int(np.where(deviations > 0, deviations, np.inf).argmin())
    widest = int(deviations.argmax())
    return (widest, narrowest) if deviations[widest] > DWARFS * deviations[narrowest] else None
