"""What a user takes away: the labelled table, the centroids and the K-color image."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path

import numpy as np

from kmeans_gui import progress
from kmeans_gui.arrays import Labels
from kmeans_gui.data.dataset import Source
from kmeans_gui.data.image_file import decode
from kmeans_gui.data.photo import Photo
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.data.tables.spelling import decimal_mark, is_missing, is_number
from kmeans_gui.demo.frame import Frame
from kmeans_gui.demo.scenes import SUFFIX
from kmeans_gui.errors import InputError
from kmeans_gui.files import replacing
from kmeans_gui.i18n import tr

_PIXELS_AT_ONCE = 1 << 19


def _as_text(cell: str) -> str:
    """Spreadsheets run a cell that starts with one of these, unless an apostrophe comes first."""
    plain = cell.strip()
    risky = plain.startswith(("=", "+", "-", "@")) and not (is_number(plain) or is_missing(plain))
    return f"'{cell}" if risky else cell


def write_csv(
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
    if SUFFIX in (path.suffix.lower(), path.resolve().suffix.lower()):
        raise InputError(tr("{name} is the name of a demo. Choose another name.", name=path.name))
    origin = source.table.path if isinstance(source, Tabular) else getattr(source, "path", None)
    if origin and origin.exists() and path.exists() and path.samefile(origin):
        raise InputError(f"{path.name} is the file that the data came from. Choose another name.")


def check_target(frame: Frame, path: Path) -> Labels:
    spare_source(frame.settings.data.source, path)
    if frame.labels is None or (frame.step.iteration == 0 and frame.method.iterative):
        raise InputError("There are no clusters yet. Assign the points first.")
    return frame.labels


def point_rows(frame: Frame) -> Iterator[list[float]]:
    values = frame.space.dataset.values
    for start in range(0, len(values), 10_000):
        yield from values[start : start + 10_000].tolist()


def write_labels(frame: Frame, path: Path) -> None:
    """Every row of the source in order, with its cluster, which is blank for a skipped row."""
    labels, dataset = check_target(frame, path), frame.space.dataset
    source, named = frame.settings.data.source, any(frame.names)
    endings = [(star + 1, _as_text(name))[: 1 + named] for star, name in enumerate(frame.names)]
    endings.append(("", "")[: 1 + named])
    rows: Iterable[Iterable[object]] = point_rows(frame)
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
    write_csv(
        path,
        [*header, title, f"{title}_name"][: len(header) + 1 + named],
        labelled,
        len(clusters),
        delimiter,
    )


def write_centroids(frame: Frame, path: Path) -> None:
    sizes = np.bincount(check_target(frame, path), minlength=len(frame.names)).tolist()
    source, delimiter, mark = frame.settings.data.source, ",", "."
    if isinstance(source, Tabular) and source.table.delimiter == ";":
        # Spelled as the source is, so that the same spreadsheet program reads it.
        top = source.table.cells.rows(0, 200)
        commas = any(
            decimal_mark(row[index].strip()) == "," for row in top for index in source.columns
        )
        delimiter, mark = ";", "," if commas else "."
    rows = [
        (
            star + 1,
            _as_text(name),
            sizes[star],
            *(repr(value).replace(".", mark) for value in centroid),
        )
        for star, (name, centroid) in enumerate(
            zip(frame.names, frame.centroids.tolist(), strict=True)
        )
    ]
    write_csv(
        path,
        ("cluster", "name", "points", *frame.space.dataset.columns),
        rows,
        len(rows),
        delimiter,
    )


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
