"""Gaussian blobs, drawn in the order that scikit-learn's `make_blobs` draws them."""

import itertools
import math
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from kmeans_gui.arrays import Floats, Ints
from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr

MAX_BLOBS = 256
LARGEST_COORDINATE = 1e100


class Blob(NamedTuple):
    x: float
    y: float
    spread: float = 1.0
    share: int = 1  # of the points, relative to the other blobs
    z: float = 0.0


def random_blobs(count: int, random: RandomState, d: int = 2) -> tuple[Blob, ...]:
    centers = random.uniform(-10, 10, (count, d)).tolist()
    return tuple(Blob(x, y, z=sum(z, 0.0)) for x, y, *z in centers)


def split(n: int, shares: list[int]) -> Ints:
    """The group of each of `n` points. The first groups take the remainder."""
    sizes = np.array(shares) * n // sum(shares)
    sizes[: n - sizes.sum()] += 1
    return np.repeat(np.arange(len(shares)), sizes)


def draw_blobs(
    blobs: tuple[Blob, ...], n: int, random: RandomState, d: int = 2
) -> tuple[Floats, Ints]:
    groups = split(n, [blob.share for blob in blobs])
    values = random.standard_normal((n, d))
    edges = groups.searchsorted(np.arange(len(blobs) + 1))
    for blob, start, end in zip(blobs, edges, edges[1:], strict=False):
        values[start:end] *= blob.spread
        for axis, center in enumerate((blob.x, blob.y, blob.z)[:d]):
            values[start:end, axis] += center
    return values, groups


def check_blobs(blobs: tuple[Blob, ...]) -> None:
    if not 1 <= len(blobs) <= MAX_BLOBS:
        raise InputError(tr("There must be from 1 to {limit} blobs.", limit=MAX_BLOBS))
    for number, blob in enumerate(blobs, 1):
        if not all(abs(value) <= LARGEST_COORDINATE for value in blob):
            raise InputError(tr("Blob {number} needs finite numbers, up to 1e100.", number=number))
        if blob.spread < 0:
            raise InputError(tr("The spread of blob {number} cannot be negative.", number=number))
        if not 1 <= blob.share <= 1000:
            raise InputError(
                tr("The share of blob {number} must be from 1 to 1,000.", number=number)
            )


def another_blob(blobs: tuple[Blob, ...]) -> Blob:
    """A blob in the free spot nearest to the middle of the others."""
    x, y = (sum(blob[axis] for blob in blobs) / len(blobs) for axis in (0, 1))
    offsets = itertools.product(range(-60, 61, 5), repeat=2)
    spots = [(5.0 * round(x / 5) + dx, 5.0 * round(y / 5) + dy) for dx, dy in offsets]
    spots.sort(key=lambda spot: math.dist(spot, (x, y)))
    free = (spot for spot in spots if all(math.dist(spot, blob[:2]) > 4 for blob in blobs))
    return Blob(x=(spot := next(free, spots[0]))[0], y=spot[1])
