"""`kmeans-gui fit`."""

import json
from argparse import Namespace

from kmeans_gui.cli.inputs import is_demo, settings_from
from kmeans_gui.cli.terminal import aligned, data_notes, progress_line
from kmeans_gui.data.photo import Photo
from kmeans_gui.data.tables.report import count_lines
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.engine.loop import beats
from kmeans_gui.engine.selection.scores import adjusted_rand
from kmeans_gui.export.results import write_image, write_labels
from kmeans_gui.i18n import separator, tr
from kmeans_gui.limits import check_k
from kmeans_gui.model.captions import caption
from kmeans_gui.model.explanations import agreement
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.frame_builder import FrameBuilder
from kmeans_gui.model.intents import with_names_carried
from kmeans_gui.model.numbers import number, points, whole
from kmeans_gui.model.settings import Settings
from kmeans_gui.model.studies.find_best import with_best_start
from kmeans_gui.model.tables import coordinates
from kmeans_gui.model.timeline import END


def _result(settings: Settings, builder: FrameBuilder, options: Namespace) -> Frame:
    """A demo's own run, with its numbers and names, stands unless a better one is found."""
    if options.init:
        return builder.frame(settings, END)
    own = builder.frame(settings, END) if is_demo(options) else None
    best = builder.frame(with_names_carried(settings, own, with_best_start(settings, builder)), END)
    return own if own and own.step.cost is not None and not beats(best.step, own.step) else best


@progress_line()
def fit(options: Namespace) -> str:
    settings, builder = settings_from(options), FrameBuilder()
    prepared, source, method = builder.prepared(settings), settings.data.source, settings.run.method
    check_k(settings.run.last_k if method.takes_k else 1, prepared.n)
    frame = _result(settings, builder, options)
    step, dataset = frame.step, prepared.dataset
    assert step.assignment is not None
    if options.labels:
        (write_image if isinstance(source, Photo) else write_labels)(frame, options.labels)
    sizes, notes = (
        step.assignment.sizes.tolist(),
        data_notes(prepared, options, to_stderr=options.json),
    )
    parameters = settings.run.values
    if step.story and (radius := step.story.radius):
        parameters[radius.parameter] = radius.value
    if options.json:
        return json.dumps(
            {
                "k": frame.k,
                "method": method.name,
                "parameters": parameters,
                "cost": step.cost,
                "iterations": step.iteration,
                "converged": step.ending == "converged",
                "centroids": frame.centroids.tolist(),
                "sizes": sizes,
                "noise": prepared.n - sum(sizes),
                "columns": dataset.columns,
                "rows_used": prepared.n,
                "rows_skipped": dataset.skipped,
                "lines": count_lines(source.table, prepared.n)
                if isinstance(source, Tabular)
                else None,
                "adjusted_rand": None if frame.crosstab is None else adjusted_rand(frame.crosstab),
                "notes": notes,
            }
        )
    places = coordinates(frame, range(prepared.d))
    rows = [(tr("cluster"), tr("points"), *dataset.columns)]
    rows += [(str(index + 1), whole(sizes[index]), *place) for index, place in enumerate(places)]
    if noise := prepared.n - sum(sizes):
        rows.append((tr("noise"), whole(noise), *[""] * (len(rows[0]) - 2)))
    given = (f"{name} = {number(value)}" for name, value in parameters.items() if value is not None)
    title = method.words.full_title if step.story else caption(frame).title
    summary = tr("K = {k} on {points}. {title}.", k=frame.k, points=points(prepared.n), title=title)
    figure = separator().join(given)
    if step.cost is not None:
        value = number(step.cost, 7)
        figure = tr("{objective}: {value}", objective=method.words.objective, value=value)
    return "\n".join(
        (
            f"{summary} {figure}".strip(),
            *filter(None, [agreement(frame)]),
            *notes,
            "",
            aligned(rows),
        )
    )
