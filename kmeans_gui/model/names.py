"""The names that users give to clusters, and how they follow them into another run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from kmeans_gui.arrays import Floats, Labels
from kmeans_gui.engine.distances import plain_nearest

_SAMPLE_VALUES = 20_000
_LEAST_OVERLAP = 2 / 3  # of the points in either cluster; over a half, so that one match is all


@dataclass(frozen=True, eq=False)
class FormerCluster:
    """The points that are nearest to one centroid of an earlier run."""

    centroids: Floats  # K x D, in the data's own units
    units: Floats  # D: what counted as a distance of 1 in each column
    index: int


@dataclass(frozen=True)
class ClusterName:
    text: str
    cluster: int | FormerCluster  # a color of the current run, or a cluster to look for
    identity: object = field(default_factory=object, compare=False, repr=False)


def resolve_names(
    names: Sequence[ClusterName],
    colors: Sequence[int],
    values: Floats,
    classify: Callable[[slice], Labels | None],
) -> list[ClusterName | None]:
    """Each cluster's name. `values` are in their own units, and `classify` labels some of them."""
    by_color = {name.cluster: name for name in names}
    resolved = [by_color.get(color) for color in colors]
    formers = [(n, n.cluster) for n in reversed(names) if isinstance(n.cluster, FormerCluster)]
    rows = slice(None, None, min(values.size // _SAMPLE_VALUES, len(values) // 500) + 1)
    if not (formers and colors and len(values)) or (labels := classify(rows)) is None:
        return resolved
    sample, clustered = values[rows], labels >= 0
    sizes = np.bincount(labels[clustered], minlength=len(colors))
    for name, former in formers:
        was = plain_nearest(sample / former.units, former.centroids / former.units) == former.index
        shared = np.bincount(labels[was & clustered], minlength=len(colors))
        overlaps = shared / np.maximum(sizes + was.sum() - shared, 1)
        if overlaps[best := int(overlaps.argmax())] >= _LEAST_OVERLAP:
            resolved[best] = resolved[best] or name
    return resolved
