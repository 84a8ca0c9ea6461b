"""Tables, images and arrays, to and from their records."""

import csv
import io
from typing import Any, cast

import numpy as np

from kmeans_gui import progress
from kmeans_gui.data.dataset import ArraySource
from kmeans_gui.data.photo import Photo
from kmeans_gui.data.tables.cells import TextCells
from kmeans_gui.data.tables.column_inference import REASONS
from kmeans_gui.data.tables.table import Column, Layout, ReadOptions, Table, check_table_size
from kmeans_gui.i18n import tr
from kmeans_gui.model.file.schema import StoredArray, StoredColumn, StoredImage, StoredTable

StoredData = Table | Photo | ArraySource  # stored once, however many scenes use it


def to_record(data: StoredData, parts: list[int]) -> StoredArray | StoredImage | StoredTable:
    """`parts` are a table's columns, or for a photo any to keep its tags."""
    if isinstance(data, Photo):
        return StoredImage(data.name, data.raw if parts else data.pixels_only)
    if isinstance(data, ArraySource):
        return StoredArray(data.values)
    writer = csv.writer(cells := io.StringIO())
    for rows in data.row_blocks():
        progress.report(tr("Saving the table"), rows[0] / data.n_rows)
        by_column = list(zip(*data.cells(rows), strict=True))
        writer.writerows(zip(*(by_column[part] for part in parts), strict=True))
    columns = [
        StoredColumn(c.name, c.numbers, c.strays, c.ambiguous, c.left_out)
        for c in map(data.columns.__getitem__, parts)
    ]
    options: Any = data.layout.options
    return StoredTable(
        data.name,
        options.separator,
        options.decimal,
        cast(Any, data.not_data),
        columns,
        cells.getvalue(),
    )


def from_record(record: StoredArray | StoredImage | StoredTable) -> StoredData:
    if isinstance(record, StoredImage):
        return Photo.of(record.name, record.file)
    if isinstance(record, StoredArray):
        return ArraySource.of(record.values)
    cells, width = TextCells(record.cells.encode(), ",", 0), len(record.columns)
    check_table_size(n := len(cells), width)
    texts = {
        i: list[str]()
        for i, each in enumerate(record.columns)
        if each.numbers is None or each.strays
    }
    for start in range(0, n, 500):
        rows = cells(np.arange(start, min(start + 500, n)))
        if set(map(len, rows)) != {width}:
            raise ValueError("a table's rows differ in length")
        for place, column in texts.items():
            column += (row[place] for row in rows)
    columns = []
    for place, each in enumerate(record.columns):
        fits = each.left_out in REASONS if each.numbers is None else each.numbers.shape == (n,)
        if not (fits and each.left_out in ("", *REASONS)):
            raise ValueError("a column does not fit its table")
        words = np.array(texts[place], object) if place in texts else None
        columns.append(
            Column(each.name, each.numbers, words, each.strays, each.ambiguous, each.left_out)
        )
    layout = Layout(ReadOptions(separator=record.separator, decimal=record.decimal))
    return Table(record.name, n, tuple(columns), cells, layout, dict(record.not_data.items()))
