"""How much nearer each point is to its own cluster than to the next."""

from collections.abc import Sequence

import numpy as np

from kmeans_gui import progress
from kmeans_gui.arrays import Floats, Labels, blocks
from kmeans_gui.engine.distances import WIDE, squared_distances
from kmeans_gui.engine.metrics import EUCLIDEAN, Metric
from kmeans_gui.i18n import tr


def silhouettes(
    rows: Floats, labelings: Sequence[Labels], metric: Metric = EUCLIDEAN
) -> list[Floats | None]:
    """Each point's value under each labeling, from one pass over the distances in blocks.

    A point alone in its cluster has 0. With one cluster, or one for each point, it is undefined.
    """
    n = len(rows)
    members = [np.unique(labels)[:, None] == labels for labels in labelings]
    stacked = np.vstack(members).astype(np.float64).T
    totals = np.empty((n, stacked.shape[1]))  # distances from each point to each whole cluster
    straight, d = metric is EUCLIDEAN, rows.shape[1]
    rows = rows - rows.mean(axis=0) if straight and d >= WIDE else np.asfortranarray(rows)
    for block in blocks(n, n // 4 + 1 if straight and d >= WIDE else n * min(d, 2)):
        progress.report(tr("Silhouettes"), block.start / n)
        some = rows[block]
        totals[block] = (
            np.sqrt(_squared(rows, some)) if straight else metric.distances(rows, some)
        ) @ stacked
    parts = np.split(totals, np.cumsum([len(member) for member in members])[:-1], axis=1)
    return [_values(part, member) for part, member in zip(parts, members, strict=True)]


def _squared(rows: Floats, some: Floats) -> Floats:
    if rows.shape[1] < WIDE:
        return squared_distances(rows, some)
    # The expanded form is far faster on wide rows. It blurs only short distances: redo those.
    sizes = np.vecdot(some, some)[:, None] + np.vecdot(rows, rows)
    squared: Floats = sizes - 2 * (some @ rows.T)
    first, second = np.nonzero(squared < 1e-5 * sizes)
    for part in blocks(len(first), rows.shape[1]):
        offsets = some[first[part]] - rows[second[part]]
        squared[first[part], second[part]] = np.vecdot(offsets, offsets)
    return squared


def _values(totals: Floats, members: np.typing.NDArray[np.bool_]) -> Floats | None:
    if not 1 < len(members) < len(totals):
        return None
    sizes, own = members.sum(axis=1), members.T
    company = sizes[own.argmax(axis=1)] - 1
    within = totals[own] / np.maximum(company, 1)
    beyond = np.where(own, np.inf, totals / sizes).min(axis=1)
    larger = np.maximum(within, beyond)
    return np.asarray((company > 0) * (beyond - within) / np.where(larger > 0, larger, 1))
