"""What a user takes away: the labelled table, the centroids and the K-color image."""

from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

import numpy as np

from kmeans_gui import progress
from kmeans_gui.arrays import Labels, blocks
from kmeans_gui.data.dataset import Source
from kmeans_gui.data.image_file import decode
from kmeans_gui.data.photo import Photo
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.engine.step import NOISE
from kmeans_gui.errors import InputError
from kmeans_gui.export.csv_file import RISKY, as_text, style_for, write_csv
from kmeans_gui.files import replacing
from kmeans_gui.i18n import tr
from kmeans_gui.model.frame import Frame
from kmeans_gui.model.scenes import SUFFIX

_PIXELS_AT_ONCE = 1 << 19


def spare_source(source: Source, path: Path) -> None:
    if SUFFIX in (path.suffix.lower(), path.resolve().suffix.lower()):
        raise InputError(tr("{name} is the name of a demo. Choose another name.", name=path.name))
    origin = source.table.path if isinstance(source, Tabular) else getattr(source, "path", None)
    if origin and origin.exists() and path.exists() and path.samefile(origin):
        raise InputError(
            tr("{name} is the file that the data came from. Choose another name.", name=path.name)
        )


def check_target(frame: Frame, path: Path) -> Labels:
    spare_source(frame.settings.data.source, path)
    if frame.labels is None or (frame.step.iteration == 0 and frame.method.has_start):
        raise InputError(tr("There are no clusters yet. Assign the points first."))
    return frame.labels


def _table_columns(source: Tabular) -> Iterator[list[Iterable[object]]]:
    table = source.table
    for rows in table.row_blocks():
        odd = not table.not_data.keys().isdisjoint(rows.tolist())
        yield [
            map(as_text, cells)
            if (odd or column.texts is not None) and RISKY.search("".join(cells))
            else cells
            for column, cells in zip(
                table.columns, zip(*table.cells(rows), strict=True), strict=True
            )
        ]


def _point_columns(frame: Frame) -> Iterator[list[Iterable[object]]]:
    values = frame.prepared.given.values
    return (list(values[block].T.tolist()) for block in blocks(*values.shape))


def write_labels(frame: Frame, path: Path) -> None:
    """Every row of the source in order, with its cluster: blank for noise and skipped rows."""
    labels = check_target(frame, path)
    dataset, source = frame.prepared.dataset, frame.settings.data.source
    header, parts = list(dataset.columns), _point_columns(frame)
    if isinstance(source, Tabular):
        header, parts = [column.name for column in source.table.columns], _table_columns(source)
    clusters = frame.labels_by_row
    titles = (f"cluster_{copy}" if copy > 1 else "cluster" for copy in count(1))
    title = next(title for title in titles if title not in map(str.lower, header))
    added = {title: np.array([*map(str, range(1, len(frame.names) + 1)), ""], object)[clusters]}
    # Noise is blank too, so beside skipped rows it needs a name.
    noise = [] if dataset.rows is None else dataset.rows[labels == NOISE].tolist()
    if any(frame.names) or (noise and dataset.skipped):
        names = np.array([*map(as_text, frame.names), ""], object)[clusters]
        names[noise] = "noise"
        added[f"{title}_name"] = names
    # Each iterator goes on from part to part: `zip` stops at the part's own columns.
    endings = list(map(iter, added.values()))
    labelled = (zip(*columns, *endings, strict=False) for columns in parts)
    write_csv(path, [*header, *added], labelled, style_for(source, path))


def write_centroids(frame: Frame, path: Path) -> None:
    sizes = np.bincount(check_target(frame, path) + np.intp(1), minlength=frame.step.k + 1)[
        1:
    ].tolist()
    style = style_for(frame.settings.data.source, path)
    rows = (
        (
            index + 1,
            as_text(name),
            sizes[index],
            *(repr(x).replace(".", style.decimal) for x in centroid),
        )
        for index, (name, centroid) in enumerate(
            zip(frame.names, frame.prepared.scaling.undo(frame.centers).tolist(), strict=True)
        )
    )
    write_csv(path, ("cluster", "name", "points", *frame.prepared.dataset.columns), [rows], style)


def write_image(frame: Frame, path: Path) -> None:
    """At full size, each pixel in the color of its centroid."""
    from PIL import Image

    check_target(frame, path)
    source = frame.settings.data.source
    assert isinstance(source, Photo)
    if path.suffix.lower() != ".png":
        raise InputError(tr("Save the image as .png: other formats would add colors of their own."))
    image = np.array(decode(source.raw))
    pixels, colors = (
        image.reshape(-1, 4),
        np.vstack((frame.pixel_colors + 0.5, (128,) * 3)).astype(np.uint8),
    )
    for start in range(0, len(pixels), _PIXELS_AT_ONCE):
        progress.report(tr("Coloring pixels"), start / len(pixels))
        part = pixels[start : start + _PIXELS_AT_ONCE, :3]
        part[:] = colors[frame.classify(frame.prepared.scaling.apply(part.astype(np.float64)))]
    result = Image.fromarray(image)
    with replacing(path) as scratch:
        (result.convert("RGB") if pixels[:, 3].min() == 255 else result).save(
            scratch, compress_level=2
        )
