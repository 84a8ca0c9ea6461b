"""DBSCAN: a cluster is all that can be reached through crowded places. The rest is noise."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from kmeans_gui.arrays import Floats, Ints, Mask
from kmeans_gui.engine import neighbors
from kmeans_gui.engine.method import Method, Parameter, Words
from kmeans_gui.engine.methods import register
from kmeans_gui.engine.step import NOISE, Radius, Step, Story
from kmeans_gui.i18n import tr, tr_noop, trn

_FENCE = 2.7  # interquartile ranges above the upper quartile of what the points need
_LINKED = 7  # so many nearest neighbors leave few pieces for the exact search to join
_MOST_WAVES, _MOST_SHOWN, _MOST_IN_WAVES = 12, 6, 20_000


@register
class Dbscan(Method):
    def steps(self, k: int, seed: int) -> Iterator[Step]:
        radius, core, labels = self._cluster()
        tell, shown = partial(Story, radius=radius), np.full(len(labels), NOISE)
        text = trn(
            "{n} point (ringed) has at least {least} points within {eps:.3g}, itself included.",
            "{n} points (ringed) have at least {least} points within {eps:.3g}, themselves "
            "included.",
            int(core.sum()),
            least=self.values["min_points"],
            eps=radius.value,
        )
        yield self.step_of(shown, 1, tell(tr("Core points"), text, ringed=np.flatnonzero(core)))
        for cluster in range(min(labels.max() + 1, _MOST_SHOWN)):
            waves = self._waves(np.flatnonzero(labels == cluster), core, radius.value)
            for number, wave in enumerate(waves):
                shown[wave] = cluster
                text = trn(
                    "It grew by {n} point (ringed). Only core points pass it on.",
                    "It grew by {n} points (ringed). Only core points pass it on.",
                    len(wave),
                )
                text = (
                    text if number else tr("It starts from a core point that has no cluster yet.")
                )
                title = tr("Cluster {number}", number=cluster + 1)
                yield self.step_of(
                    shown, cluster + 2, tell(title, text, 3 if number else 2, ringed=wave)
                )
        yield self._last(radius, labels)

    def solve(self, k: int, seed: int) -> Step:
        radius, _, labels = self._cluster()
        return self._last(radius, labels)

    def _last(self, radius: Radius, labels: Ints) -> Step:
        count, noise = int(labels.max()) + 1, int(np.count_nonzero(labels == NOISE))
        text = trn(
            "No core point is left over. {n} point is out of their reach, and is noise (gray).",
            "No core point is left over. {n} points are out of their reach, and are noise (gray).",
            noise,
        )
        text = text if noise else tr("Every point has been reached, so there is no noise.")
        text = (
            text if count else tr("No point is a core point, so all is noise. Try a larger radius.")
        )
        text += (" " + tr("A smaller radius may part the one cluster.")) * (count == 1)
        story = Story(trn("{n} cluster", "{n} clusters", count), text, 4, radius=radius)
        return self.step_of(labels, count + 1, story, last=True)

    def _cluster(self) -> tuple[Radius, Mask, Ints]:
        points, least = self.points, self.values["min_points"]
        rows, places, needed, lengths, near = points.memo("dbscan", self._neighborhoods, least)
        radius = self._radius(points.unscale(needed[places]))
        eps = radius.value * points.unit
        core, labels = needed <= eps, np.full(len(rows), NOISE)
        if core.any():
            first, second = np.nonzero((lengths <= eps) & core[:, None] & core[near])
            rough = neighbors.pieces(len(rows), first, near[first, second])[core]
            labels[core] = neighbors.joined(rows[core], rough, eps)
            # Clusters grow in the order of their first points, and a border point joins the first.
            in_order = labels[places]
            firsts = np.full(labels.max() + 2, points.n)
            np.minimum.at(firsts, in_order[core[places]], np.flatnonzero(core[places]))
            labels = np.where(core, firsts.argsort(kind="stable").argsort()[labels], points.n)
            grown, rest = labels.copy(), np.flatnonzero(~core)
            for block, distances, found in neighbors.nearest(self._tree(rows), rows[rest], least):
                labels[rest[block]] = grown[found].min(1, where=distances <= eps, initial=points.n)
            labels[labels == points.n] = NOISE
        return radius, core[places], labels[places]

    def _tree(self, rows: Floats) -> object:
        return self.points.memo("tree", lambda: neighbors.tree_of(rows))

    def _neighborhoods(self) -> tuple[Floats, Ints, Floats, Floats, Ints]:
        """For the distinct rows: the radius that makes each a core point, and its nearest few."""
        least, (rows, places) = self.values["min_points"], neighbors.distinct(self.points.scaled)
        counts, parts = np.bincount(places), []
        for _, distances, found in neighbors.nearest(self._tree(rows), rows, max(least, _LINKED)):
            needed = distances.min(1, where=counts[found].cumsum(1) >= least, initial=np.inf)
            parts.append((needed, distances[:, 1:_LINKED].copy(), found[:, 1:_LINKED].copy()))
        needed, lengths, near = map(np.concatenate, zip(*parts, strict=True))
        return rows, places, needed, lengths, near

    def _radius(self, needed: Floats) -> Radius:
        known = needed[np.isfinite(needed)]
        curve = np.quantile(known if len(known) else [0.0], np.linspace(0, 1, 201))
        suggested = curve[150] + _FENCE * (curve[150] - curve[50]) or curve[-1] or 1.0
        suggested = float(f"{suggested * 1.005:.3g}")  # a round number, never below a tie
        return Radius("eps", self.values["eps"] or suggested, suggested, needed, curve)

    def _waves(self, members: Ints, core: Mask, eps: float) -> list[Ints]:
        """Its first core point, and then what each round reaches. Many rounds go together."""
        rows, waves = self.points.scaled, [members[core[members]][:1]]
        rest = members[members != waves[0]]
        while len(rest) and self.points.n <= _MOST_IN_WAVES and len(waves) < 400:
            front = rows[waves[-1][core[waves[-1]]]]
            reached = neighbors.within(rows[rest], front, eps * self.points.unit)[0]
            waves, rest = [*waves, rest[reached]], np.delete(rest, reached)
        later = waves[1:] + [rest] * bool(len(rest))
        each = len(later) // _MOST_WAVES + 1
        return waves[:1] + [np.concatenate(later[i : i + each]) for i in range(0, len(later), each)]

    @classmethod
    def check(cls, n: int, d: int, k: int) -> None:
        # In many columns a tree must look at nearly every pair.
        cls.check_points(n, 2_000_000 if d <= 3 else 100_000 if d <= 8 else 10_000)

    name, rank, takes_k, overlays = "dbscan", 20, False, ("radius",)
    parameters = (
        Parameter(
            "eps",
            tr_noop("Radius"),
            tr_noop("How near a neighbor is (eps). Leave it empty to take the suggestion."),
            default=None,
            low=1e-300,
            high=1e150,
        ),
        Parameter(
            "min_points",
            tr_noop("Min. points"),
            tr_noop("A core point has so many within the radius, itself included"),
            default=5,
            low=1,
            high=200,
            whole=True,
        ),
    )
    words = Words(
        title=tr_noop("DBSCAN"),
        about=tr_noop("Grows clusters of any shape through crowded places, and leaves noise out"),
        pseudocode=tr_noop(
            "mark the crowded points as core\n"
            "while a core point has no cluster\n"
            "    start a cluster there\n"
            "    add all that its core points reach\n"
            "what is left is noise"
        ),
    )
