"""`kmeans-gui fit`."""

import json
from argparse import Namespace
from dataclasses import replace

from kmeans_gui.cli.inputs import settings_from
from kmeans_gui.cli.terminal import aligned, data_notes
from kmeans_gui.data.photo import Photo
from kmeans_gui.data.tables.report import count_lines
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.engine.selection.scores import adjusted_rand
from kmeans_gui.export.results import write_image, write_labels
from kmeans_gui.limits import check_k
from kmeans_gui.model.explanations import agreement
from kmeans_gui.model.frame_builder import FrameBuilder
from kmeans_gui.model.intents import with_start
from kmeans_gui.model.numbers import coordinate, count, number
from kmeans_gui.model.studies.find_best import best_start
from kmeans_gui.model.timeline import END


def fit(options: Namespace) -> str:
    settings, builder = settings_from(options), FrameBuilder()
    prepared = builder.prepared(settings)
    check_k(settings.run.last_k, prepared.n)
    if not options.init and settings.run.method.iterative:
        first = builder.timeline(replace(with_start(settings, "k-means++"), pinned=None))
        settings = replace(settings, run=best_start(first), pinned=None, names=())
    frame = builder.frame(settings, END)
    step = frame.step
    assert step.assignment is not None and step.cost is not None
    if options.labels:
        write = write_image if isinstance(settings.data.source, Photo) else write_labels
        write(frame, options.labels)
    source = settings.data.source
    centroids, sizes = frame.centroids, step.assignment.sizes()
    notes = data_notes(prepared, to_stderr=options.json)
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
                "columns": prepared.dataset.columns,
                "rows_used": prepared.n,
                "rows_skipped": prepared.dataset.skipped,
                "lines": count_lines(source.table, prepared.n)
                if isinstance(source, Tabular)
                else None,
                "adjusted_rand": None if frame.crosstab is None else adjusted_rand(frame.crosstab),
                "notes": notes,
            }
        )
    spreads = prepared.deviations * prepared.scaling.spread
    rows = [("cluster", "points", *prepared.dataset.columns)] + [
        (str(cluster + 1), f"{sizes[cluster]:,}", *map(coordinate, centroid, spreads))
        for cluster, centroid in enumerate(centroids)
    ]
    objective = frame.method.words.objective
    ending = "converged" if step.ending == "converged" else "stopped"
    steps = count(step.iteration, "iteration" if frame.method.iterative else "merge")
    summary = (
        f"K = {frame.k} on {count(prepared.n, 'point')}: {objective} {number(step.cost, 7)}, "
        f"{ending} after {steps}."
    )
    return "\n".join((summary, *filter(None, [agreement(frame)]), *notes, "", aligned(rows)))
