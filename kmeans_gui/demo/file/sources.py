"""Each kind of data, to and from JSON."""

import csv
import io
from dataclasses import asdict
from typing import Any

from kmeans_gui import progress
from kmeans_gui.data.blobs import MAX_BLOBS, Blob
from kmeans_gui.data.dataset import Given, Source
from kmeans_gui.data.photo import Photo
from kmeans_gui.data.shapes import Generated
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.data.tables.table import Column, Table, check_table_size
from kmeans_gui.demo.file.values import (
    each,
    index,
    one_of,
    pack,
    read_array,
    typed,
    unpack,
    write_array,
)
from kmeans_gui.limits import MAX_COLUMNS

Bulk = Table | Photo | Given  # stored once, however many scenes use it


def write_source(source: Source, bulk: dict[Bulk, list[int]]) -> dict[str, Any]:
    """`bulk` has the parts that are stored of each."""
    if isinstance(source, Generated):
        return asdict(source)
    stored = source.table if isinstance(source, Tabular) else source
    assert isinstance(stored, Bulk)
    parts = bulk.setdefault(stored, [])
    written: dict[str, Any] = {"stored": list(bulk).index(stored)}
    if isinstance(source, Tabular):
        place = {old: new for new, old in enumerate(parts)}
        written |= {"columns": [place[old] for old in source.columns], "missing": source.missing}
        written |= {role: place.get(getattr(source, role)) for role in ("groups", "names")}
    return written


def read_source(given: Any, bulk: list[Bulk]) -> tuple[Source, int]:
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


def write_bulk(stored: Bulk, parts: list[int]) -> dict[str, Any]:
    if isinstance(stored, Photo):
        return {
            "kind": "image",
            "name": stored.name,
            "file": pack(stored.raw if parts else stored.pixels_only),
        }
    if isinstance(stored, Given):
        return {
            "kind": "array",
            "width": stored.values.shape[1],
            "values": write_array(stored.values),
        }
    cells = io.StringIO()
    writer = csv.writer(cells, quoting=csv.QUOTE_ALL, lineterminator="\n")
    for count, row in enumerate(stored.all_rows()):
        if count % 20_000 == 0:
            progress.report("Saving the table", count / stored.n_rows)
        writer.writerow([row[part] for part in parts])
    # The numbers are stored as they were read, so a later reader cannot read them otherwise.
    columns = [
        {**vars(column), "numbers": None if column.numbers is None else write_array(column.numbers)}
        for column in (stored.columns[part] for part in parts)
    ]
    plain = {name: getattr(stored, name) for name in ("name", "delimiter", "summary_rows")}
    return {"kind": "table", **plain, "columns": columns, "cells": cells.getvalue()}


def read_bulk(given: Any) -> Bulk:
    kind = one_of(given["kind"], ("image", "array", "table"))
    if kind == "image":
        return Photo.of(typed(given["name"], str), unpack(given["file"]))
    if kind == "array":
        return Given.of(read_array(given["values"], index(given["width"], MAX_COLUMNS + 1)))
    from kmeans_gui.data.tables.database import TextCells  # DuckDB is slow to import

    columns = tuple(map(_read_column, given["columns"]))
    check_table_size(1, len(columns))
    cells = TextCells(typed(given["cells"], str).encode(), ",", len(columns), verbatim=True)
    check_table_size(cells.n_rows, len(columns))
    if not columns or any(
        c.numbers is not None and len(c.numbers) != cells.n_rows for c in columns
    ):
        raise ValueError("a table's columns differ in length")
    delimiter = typed(given["delimiter"], str)
    csv.writer(io.StringIO(), delimiter=delimiter)  # refuses what cannot be one
    summary_rows = index(given["summary_rows"], cells.n_rows)
    return Table(
        typed(given["name"], str), cells.n_rows, columns, cells, True, delimiter, summary_rows
    )


def _read_column(given: Any) -> Column:
    numbers = given["numbers"]
    return Column(
        typed(given["name"], str),
        one_of(given["kind"], ("number", "text", "date", "empty")),
        None if numbers is None else read_array(numbers, None, gaps=True),
        tuple((typed(row, int), typed(word, str)) for row, word in given["strays"]),
        typed(given["ambiguous"], str),
        typed(given["left_out"], str),
    )
