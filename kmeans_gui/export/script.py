"""A short Python script that gets the result on screen again."""

import pprint
from pathlib import Path

from kmeans_gui.arrays import Floats, blocks
from kmeans_gui.export.csv_file import CsvStyle, write_csv
from kmeans_gui.export.results import check_target
from kmeans_gui.files import replacing, unused
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.settings import Run

_SCRIPT = '''"""Clusters the points as kmeans-gui did. Clusters count from 1, as in its window."""

from pathlib import Path

import numpy as np

from kmeans_gui import KMeans

points = Path(__file__).with_name({points!r})
X = np.loadtxt(points, delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")
{scaling}{start}

model = KMeans({options})
step = list(model.steps(X))[{position}]
print("cost", step.cost)
print("sizes", np.bincount(step.labels + 1, minlength=step.k + 1)[1:].tolist())
print("centroids", {centroids}.tolist())
clusters = step.labels + 1
'''


def _code(array: Floats) -> str:
    return pprint.pformat(array.tolist(), compact=True)


def write_script(frame: Frame, path: Path) -> list[Path]:
    """The clustered rows go beside it, in a file that is not there yet."""
    check_target(frame, path)
    points = unused(path.with_name(f"{path.stem}-points.csv"))
    entries, prepared = frame.entries[: frame.position + 1], frame.prepared
    first = max((i for i, entry in enumerate(entries) if entry.opens_run), default=1)
    run, start = frame.settings.run, entries[min(first, frame.position)].step
    scaling = f"mean = {_code(prepared.scaling.shift)}\nspread = {_code(prepared.scaling.spread)}\n"
    options: dict[str, object] = (
        {"method": repr(run.method_name)} if run.method_name != Run.method_name else {}
    )
    arrays = {
        "init": start.centroids,
        "weights_init": start.weights,
        "covariances_init": start.covariances,
    }
    given = {
        name: array for name, array in arrays.items() if array is not None and run.method.has_start
    }
    options |= {name: name for name in given} | run.values
    options |= vars(run.stop) if given else {"random_state": run.start_seed}
    script = _SCRIPT.format(
        points=points.name,
        scaling=f"{scaling}X = (X - mean) / spread\n" * prepared.standardized,
        start="".join(f"{name} = {_code(array)}\n" for name, array in given.items()),
        options=", ".join((str(frame.k), *(f"{name}={value}" for name, value in options.items()))),
        position=-1 if frame.step.ending else frame.position - first + 1,
        centroids="(step.centroids * spread + mean)" if prepared.standardized else "step.centroids",
    )
    with replacing(path) as scratch:
        scratch.write_text(script, encoding="utf-8")
        values = prepared.dataset.values
        rows = (values[block].tolist() for block in blocks(*values.shape))
        write_csv(points, prepared.dataset.columns, rows, CsvStyle())
    return [points]
