"""Keeps a run's memory from growing as N x iterations."""

from collections import deque
from collections.abc import Callable

import numpy as np

from kmeans_gui.arrays import Labels, Mask, frozen
from kmeans_gui.engine.points import labels_of
from kmeans_gui.engine.step import Centroids


class LabelMemory:
    """The labels of the last few assigns. Older ones are worked out again from their centroids."""

    def __init__(self, recompute: Callable[[Centroids], Labels]) -> None:
        self._recompute = recompute
        self._recent: deque[tuple[Centroids, Labels | Mask]] = deque(maxlen=3)

    def keep(self, stars: Centroids, labels: Labels | Mask) -> None:
        """Labels, or a K x N table of membership that is turned into them if they are asked for."""
        self._recent.append((stars, labels))

    def labels(self, stars: Centroids) -> Labels:
        kept = next((kept for known, kept in tuple(self._recent)[::-1] if known is stars), None)
        if kept is not None and kept.ndim == 1:
            return frozen(kept.view(np.uint8))
        labels = self._recompute(stars) if kept is None else labels_of(kept.view(np.bool_))
        self.keep(stars, labels)
        return frozen(labels)
