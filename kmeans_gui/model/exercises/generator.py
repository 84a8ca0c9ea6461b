"""Exercises that come out well, each from its own code.

A random one almost never has easy means throughout, so this climbs toward one: it tries a batch of
small changes at once, and keeps the one with the fewest faults.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import RandomState

from kmeans_gui import progress
from kmeans_gui.arrays import Floats, Ints
from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr
from kmeans_gui.limits import MAX_SEED, check_whole
from kmeans_gui.model.exercises.exercise import BY_HAND_METHODS, Exercise

MOST_POINTS, MOST_CLUSTERS, MOST_VARIANTS, MOST_NUMBER = 16, 4, 1_000, 99_999
_BATCH, _PATIENCE, _MOST_ROUNDS = 96, 12, 1_500
_CODE = re.compile(r"(\d{1,9})(?:S(\d{1,10}))?(?:N(\d\d?))?(?:K(\d))?(?:D(\d))?(M?)(X?)")


@dataclass(frozen=True)
class Variant:
    """Printed sheets name these by their code, so the same code must always give the same one."""

    number: int = 1
    seed: int = 0
    n: int = 8
    k: int = 2
    dimensions: int = 2
    method_name: str = "k-means"
    local_minimum: bool = False

    @property
    def code(self) -> str:
        """Its number, and whatever differs from the defaults."""
        names = {"S": "seed", "N": "n", "K": "k", "D": "dimensions"}
        given = {letter: getattr(self, name) for letter, name in names.items()}
        parts = (f"{a}{b}" for a, b in given.items() if b != getattr(Variant, names[a]))
        flags = "M" * (self.method_name == "k-medians") + "X" * self.local_minimum
        return f"{self.number}{''.join(parts)}{flags}"

    @classmethod
    def from_code(cls, code: str) -> "Variant":
        if not (match := _CODE.fullmatch("".join(code.upper().split()))):
            raise InputError(tr("“{code}” is no variant, such as 17 or 17S5K3.", code=code))
        *numbers, medians, local = match.groups()
        names = ("number", "seed", "n", "k", "dimensions")
        given = {name: int(text) for name, text in zip(names, numbers, strict=True) if text}
        return cls(**given, method_name=BY_HAND_METHODS[bool(medians)], local_minimum=bool(local))

    def check(self) -> None:
        check_whole(self.number, tr("The variant"), 1, MOST_NUMBER)
        check_whole(self.seed, tr("The seed"), 0, MAX_SEED)
        check_whole(self.dimensions, tr("The number of dimensions"), 1, 2)
        if self.k == 1:
            raise InputError(tr("With K = 1 no point can switch, so K must be at least 2."))
        check_whole(self.k, "K", 2, MOST_CLUSTERS)
        if self.n < (least := 2 * self.k + self.local_minimum):
            text = tr("K = {k} needs at least {least} points, so that there is room to switch.")
            raise InputError(text.format(k=self.k, least=least))
        check_whole(self.n, tr("The number of points"), 4, MOST_POINTS)

    def exercise(self) -> Exercise:
        self.check()
        random, n, k, d = RandomState([self.seed, self.number]), self.n, self.k, self.dimensions
        side, every = 10 if d == 2 else max(20, 2 * n), np.arange(_BATCH)
        best, least, waited = np.zeros((n, d), np.intp), 0, _PATIENCE
        for _ in range(_MOST_ROUNDS):
            tries = random.randint(side + 1, size=(_BATCH, n, d))
            if waited < _PATIENCE:
                elsewhere, tries = tries[:, 0], np.repeat(best[None], _BATCH, axis=0)
                tries[every[::3], random.randint(n, size=_BATCH)[::3]] = elsewhere[::3]
                for _ in range(2):
                    cells = every, random.randint(n, size=_BATCH), random.randint(d, size=_BATCH)
                    tries[cells] = (tries[cells] + random.randint(-2, 3, _BATCH)).clip(0, side)
            faults = self._faults(tries)
            waited = 0 if waited == _PATIENCE or faults.min() < least else waited + 1
            best, least = tries[faults.argmin()], faults.min()
            if least == 0:
                points = best.astype(float)
                better = points[-k:] if self.local_minimum else None
                in_order = points[np.lexsort(points.T[::-1])]
                return Exercise(in_order, points[:k], self.method_name, self.code, better)
        raise InputError(
            tr("No exercise of this kind comes out well. Try fewer points or clusters.")
        )

    def _faults(self, tries: Ints) -> Ints:
        """Each starts from its first K points, and a local minimum is beaten from its last K."""
        same = (tries[:, :, None] == tries[:, None]).all(axis=3).sum(axis=(1, 2)) - self.n
        points = tries.astype(float)
        labels, costs, awkward, hard = self._rehearse(points, points[:, : self.k])
        switches = (labels[1] != labels[0]).any(axis=1)
        ends = (labels[3] == labels[2]).all(axis=1)
        faults = 3 * (same + awkward + ~switches + ~ends) + hard
        if self.local_minimum:
            faults += 4 * (self._rehearse(points, points[:, -self.k :])[1] > 0.9 * costs)
        return np.asarray(faults)

    def _rehearse(self, points: Floats, centroids: Floats) -> tuple[list[Ints], Floats, Ints, Ints]:
        """Four iterations of a whole batch, only to judge it: the engine gives what is printed."""
        medians, history = self.method_name == "k-medians", []
        awkward, hard = np.zeros((2, len(points)), np.intp)  # ties and empty clusters; means
        parts = 2 if self.n <= 5 * self.k else 4  # means are halves, or in large clusters quarters
        for _ in range(4):
            offsets = np.abs(points[:, :, None] - centroids[:, None])
            costs = (offsets if medians else offsets * offsets).sum(axis=3)
            history.append(labels := costs.argmin(axis=2))
            members = (labels[:, None] == np.arange(self.k)[:, None])[..., None]
            sizes, lowest = members.sum(axis=2), costs.min(axis=2, keepdims=True)
            awkward += (costs < lowest + 1e-6).sum(axis=(1, 2)) - self.n + (sizes == 0).sum((1, 2))
            if medians:
                ranked = np.sort(np.where(members, points[:, None], 99), axis=2)
                middle = np.stack(((sizes - 1) // 2, sizes // 2), axis=2).clip(0)
                centroids = np.take_along_axis(ranked, middle, axis=2).sum(axis=2) / 2
            else:
                centroids = (members * points[:, None]).sum(axis=2) / sizes.clip(1)
            hard += (parts * centroids % 1 != 0).sum(axis=(1, 2))
        return history, lowest.sum(axis=(1, 2)).round(6), awkward, hard


def variants(first: Variant, count: int) -> Iterator[Exercise]:
    """No two are the same: a number that would repeat an exercise is left out."""
    check_whole(count, tr("The number of variants"), 1, MOST_VARIANTS)
    seen = set[bytes]()
    for number in range(first.number, first.number + 2 * count + 9):
        progress.report(tr("Making exercises"), len(seen) / count)
        made = replace(first, number=number).exercise()
        if (key := made.points.tobytes() + made.start.tobytes()) not in seen:
            seen.add(key)
            yield made
        if len(seen) == count:
            return
    raise InputError(tr("There are not so many different exercises of this kind."))
