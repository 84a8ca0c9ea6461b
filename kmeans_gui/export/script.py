"""A short Python script that gets the result on screen again."""

import pprint
from itertools import count
from pathlib import Path

from kmeans_gui.arrays import blocks
from kmeans_gui.engine.step import Centroids
from kmeans_gui.export.results import CsvStyle, check_target, write_csv
from kmeans_gui.files import replacing
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.settings import Run

_SCRIPT = '''"""Clusters the points as kmeans-gui did. Clusters count from 1, as in its window."""

from pathlib import Path

import numpy as np

from kmeans_gui import KMeans{more_names}

points = Path(__file__).with_name({points!r})
X = np.loadtxt(points, delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")
{scaling}start = {start}

model = KMeans({options})
step = list(model.steps(X))[{position}]
print("cost", step.cost)
print("sizes", np.bincount(step.labels, minlength=len(step.centroids)).tolist())
print("centroids", {centroids}.tolist())
clusters = step.labels + 1
'''


def _as_code(stars: Centroids) -> str:
    parts = (stars.centroids, *(stars.components[:3] if stars.components else ()))
    centroids, *components = (pprint.pformat(part.tolist(), compact=True) for part in parts)
    arrays = ",\n".join(f"np.array({part})" for part in components)
    return (
        f"Centroids(np.array({centroids}), components=GaussianComponents({arrays}))"
        if components
        else centroids
    )


def write_script(frame: Frame, path: Path) -> None:
    """The clustered rows go beside it, in a file that is not there yet."""
    check_target(frame, path)
    names = (f"{path.stem}-points{f'-{copy}' * (copy > 1)}.csv" for copy in count(1))
    points = next(beside for beside in map(path.with_name, names) if not beside.exists())
    entries, prepared, stop = (
        frame.entries[: frame.position + 1],
        frame.prepared,
        frame.settings.run.stop,
    )
    first = max((i for i, entry in enumerate(entries) if entry.opens_run), default=1)
    run = frame.settings.run
    method = f", method={run.method_name!r}" * (run.method_name != Run.method_name)
    method += f", stiffness={run.stiffness}" * frame.method.has_stiffness
    shift, spread = (
        pprint.pformat(part.tolist(), compact=True)
        for part in (prepared.scaling.shift, prepared.scaling.spread)
    )
    script = _SCRIPT.format(
        points=points.name,
        more_names=", GaussianComponents, Centroids" * (frame.step.stars.components is not None),
        scaling=f"mean = {shift}\nspread = {spread}\nX = (X - mean) / spread\n"
        * prepared.standardized,
        start=_as_code(entries[first].step.stars)
        if frame.method.iterative
        else '"random"  # a hierarchy uses none',
        options=f"{frame.k}, init=start, max_iter={stop.max_iter}, tol={stop.tol}{method}",
        position=-1 if frame.step.ending else frame.position - first + 1,
        centroids="(step.centroids * spread + mean)" if prepared.standardized else "step.centroids",
    )
    with replacing(path) as scratch:
        scratch.write_text(script, encoding="utf-8")
        values = prepared.dataset.values
        rows = (values[block].tolist() for block in blocks(*values.shape))
        write_csv(points, prepared.dataset.columns, rows, CsvStyle())
