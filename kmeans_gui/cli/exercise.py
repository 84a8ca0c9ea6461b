"""`kmeans-gui exercise`."""

import json
from argparse import Namespace

from kmeans_gui.cli.terminal import progress_line
from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr
from kmeans_gui.model.exercises.exercise import Exercise
from kmeans_gui.model.exercises.generator import Variant, variants


@progress_line()
def exercise(options: Namespace) -> str:
    wanted = ((options.output, ".pdf"), (options.solutions, ".pdf"), (options.key, ".csv"))
    paths = [path for path, _ in wanted if path]
    for path, suffix in wanted:
        if path and path.suffix.lower() != suffix:
            raise InputError(tr("{name} must end in {suffix}.", name=path, suffix=suffix))
    if len({str(path.resolve()).casefold() for path in paths}) < len(paths):
        raise InputError(tr("The solutions need a file of their own."))
    kind = options.n, options.k, options.dimensions, options.method, options.local_minimum
    made = list(variants(Variant(1, options.seed, *kind), options.variants))
    if paths:
        from kmeans_gui.export.sheets import write_key, write_sheets
        from kmeans_gui.ui.launch import application

        for path, solved in ((options.output, False), (options.solutions, True)):
            if path:
                application(needs_display=False)
                write_sheets(made, path, options.paper, solved=solved)
        if options.key:
            write_key(made, options.key)
    if options.json:
        return json.dumps({"variants": list(map(_record, made))})
    return "\n".join([tr("Saved {name}.", name=path) for path in paths] or map(_text, made))


def _text(made: Exercise) -> str:
    # In plain characters, which every console has.
    return "\n  ".join((made.title, *made.statement)).replace("\u00a0", " ").replace("★ ", "c")


def _record(made: Exercise) -> dict[str, object]:
    steps = [
        {
            "phase": step.phase,
            "labels": None if step.labels is None else step.labels.tolist(),
            "centroids": step.centroids.tolist(),
            "cost": None if step.cost is None else round(step.cost, 9),
        }
        for step in made.steps
    ]
    points, start = made.points.tolist(), made.start.tolist()
    return {"variant": made.code, "points": points, "start": start, "steps": steps}
