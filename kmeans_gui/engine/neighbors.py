"""Nearest neighbors and connected pieces, in memory that does not grow with the radius."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_gui import progress
from kmeans_gui.arrays import Floats, Ints, blocks
from kmeans_gui.i18n import tr

_FEW_PIECES = 4


def tree_of(rows: Floats) -> Any:
    from scipy.spatial import KDTree

    return KDTree(rows, leafsize=24, balanced_tree=False)


def distinct(rows: Floats) -> tuple[Floats, Ints]:
    """The distinct rows, and each row's place among them. Piles of equal points slow a tree."""
    order = np.lexsort(rows.T)
    ranked, places = rows.take(order, axis=0), np.empty(len(rows), np.intp)
    first = np.concatenate(([True], (ranked[1:] != ranked[:-1]).any(axis=1)))
    places[order] = first.cumsum() - 1
    return ranked[first], places


def nearest(tree: Any, rows: Floats, count: int) -> Iterator[tuple[slice, Floats, Ints]]:
    """In blocks: the distances to each row's nearest points in the tree, and which they are."""
    for block in blocks(len(rows), max(count // 4, 1)):
        progress.report(tr("Finding neighbors"), block.start / len(rows))
        wanted = range(1, min(count, tree.n) + 1)
        distances, found = tree.query(rows[block], wanted, workers=_workers(len(rows)))
        yield block, distances, found


def nearest_one(known: Floats, rows: Floats) -> Ints:
    """For each row, the nearest of the known points."""
    kept, places = distinct(known)
    originals = np.empty(len(kept), np.intp)
    originals[places] = np.arange(len(known))
    return np.concatenate([originals[found[:, 0]] for *_, found in nearest(tree_of(kept), rows, 1)])


def within(rows: Floats, others: Floats, radius: float) -> tuple[Ints, Ints]:
    """The rows that have one of the others within the radius, and the nearest such."""
    bound = radius * (1 + 1e-9) + 1e-150  # the tree's own bound is strict
    query = tree_of(others).query
    distances, found = query(rows, distance_upper_bound=bound, workers=_workers(len(rows)))
    return (near := np.flatnonzero(distances <= radius)), found[near]


def _workers(n: int) -> int:
    return -1 if n > 5_000 else 1


def pieces(n: int, first: Ints, second: Ints) -> Ints:
    """Of a graph with these edges."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    graph = coo_array((np.ones(len(first), np.bool_), (first, second)), (n, n))
    return np.asarray(connected_components(graph, directed=False)[1], np.intp)


def joined(rows: Floats, labels: Ints, radius: float) -> Ints:
    """Pieces merged wherever two of their points are within the radius."""
    ranks = (-np.bincount(labels)).argsort(kind="stable").argsort()[labels]
    small, large = np.flatnonzero(ranks >= _FEW_PIECES), np.flatnonzero(ranks < _FEW_PIECES)
    # The many small pieces need only the few points of the large ones that are near them.
    if len(small):
        near = large[within(rows[large], rows[small], radius)[0]]
        ranks = _joined_among(rows, ranks, np.concatenate((small, near)), radius)
    return _joined_among(rows, ranks, large, radius)


def _joined_among(rows: Floats, labels: Ints, among: Ints, radius: float) -> Ints:
    """Any two pieces differ in some bit of their numbers, so a search for each bit finds all."""
    while True:
        progress.report(tr("Joining clusters"))
        numbers, edges = np.unique(labels[among], return_inverse=True)[1], []
        for bit in range(int(numbers.max()).bit_length()):
            fewer, more = sorted((among[numbers >> bit & 1 == side] for side in (0, 1)), key=len)
            near, found = within(rows[more], rows[fewer], radius)
            edges += [labels[np.array((more[near], fewer[found]))]] * bool(len(near))
        if not edges:
            return labels
        labels = pieces(int(labels.max()) + 1, *np.hstack(edges))[labels]
