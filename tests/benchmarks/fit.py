from statistics import geometric_mean

import numpy as np
from sklearn import cluster
from sklearn.datasets import load_digits, make_blobs

from kmeans_gui import KMeans
from tests.benchmarks.timing import (
    at_least,
    compared,
    header,
    judged,
    line,
    side_by_side,
)

CASES = [(k, spread) for k in (3, 6, 64) for spread in (0.3, 2.5)]


def ratio(n, d, k, spread):
    X = make_blobs(n, d, centers=k, cluster_std=spread * d / 2, random_state=7)[0]
    return ratio_on(X, k)


def wide_blobs():
    return make_blobs(20_000, 784, centers=10, cluster_std=40, random_state=7)[0]


def ratio_on(X, k):
    n = len(X)
    start = X[np.random.RandomState(7).choice(n, k, replace=False)]
    ours = KMeans(k, init=start, max_iter=100)
    peer = cluster.KMeans(k, init=start, n_init=1, max_iter=100, tol=0, algorithm="lloyd")
    times = side_by_side(lambda: ours.fit(X), lambda: peer.fit(X), 0.3, 1 if n > 10**5 else 3)
    return times[1] / times[0]


def table(title, sizes):
    header("N x D", *(f"K={k} {'apart' if spread < 1 else 'overlap'}" for k, spread in CASES))
    ratios = []
    for n, d in sizes:
        ratios += [ratio(n, d, k, spread) for k, spread in CASES]
        line(f"{n:,} x {d}", *(f"{value:.1f}x" for value in ratios[-len(CASES) :]))
    print()
    header(title, "Ratio", "Target")
    judged(f"{title}, geometric mean", geometric_mean(ratios), at_least(2))
    judged(f"{title}, lowest", min(ratios), at_least(1))
    print()


def run():
    table("2 columns", [(n, 2) for n in (300, 1_300, 5_000, 17_000, 70_000, 260_000, 1_000_000)])
    table("3 to 64 columns", [(n, d) for d in (3, 16, 64) for n in (3_000, 100_000)])
    header("K=10", "Ratio", "Target")
    for name, X in (("The 1,797 digits", load_digits().data), ("20,000 x 784", wide_blobs())):
        judged(name, ratio_on(X, 10), at_least(1))
    print()
    header("k-means++ at 1M points", "Ours", "Peer", "Ratio", "Target")
    X = make_blobs(1_000_000, centers=8, random_state=7)[0]
    for k in (8, 64):
        times = side_by_side(
            lambda k=k: next(KMeans(k, random_state=0).steps(X)),
            lambda k=k: cluster.kmeans_plusplus(X, k, random_state=0),
        )
        compared(f"K={k}", *times, 2)
