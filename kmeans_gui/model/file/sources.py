"""Each kind of data, to and from JSON."""

import csv
import io
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from kmeans_gui import progress
from kmeans_gui.data.blobs import MAX_BLOBS, Blob
from kmeans_gui.data.dataset import ArraySource, Source
from kmeans_gui.data.photo import Photo
from kmeans_gui.data.shapes import Generated
from kmeans_gui.data.tables.column_inference import REASONS
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.data.tables.table import Column, Layout, ReadOptions, Table, check_table_size
from kmeans_gui.data.tables.text import TextCells
from kmeans_gui.limits import MAX_COLUMNS
from kmeans_gui.model.file.values import (
    each,
    index,
    one_of,
    pack,
    read_array,
    typed,
    unpack,
    write_array,
)

StoredData = Table | Photo | ArraySource  # stored once, however many scenes use it


def write_source(source: Source, bulk: dict[StoredData, list[int]]) -> dict[str, Any]:
    """`bulk` has the parts that are stored of each."""
    if isinstance(source, Generated):
        return asdict(source)
    stored = source.table if isinstance(source, Tabular) else source
    assert isinstance(stored, StoredData)
    parts = bulk.setdefault(stored, [])
    written: dict[str, Any] = {"stored": list(bulk).index(stored)}
    if isinstance(source, Tabular):
        place = {old: new for new, old in enumerate(parts)}
        written |= {"columns": [place[old] for old in source.columns], "missing": source.missing}
        written |= {role: place.get(getattr(source, role)) for role in ("groups", "names")}
    return written


def read_source(given: Any, bulk: list[StoredData]) -> tuple[Source, int]:
    """With its number of columns."""
    if "stored" not in given:
        blobs = tuple(
            Blob(typed(x, float), typed(y, float), typed(spread, float), typed(share, int))
            for x, y, spread, share in given["blobs"]
        )
        numbers = (typed(given[name], int) for name in ("n_points", "seed"))
        drawn = index(given["drawn_centers"], MAX_BLOBS + 1)
        return Generated(typed(given["shape"], str), next(numbers), next(numbers), blobs, drawn), 2
    stored = bulk[index(given["stored"], len(bulk))]
    if not isinstance(stored, Table):
        return stored, 3 if isinstance(stored, Photo) else stored.values.shape[1]
    width = len(stored.columns)
    columns = tuple(index(column, width) for column in given["columns"])
    groups, names = (
        None if given[role] is None else index(given[role], width) for role in ("groups", "names")
    )
    return Tabular(stored, columns, each(given["missing"], str), groups, names), len(columns)


def write_bulk(stored: StoredData, parts: list[int]) -> dict[str, Any]:
    if isinstance(stored, Photo):
        return {
            "kind": "image",
            "name": stored.name,
            "file": pack(stored.raw if parts else stored.pixels_only),
        }
    if isinstance(stored, ArraySource):
        return {
            "kind": "array",
            "width": stored.values.shape[1],
            "values": write_array(stored.values),
        }
    cells = io.StringIO()
    writer = csv.writer(cells)
    for rows in stored.row_blocks():
        progress.report("Saving the table", rows[0] / stored.n_rows)
        writer.writerows([row[part] for part in parts] for row in stored.cells(rows))
    # The numbers are stored as they were read, so a later reader cannot read them otherwise.
    columns = [
        {
            **{name: getattr(column, name) for name in ("name", "strays", "ambiguous", "left_out")},
            "numbers": None if column.numbers is None else write_array(column.numbers),
        }
        for column in (stored.columns[part] for part in parts)
    ]
    options = stored.layout.options
    return {
        "kind": "table",
        "name": stored.name,
        "separator": options.separator,
        "decimal": options.decimal,
        "not_data": list(stored.not_data.items()),
        "columns": columns,
        "cells": cells.getvalue(),
    }


def read_bulk(given: Any) -> StoredData:
    kind = one_of(given["kind"], ("image", "array", "table"))
    if kind == "image":
        return Photo.of(typed(given["name"], str), unpack(given["file"]))
    if kind == "array":
        return ArraySource.of(read_array(given["values"], index(given["width"], MAX_COLUMNS + 1)))
    columns = tuple(map(_read_column, given["columns"]))
    cells = TextCells(typed(given["cells"], str).encode(), ",", 0)
    check_table_size(len(cells), len(columns))
    layout = Layout(
        ReadOptions(
            separator=given["separator"], decimal=one_of(given["decimal"], (".", ",", None))
        )
    )
    not_data = {index(row, len(cells)): typed(kind, str) for row, kind in given["not_data"]}
    table = Table(typed(given["name"], str), len(cells), columns, cells, layout, not_data)
    return with_texts(table)


def with_texts(table: Table) -> Table:
    """Only the numbers and the cells are stored."""
    texts: dict[int, list[str]] = {
        i: [] for i, c in enumerate(table.columns) if c.numbers is None or c.strays
    }
    for rows in table.row_blocks():
        found = table.cells(rows)
        if set(map(len, found)) != {len(table.columns)}:
            raise ValueError("a table's rows differ in length")
        for place, column in texts.items():
            column += (row[place] for row in found)
    if any(c.numbers is not None and len(c.numbers) != table.n_rows for c in table.columns):
        raise ValueError("a table's columns differ in length")
    columns = (
        replace(c, texts=np.array(texts[i], object)) if i in texts else c
        for i, c in enumerate(table.columns)
    )
    return replace(table, columns=tuple(columns))


def _read_column(given: Any) -> Column:
    numbers = given["numbers"]
    return Column(
        typed(given["name"], str),
        None if numbers is None else read_array(numbers, None, gaps=True),
        None,
        tuple((typed(row, int), typed(word, str)) for row, word in given["strays"]),
        typed(given["ambiguous"], str),
        one_of(given["left_out"], (*REASONS, *[""] * (numbers is not None))),
    )
