"""Seeded data with a known number of clusters, for judging the suggested K."""

import numpy as np


def spaced(random, k, d, gap):
    """Centers at least `gap` apart, in a box that is only just large enough."""
    centers, side = [], gap * k ** (1 / d) * 1.4
    while len(centers) < k:
        spot = random.uniform(0, side, d)
        side *= 1.002
        if all(np.linalg.norm(spot - other) >= gap for other in centers):
            centers.append(spot)
    return np.array(centers)


def blobs(random, centers, sizes=80, spreads=1.0):
    k, d = centers.shape
    each = zip(centers, np.broadcast_to(sizes, k), np.broadcast_to(spreads, k), strict=True)
    return np.vstack([random.normal(center, spread, (size, d)) for center, size, spread in each]), k


def nested(random):
    outer = spaced(random, random.randint(2, 4), 2, 40)
    inner = [center + spaced(random, random.randint(2, 4), 2, 5.5) for center in outer]
    return blobs(random, np.vstack(inner))


def unequal(random, **ranges):
    k = random.randint(2, 8)
    varied = {name: draw(k) for name, draw in ranges.items()}
    return blobs(random, spaced(random, k, 2, 7), **varied)


def shapeless(random, draw):
    d = random.choice([1, 2, 2, 2, 3, 8])
    return draw(size=(random.choice([100, 300, 1000, 5000]), d)) * random.uniform(1, 3, d), 1


LAYOUTS = {
    "apart": lambda r: blobs(r, spaced(r, r.randint(2, 10), 2, 6)),
    "touching": lambda r: blobs(r, spaced(r, r.randint(2, 10), 2, 3.6)),
    "nested": nested,
    "unequal sizes": lambda r: unequal(r, sizes=lambda k: r.randint(20, 300, k)),
    "unequal spreads": lambda r: unequal(r, spreads=lambda k: r.uniform(0.4, 1.8, k)),
    "3 to 20 columns": lambda r: blobs(r, spaced(r, r.randint(2, 10), r.randint(3, 21), 6)),
    "one column": lambda r: blobs(r, spaced(r, r.randint(2, 6), 1, 6)),
    "uniform noise": lambda r: shapeless(r, r.uniform),
    "one blob": lambda r: shapeless(r, r.normal),
}


def ordinary(seed):
    """Skewed sizes, heavy tails and outliers, with a K that is small and often wrong."""
    random = np.random.RandomState(seed)
    groups, d = random.randint(2, 9), random.choice([1, 2, 2, 2, 3, 5, 12])
    sizes = np.maximum(random.dirichlet([0.5] * groups) * random.choice([150, 1_000, 5_000]), 3)
    tails, reach = random.choice([2, 4, 100]), random.choice([4, 10, 40])
    parts = [
        random.standard_t(tails, (int(size), d)) * random.uniform(0.5, 2)
        + random.uniform(-reach, reach, d)
        for size in sizes
    ]
    outliers = random.uniform(-4 * reach, 4 * reach, (random.choice([0, 0, 3, 10]), d))
    return np.vstack((*parts, outliers)), random.randint(2, 9)
