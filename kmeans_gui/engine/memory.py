"""Keeps a run's memory from growing as N x iterations."""

from collections import deque
from collections.abc import Callable

from kmeans_gui.arrays import Labels, frozen
from kmeans_gui.engine.step import Stars


class LabelMemory:
    """The labels of the last few assigns. Older ones are worked out again from their stars."""

    def __init__(self, recompute: Callable[[Stars], Labels]) -> None:
        self._recompute = recompute
        self._recent: deque[tuple[Stars, Labels]] = deque(maxlen=3)

    def keep(self, stars: Stars, labels: Labels | None) -> None:
        if labels is not None:
            self._recent.append((stars, frozen(labels)))

    def labels(self, stars: Stars) -> Labels:
        for known, labels in tuple(self._recent):
            if known is stars:
                return labels
        labels = self._recompute(stars)
        self.keep(stars, labels)
        return labels
