"""How well clusters agree with known groups."""

import numpy as np

from kmeans_gui.arrays import Ints, Labels


def crosstab(groups: Ints, labels: Labels, k: int) -> Ints:
    """Groups x clusters, counting points. A group of -1 is unknown and left out.

    Noise, if there is any, is one more column.
    """
    rows, width = int(groups.max()) + 2, k + bool(labels.min() < 0)
    columns = labels if width == k else labels % width
    return np.bincount((groups + 1) * width + columns, minlength=rows * width).reshape(rows, -1)[1:]


def adjusted_rand(table: Ints) -> float:
    """1 when clusters and groups are the same, about 0 when they agree only by chance."""

    def pairs(counts: Ints) -> int:
        return int((counts * (counts - 1) // 2).sum())

    both, in_groups, in_clusters = pairs(table), pairs(table.sum(1)), pairs(table.sum(0))
    if both == in_groups == in_clusters:
        return 1.0
    by_chance = in_groups * in_clusters / pairs(np.asarray(table.sum()))
    return (both - by_chance) / ((in_groups + in_clusters) / 2 - by_chance)
