"""`kmeans-gui fit`."""

import json
from argparse import Namespace
from dataclasses import replace

from kmeans_gui.cli.inputs import settings_from
from kmeans_gui.cli.terminal import aligned, data_notes
from kmeans_gui.data.photo import Photo
from kmeans_gui.data.tables.report import count_lines
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.demo.find_best import best_start
from kmeans_gui.demo.intents import with_start
from kmeans_gui.demo.numbers import coordinate, count, number
from kmeans_gui.demo.outputs import write_image, write_labels
from kmeans_gui.demo.stage import Stage
from kmeans_gui.demo.timeline import END
from kmeans_gui.demo.why import agreement
from kmeans_gui.engine.scores import adjusted_rand
from kmeans_gui.limits import check_k


def fit(options: Namespace) -> str:
    settings, stage = settings_from(options), Stage()
    space = stage.space(settings)
    check_k(settings.run.last_k, space.n)
    if not options.init and settings.run.method.iterative:
        first = stage.timeline(replace(with_start(settings, "k-means++"), pinned=None))
        settings = replace(settings, run=best_start(first), pinned=None, names=())
    frame = stage.frame(settings, END)
    step = frame.step
    assert step.grouping is not None and step.cost is not None
    if options.labels:
        write = write_image if isinstance(settings.data.source, Photo) else write_labels
        write(frame, options.labels)
    source = settings.data.source
    centroids, sizes = frame.centroids, step.grouping.sizes()
    notes = data_notes(space, to_stderr=options.json)
    if options.json:
        return json.dumps(
            {
                "k": frame.k,
                "method": settings.run.method_name,
                "cost": step.cost,
                "iterations": step.iteration,
                "converged": step.ending == "converged",
                "centroids": centroids.tolist(),
                "sizes": sizes.tolist(),
                "columns": space.dataset.columns,
                "rows_used": space.n,
                "rows_skipped": space.dataset.skipped,
                "lines": count_lines(source.table, space.n)
                if isinstance(source, Tabular)
                else None,
                "adjusted_rand": None if frame.crosstab is None else adjusted_rand(frame.crosstab),
                "notes": notes,
            }
        )
    spreads = space.deviations * space.scaling.spread
    rows = [("cluster", "points", *space.dataset.columns)] + [
        (str(star + 1), f"{sizes[star]:,}", *map(coordinate, centroid, spreads))
        for star, centroid in enumerate(centroids)
    ]
    objective = frame.method.words.objective
    ending = "converged" if step.ending == "converged" else "stopped"
    steps = count(step.iteration, "iteration" if frame.method.iterative else "merge")
    summary = (
        f"K = {frame.k} on {count(space.n, 'point')}: {objective} {number(step.cost, 7)}, "
        f"{ending} after {steps}."
    )
    return "\n".join((summary, *filter(None, [agreement(frame)]), *notes, "", aligned(rows)))
