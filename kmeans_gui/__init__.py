"""See k-means work, one half-step at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kmeans_gui.engine.estimator import KMeans
from kmeans_gui.engine.step import Centroids, GaussianComponents, Step

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from kmeans_gui.ui.window import Window

__all__ = ["Centroids", "GaussianComponents", "KMeans", "Step", "show"]


def show(X: ArrayLike | None = None, k: int = 3, seed: int = 0, block: bool = False) -> Window:
    """Open the window on X (N x D), or on the default blobs. `seed` is the start's seed."""
    from kmeans_gui.model.settings import settings_for
    from kmeans_gui.ui.launch import open_window

    return open_window(settings_for(X, k, seed), block=block)
