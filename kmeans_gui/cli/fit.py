"""`kmeans-gui fit`."""

import json
from argparse import Namespace
from pathlib import Path

import numpy as np

from kmeans_gui.cli.options import settings_from
from kmeans_gui.cli.terminal import aligned
from kmeans_gui.demo.numbers import coordinate, count, number
from kmeans_gui.demo.stage import Stage
from kmeans_gui.engine.estimator import KMeans
from kmeans_gui.errors import InputError


def fit(options: Namespace) -> str:
    settings = settings_from(options)
    space, run = Stage().space(settings.data), settings.run
    init = options.init or "k-means++"
    model = KMeans(run.k, init, random_state=run.start_seed, refine=not options.init)
    model.fit(space.values)
    centroids = space.scaling.undo(model.cluster_centers_)
    sizes = np.bincount(model.labels_, minlength=run.k)
    if options.labels:
        header = ",".join((*space.dataset.columns, "cluster"))
        table = np.column_stack((space.dataset.values, model.labels_ + 1))
        try:
            np.savetxt(Path(options.labels), table, "%.17g", ",", header=header, comments="")
        except OSError as error:
            raise InputError(f"Cannot write {options.labels}: {error.strerror}.") from None
    if options.json:
        return json.dumps(
            {
                "k": run.k,
                "cost": model.inertia_,
                "iterations": model.n_iter_,
                "converged": model.converged_,
                "centroids": centroids.tolist(),
                "sizes": sizes.tolist(),
                "columns": space.dataset.columns,
                "rows_used": space.n,
                "rows_skipped": 0,
            }
        )
    spreads = space.deviations * space.scaling.spread
    rows = [("cluster", "points", *space.dataset.columns)] + [
        (str(star + 1), f"{sizes[star]:,}", *map(coordinate, centroid, spreads))
        for star, centroid in enumerate(centroids)
    ]
    ending = "converged" if model.converged_ else "stopped"
    return (
        f"K = {run.k} on {count(space.n, 'point')}: cost {number(model.inertia_, 7)}, "
        f"{ending} after {count(model.n_iter_, 'iteration')}.\n\n{aligned(rows)}"
    )
