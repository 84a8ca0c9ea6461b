"""The names that users give to clusters, and how they follow them into another run."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from kmeans_gui.arrays import Floats
from kmeans_gui.data.scaling import Scaling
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
    centroids: Floats,
    values: Floats,
    scaling: Scaling,
) -> list[ClusterName | None]:
    """Each cluster's name. `values` are in their own units, `centroids` in scaled ones."""
    by_color = {name.cluster: name for name in names}
    resolved = [by_color.get(color) for color in colors]
    formers = [(n, n.cluster) for n in reversed(names) if isinstance(n.cluster, FormerCluster)]
    if not (formers and len(centroids) and len(values)):
        return resolved
    sample = values[:: min(values.size // _SAMPLE_VALUES, len(values) // 500) + 1]
    labels = plain_nearest(scaling.apply(sample), centroids)
    sizes = np.bincount(labels, minlength=len(centroids))
    for name, former in formers:
        was = plain_nearest(sample / former.units, former.centroids / former.units) == former.index
        shared = np.bincount(labels[was], minlength=len(centroids))
        overlaps = shared / np.maximum(sizes + was.sum() - shared, 1)
        if overlaps[best := int(overlaps.argmax())] >= _LEAST_OVERLAP:
            resolved[best] = resolved[best] or name
    return resolved
