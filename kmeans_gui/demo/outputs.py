"""What a user takes away: the labelled table, the centroids, a script, the K-color image."""

import csv
import pprint
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path

import numpy as np

from kmeans_gui import progress
from kmeans_gui.arrays import Labels
from kmeans_gui.data.dataset import Source
from kmeans_gui.data.photo import Photo, decode
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.data.tables.spelling import is_missing, is_number
from kmeans_gui.demo.frame import Frame
from kmeans_gui.demo.settings import Run
from kmeans_gui.engine.step import Stars
from kmeans_gui.errors import InputError
from kmeans_gui.files import replacing

_PIXELS_AT_ONCE = 1 << 19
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


def _as_text(cell: str) -> str:
    """Spreadsheets run a cell that starts with one of these, unless an apostrophe comes first."""
    plain = cell.strip()
    risky = plain.startswith(("=", "+", "-", "@")) and not (is_number(plain) or is_missing(plain))
    return f"'{cell}" if risky else cell


def _write_csv(
    path: Path,
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    n: int,
    delimiter: str = ",",
) -> None:
    with replacing(path) as scratch:
        with scratch.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, delimiter=delimiter, lineterminator="\n")
            writer.writerow(map(_as_text, header))
            for index, row in enumerate(rows):
                if index % 20_000 == 0:
                    progress.report(f"Writing {path.name}", index / n)
                writer.writerow(row)
        if not (data := scratch.read_bytes()).isascii():
            scratch.write_bytes(b"\xef\xbb\xbf" + data)  # without it, Excel garbles accents


def spare_source(source: Source, path: Path) -> None:
    origin = source.table.path if isinstance(source, Tabular) else getattr(source, "path", None)
    if origin and origin.exists() and path.exists() and path.samefile(origin):
        raise InputError(f"{path.name} is the file that the data came from. Choose another name.")


def check_target(frame: Frame, path: Path) -> Labels:
    spare_source(frame.settings.data.source, path)
    if frame.labels is None or (frame.step.iteration == 0 and frame.method.iterative):
        raise InputError("There are no clusters yet. Assign the points first.")
    return frame.labels


def _point_rows(frame: Frame) -> Iterator[list[float]]:
    values = frame.space.dataset.values
    for start in range(0, len(values), 10_000):
        yield from values[start : start + 10_000].tolist()


def write_labels(frame: Frame, path: Path) -> None:
    """Every row of the source in order, with its cluster, which is blank for a skipped row."""
    labels, dataset = check_target(frame, path), frame.space.dataset
    source, named = frame.settings.data.source, any(frame.names)
    endings = [(star + 1, _as_text(name))[: 1 + named] for star, name in enumerate(frame.names)]
    endings.append(("", "")[: 1 + named])
    rows: Iterable[Iterable[object]] = _point_rows(frame)
    header, clusters, delimiter = list(dataset.columns), labels.astype(np.intp), ","
    if isinstance(source, Tabular):
        table = source.table
        rows = (map(_as_text, row) for row in table.all_rows())
        header, delimiter = [column.name for column in table.columns], table.delimiter
        clusters = np.full(table.n_rows, -1)
        clusters[dataset.rows] = labels
    titles = (f"cluster_{copy}" if copy > 1 else "cluster" for copy in count(1))
    title = next(title for title in titles if title not in map(str.lower, header))
    labelled = ([*row, *endings[star]] for row, star in zip(rows, clusters.tolist(), strict=True))
    delimiter = "\t" if path.suffix.lower() == ".tsv" else "," if delimiter == "\t" else delimiter
    _write_csv(
        path,
        [*header, title, f"{title}_name"][: len(header) + 1 + named],
        labelled,
        len(clusters),
        delimiter,
    )


def write_centroids(frame: Frame, path: Path) -> None:
    sizes = np.bincount(check_target(frame, path), minlength=len(frame.names)).tolist()
    centroids = frame.centroids.tolist()
    rows = [
        (star + 1, _as_text(name), sizes[star], *centroids[star])
        for star, name in enumerate(frame.names)
    ]
    _write_csv(path, ("cluster", "name", "points", *frame.space.dataset.columns), rows, len(rows))


def _as_code(stars: Stars) -> str:
    parts = (stars.centroids, *(stars.bells[:3] if stars.bells else ()))
    centroids, *bells = (pprint.pformat(part.tolist(), compact=True) for part in parts)
    arrays = ",\n".join(f"np.array({part})" for part in bells)
    return f"Stars(np.array({centroids}), bells=Bells({arrays}))" if bells else centroids


def write_script(frame: Frame, path: Path) -> None:
    """The clustered rows go beside it, in a file that is not there yet."""
    check_target(frame, path)
    names = (f"{path.stem}-points{f'-{copy}' * (copy > 1)}.csv" for copy in count(1))
    points = next(beside for beside in map(path.with_name, names) if not beside.exists())
    moments, space, stop = frame.moments[: frame.position + 1], frame.space, frame.settings.run.stop
    first = max((i for i, moment in enumerate(moments) if moment.opens_run), default=1)
    run = frame.settings.run
    method = f", method={run.method_name!r}" * (run.method_name != Run.method_name)
    method += f", stiffness={run.stiffness}" * frame.method.has_stiffness
    shift, spread = (
        pprint.pformat(part.tolist(), compact=True)
        for part in (space.scaling.shift, space.scaling.spread)
    )
    script = _SCRIPT.format(
        points=points.name,
        more_names=", Bells, Stars" * (frame.step.stars.bells is not None),
        scaling=f"mean = {shift}\nspread = {spread}\nX = (X - mean) / spread\n"
        * space.standardized,
        start=_as_code(moments[first].step.stars)
        if frame.method.iterative
        else '"random"  # a hierarchy uses none',
        options=f"{frame.k}, init=start, max_iter={stop.max_iter}, tol={stop.tol}{method}",
        position=-1 if frame.step.ending else frame.position - first + 1,
        centroids="(step.centroids * spread + mean)" if space.standardized else "step.centroids",
    )
    with replacing(path) as scratch:
        scratch.write_text(script, encoding="utf-8")
        _write_csv(points, space.dataset.columns, _point_rows(frame), space.n)


def write_image(frame: Frame, path: Path) -> None:
    """At full size, each pixel in the color of its star."""
    from PIL import Image

    check_target(frame, path)
    source = frame.settings.data.source
    assert isinstance(source, Photo)
    if path.suffix.lower() != ".png":
        raise InputError("Save the image as .png: other formats would add colors of their own.")
    image = np.array(decode(source.raw))
    pixels, colors = image.reshape(-1, 4), (frame.pixel_colors + 0.5).astype(np.uint8)
    for start in range(0, len(pixels), _PIXELS_AT_ONCE):
        progress.report("Coloring pixels", start / len(pixels))
        part = pixels[start : start + _PIXELS_AT_ONCE, :3]
        part[:] = colors[frame.classify(frame.space.scaling.apply(part.astype(np.float64)))]
    result = Image.fromarray(image)
    with replacing(path) as scratch:
        (result.convert("RGB") if pixels[:, 3].min() == 255 else result).save(
            scratch, compress_level=2
        )
