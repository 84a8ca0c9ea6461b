"""K-medians: Manhattan distance, and the median of each column."""

import numpy as np

from kmeans_gui.arrays import Floats, Labels
from kmeans_gui.engine.hard_assignment import HardMethod, clusters
from kmeans_gui.engine.loop import LoopWords
from kmeans_gui.engine.methods import register
from kmeans_gui.engine.metrics import MANHATTAN
from kmeans_gui.i18n import tr_noop


@register
class KMedians(HardMethod):
    @staticmethod
    def assign(X: Floats, centroids: Floats) -> Labels:
        return np.asarray(MANHATTAN.distances(X, centroids).argmin(axis=0))

    @staticmethod
    def update(X: Floats, labels: Labels) -> Floats:
        return np.array([np.median(cluster.T.copy(), axis=1) for cluster in clusters(X, labels)])

    name, rank, metric = "k-medians", 1, MANHATTAN
    words = LoopWords(
        title=tr_noop("K-medians"),
        about=tr_noop("Manhattan distance and medians, which resist outliers"),
        objective=tr_noop("Manhattan cost"),
        the_objective=tr_noop("The Manhattan cost"),
        meaning=tr_noop("sum of distances along the axes"),
        pseudocode=tr_noop(
            "place K centroids\n"
            "repeat\n"
            "    assign by Manhattan distance\n"
            "    move each centroid to its points' median\n"
            "until no point switches"
        ),
        formulas=(
            (
                tr_noop("minimum, after an assign"),
                r"\sum_{i=1}^N\,\min_k\,\sum_{d=1}^D\,|x_{id}-\mu_{kd}|",
            ),
        ),
        assigned=tr_noop(
            "Each point took the color of its nearest centroid, by Manhattan distance."
        ),
        updated=tr_noop("Each centroid moved to the median of its points, column by column."),
    )
