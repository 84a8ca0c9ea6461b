"""Tibshirani's gap statistic: how much tighter the clusters are than those of uniform noise."""

from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from kmeans_gui import progress
from kmeans_gui.arrays import Floats
from kmeans_gui.engine.loop import IterativeMethod, Stop
from kmeans_gui.engine.method import Method
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.selection.sweep import sweep
from kmeans_gui.i18n import tr

_REFERENCES = 5
_ROUGHLY = Stop(max_iter=30, tol=1e-4)


class Gap(NamedTuple):
    values: Floats  # for K from 1
    error: float  # the standard error of each, pooled over K


def log_costs(costs: Floats) -> Floats:
    """A cost of zero counts as a tiny part of the first."""
    return np.log(np.maximum(costs, costs[..., :1] * 1e-12 + 1e-300))


def gap_statistic(method: Method, costs: Floats, random: RandomState) -> Gap:
    """`costs` are those of the method's points, for K from 1."""
    values = method.points.values
    box, turn, middle = _tighter_box(values)
    noise_costs = []
    for index in range(_REFERENCES):
        with progress.task(tr("Comparing with noise"), index / _REFERENCES):
            noise = random.uniform(box[0], box[1], (len(values), box.shape[1])) @ turn + middle
            on_noise = method.on(Points(noise))
            if isinstance(on_noise, IterativeMethod):
                on_noise.stop = _ROUGHLY
            solutions = sweep(on_noise, len(costs), random, thorough=False)
            noise_costs.append([solution.last.cost for solution in solutions])
    expected = log_costs(np.array(noise_costs, float))
    error = np.sqrt(expected.var(axis=0, ddof=1).mean() * (1 + 1 / _REFERENCES))
    return Gap(expected.mean(axis=0) - log_costs(costs), float(error))


def _tighter_box(values: Floats) -> tuple[Floats, Floats, Floats]:
    """Along the columns, unless one along the principal axes is clearly smaller."""
    middle = values.mean(axis=0)
    centered = values - middle
    turn = np.linalg.svd(centered, full_matrices=False)[2]
    turn *= np.sign(turn[np.arange(len(turn)), np.abs(turn).argmax(axis=1)])[:, None]
    plain, turned = (
        np.array([v.min(axis=0), v.max(axis=0)]) for v in (centered, centered @ turn.T)
    )
    floor = np.ptp(plain) * 1e-6 + 1e-300
    plain_side, turned_side = (
        np.log(np.ptp(box, axis=0) + floor).mean() for box in (plain, turned)
    )
    if len(turn) < values.shape[1] or turned_side < plain_side - 0.1:
        return turned, turn, middle
    return plain, np.eye(values.shape[1]), middle
