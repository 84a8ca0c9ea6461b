"""Spectral clustering: k-means, in a space where points that are linked lie together."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import RandomState

from kmeans_gui import progress
from kmeans_gui.arrays import Floats, Ints
from kmeans_gui.engine import neighbors
from kmeans_gui.engine.initializers import INITIALIZERS
from kmeans_gui.engine.method import Method, Parameter, Words
from kmeans_gui.engine.methods import register
from kmeans_gui.engine.methods.kmeans import KMeansMethod
from kmeans_gui.engine.points import Points
from kmeans_gui.engine.step import Step, Story
from kmeans_gui.i18n import tr, tr_noop, trn

_STARTS, _MOST_SHOWN, _MOST_DENSE = 5, 8, 250


def embedding(graph: Any, pieces: Ints, count: int) -> Floats:
    """N x count: the smoothest eigenvectors of the graph's normalized Laplacian."""
    from scipy.sparse import diags_array, eye_array
    from scipy.sparse.linalg import LinearOperator, eigsh, splu

    n, roots = len(pieces), np.sqrt(np.maximum(graph.sum(axis=1), 1e-9))
    # Each piece has an eigenvalue of 0. These are known, and a solver could miss one of them.
    largest = (-np.bincount(pieces)).argsort(kind="stable")[:count]
    known = (pieces[:, None] == largest) * roots[:, None]
    known /= np.linalg.norm(known, axis=0)
    if (wanted := count - len(largest)) == 0:
        return np.asarray(known / roots[:, None])
    progress.report(tr("Finding eigenvectors"))
    laplacian = eye_array(n) - diags_array(1 / roots) @ graph @ diags_array(1 / roots)
    if n <= max(_MOST_DENSE, 3 * count):
        found = np.linalg.eigh(laplacian.toarray() + 3 * known @ known.T)[1][:, :wanted]
    else:
        shifted = (laplacian + 1e-7 * eye_array(n)).tocsc()
        options = {"SymmetricMode": True}
        solve = splu(shifted, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options=options).solve

        def inverse(vector: Floats) -> Floats:
            progress.report(tr("Finding eigenvectors"))
            solved = solve(vector - known @ (vector @ known))
            return np.asarray(solved - known @ (solved @ known))

        operator, start = LinearOperator((n, n), inverse, dtype=float), RandomState(0).rand(n)
        found = eigsh(operator, wanted, v0=start, tol=1e-9)[1][:, ::-1]
    found = found * np.sign(found[np.abs(found).argmax(axis=0), np.arange(wanted)])
    return np.asarray(np.hstack((known, found)) / roots[:, None])


@register
class Spectral(Method):
    def steps(self, k: int, seed: int) -> Iterator[Step]:
        graph, links = self._graph()
        pieces = neighbors.pieces(self.points.n, *links.T)
        vectors = embedding(graph, pieces, min(max(k, 3), self.points.n))
        kmeans, random = KMeansMethod(Points(vectors[:, :k])), RandomState(seed)
        starts = (
            INITIALIZERS["k-means++"].centroids(kmeans.points, k, random) for _ in range(_STARTS)
        )
        start = min(starts, key=lambda each: float(f"{kmeans.last(each).cost:.9g}"))
        run = list(kmeans.steps_from(start))

        text = trn(
            "Each point is linked to its nearest neighbors. The graph is in {n} piece.",
            "Each point is linked to its nearest neighbors. The graph is in {n} pieces.",
            pieces.max() + 1,
        )
        yield self.step_of(None, 1, Story(tr("The neighbor graph"), text, links=links))
        flat, turn = _flattened(vectors, k)
        tell = partial(Story, links=links, embedding=flat)
        text = tr("The points move to the graph's smoothest eigenvectors, which keep links short.")
        text += (" " + tr("For K = 2, only left and right count.")) * (k == 2)
        yield self.step_of(None, 2, tell(tr("A new space"), text, 1))
        for step in run if len(run) <= _MOST_SHOWN else [*run[: _MOST_SHOWN - 1], run[-1]]:
            assert step.assignment is not None
            labels, updating = step.assignment.labels(), step.phase == "update"
            title = tr("K-means there · Update") if updating else tr("K-means there · Assign")
            text = kmeans.words.updated if updating else kmeans.words.assigned
            stars = step.centroids @ turn[:k]
            yield self.step_of(labels, 3, tell(title, text, 2, embedded_centroids=stars))
        text = tr("The points go back to their places, and keep their colors.")
        story = Story(trn("{n} cluster", "{n} clusters", k), text, 3)
        yield self.step_of(labels, 4, story, last=True)

    def _graph(self) -> tuple[Any, Ints]:
        """A link that both ends want counts twice as much as one that only one does."""
        from scipy.sparse import coo_array

        n, rows = self.points.n, self.points.scaled
        count = self.values["neighbors"] or max(round(1.75 * np.log(n)), 2)
        found = np.vstack(
            [part for *_, part in neighbors.nearest(neighbors.tree_of(rows), rows, count)]
        )
        links = np.column_stack((np.arange(n).repeat(found.shape[1]), found.ravel()))
        links = links[links[:, 0] != links[:, 1]]
        graph = coo_array((np.full(len(links), 0.5), tuple(links.T)), (n, n)).tocsr()
        return graph + graph.T, links

    @classmethod
    def check(cls, n: int, d: int, k: int) -> None:
        # The graph's factors fill up fast as its dimension grows.
        cls.check_points(n, 50_000 if d <= 2 else 5_000)

    name, rank = "spectral", 21
    parameters = (
        Parameter(
            "neighbors",
            tr_noop("Neighbors"),
            tr_noop("Each point is linked to so many, itself included. Empty is 1.75 ln N."),
            default=None,
            low=2,
            high=100,
            whole=True,
        ),
    )
    words = Words(
        title=tr_noop("Spectral"),
        about=tr_noop("Runs k-means where linked points lie together"),
        pseudocode=tr_noop(
            "link each point to its neighbors\n"
            "move the points to K eigenvectors\n"
            "run k-means there\n"
            "move the points back"
        ),
    )


def _flattened(vectors: Floats, k: int) -> tuple[Floats, Floats]:
    """For the plot: the two directions that k-means sees most of, and the matrix for them."""
    centered, seen = vectors - vectors.mean(axis=0), min(max(k, 2), vectors.shape[1])
    turn = np.zeros((vectors.shape[1], 2))
    directions = np.linalg.svd(centered[:, :seen], full_matrices=False)[2][: 1 + (k > 2)].T
    signs = np.sign(directions[np.abs(directions).argmax(axis=0), np.arange(directions.shape[1])])
    turn[:seen, : directions.shape[1]] = directions * signs
    turn[-1, 1] += k < 3 <= len(turn)
    return vectors @ turn, turn
