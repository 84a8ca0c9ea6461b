"""Soft k-means: a centroid's share of a point falls with its squared distance."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from kmeans_gui.engine.empty import relocate_empty
from kmeans_gui.engine.hard_assignment import point_costs
from kmeans_gui.engine.loop import LoopWords, Stop
from kmeans_gui.engine.method import Parameter
from kmeans_gui.engine.methods import register
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.soft_assignment import Energy, Moments, SoftMethod
from kmeans_gui.engine.step import Centroids
from kmeans_gui.i18n import tr_noop


def _energy(reach: float, centroids: Centroids) -> Energy:
    """The assign: responsibilities go as exp(-beta * squared distance). `reach` is beta ** -0.5."""
    return Energy(
        reach,
        lambda offsets: np.einsum("kdn,kdn->kn", offsets, offsets),
        lambda moments, moved: moments.squares + np.vecdot(moved, moved - 2 * moments.means),
        reach**2,
    )


@register
class SoftKMeans(SoftMethod):
    def __init__(
        self, points: Points, values: Mapping[str, float] = {}, stop: Stop = Stop()
    ) -> None:
        super().__init__(points, values, stop)
        # The stiffness is relative to the data's variance, so that units do not matter.
        self._reach = (
            (points.mean_variance or 1) ** 0.5 / self.values["stiffness"] ** 0.5 / points.unit
        )
        self.energy = partial(_energy, self._reach)

    def update(self, centroids: Centroids, moments: Moments) -> Centroids:
        """Each centroid moves to the mean of all points, weighted by its responsibilities."""
        means = centroids.positions + moments.means * self._reach
        if moments.sizes.all():
            return Centroids(means)
        far = point_costs(self.points, self.metric, means, self.classify(centroids))
        return relocate_empty(self.points, centroids, means, moments.sizes, far)

    name, rank = "soft", 3
    chooses_k = ""  # the entropy alone lowers the free energy with each centroid
    parameters = (
        Parameter(
            "stiffness",
            tr_noop("Stiffness"),
            tr_noop("Low: every centroid shares every point. High: it becomes k-means"),
            default=4.0,
            low=1e-6,
            high=1e12,
            slider=(0.1, 1000),
        ),
    )
    words = LoopWords(
        title=tr_noop("Soft k-means"),
        about=tr_noop("Each point is shared between the centroids"),
        objective=tr_noop("Free energy"),
        the_objective=tr_noop("The free energy"),
        meaning=tr_noop("shared squared distances, less entropy"),
        pseudocode=tr_noop(
            "place K centroids\n"
            "repeat\n"
            "    share each point between the centroids\n"
            "    move each to its weighted mean\n"
            "until almost nothing changes"
        ),
        formulas=(
            (
                tr_noop("free energy"),
                r"\sum_{i=1}^N\;\sum_{k=1}^K\,r_{ik}"
                r"\left(\Vert x_i-\mu_k\Vert^2+\frac{1}{\beta}\ln r_{ik}\right)",
            ),
            (
                tr_noop("soft minimum, after an assign"),
                r"-\frac{1}{\beta}\sum_{i=1}^N\,\ln\sum_{k=1}^K\,e^{-\beta\Vert x_i-\mu_k\Vert^2}",
            ),
        ),
        step_button=tr_noop("Share points"),
        assigned=tr_noop("Each point was shared between the centroids, the nearest getting most."),
        reassigned=tr_noop("The shares were worked out again, and {switched} their main centroid."),
        updated=tr_noop("Each centroid moved to the mean of all points, weighted by its shares."),
        converged=tr_noop("The shares have all but stopped changing."),
    )
