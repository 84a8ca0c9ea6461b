"""From the bytes of a text file to a table."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
from charset_normalizer import from_bytes

from kmeans_gui import progress
from kmeans_gui.arrays import Floats, frozen
from kmeans_gui.data.tables.database import TextCells
from kmeans_gui.data.tables.judging import judged
from kmeans_gui.data.tables.layout import Layout, find_layout
from kmeans_gui.data.tables.spelling import decimal_mark, is_date, is_missing, is_number
from kmeans_gui.data.tables.table import Column, Reading, Table, check_table_size, column_names
from kmeans_gui.errors import InputError
from kmeans_gui.limits import MAX_POINTS, MAX_VALUES

# Judging "noise" in text that is mostly digits picks wrong code pages, even over valid UTF-8. These
# options turn that off, so that the first encoding that fits is taken.
_DECODING: dict[str, Any] = {
    "cp_isolation": ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"],
    "threshold": 1.0,
    "steps": 1,
    "chunk_size": 1,
}
_SUMMARY = re.compile(r"((grand )?totals?|sum|summe|gesamt|mean|average)\s*:?", re.IGNORECASE)
_MOST_STRAYS = 1_000
_PROBE_BYTES = 1_000_000


def read_text(name: str, raw: bytes, reading: Reading) -> Table:
    progress.report(f"Reading {name}", 0)
    decoded = from_bytes(raw, **_DECODING).best()
    data = str(decoded).encode() if decoded else b"\0"
    if b"\0" in data:
        raise InputError(
            "It is binary, and no workbook, array, PNG or JPEG. If it is text, save it as UTF-8."
        )
    if b"`" in data:  # the fence around a table copied from Markdown
        data = data.replace(b"\n```", b"\n")
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return read_utf8(name, data.removesuffix(b"\x1a"), reading)


def read_utf8(name: str, data: bytes, reading: Reading, delimiter: str | None = None) -> Table:
    layout = find_layout(data, reading.header, delimiter)
    separator, width = layout.separator, layout.width
    check_table_size(
        1, width - sum(not any(cells) for cells in zip(*layout.sample, strict=True)) // 2
    )
    body = separator.tidy(data.split(b"\n", layout.first_line)[-1])
    _refuse_if_far_too_long(body, width)
    if b'"' in body and b'  "' in body:
        body = re.sub(
            rb'(^|%s) +"' % re.escape(separator.delimiter.encode()), rb'\1"', body, flags=re.M
        )
    progress.report(f"Reading {name}", 0.3)
    cells = TextCells(body, separator.delimiter, width)
    check_table_size(cells.n_rows, width)
    summary_rows = _count_summary_rows(cells, width)
    _check_row_lengths(cells, layout, cells.n_rows - summary_rows)
    progress.report(f"Reading {name}", 0.7)
    columns = _columns(cells, layout, reading.decimal, cells.n_rows - summary_rows)
    # A column with neither a name nor a value is only a gap in the sheet.
    cells.shown = [i for i, column in enumerate(columns) if column.name or column.kind != "empty"]
    names = column_names([columns[index].name for index in cells.shown])
    named = [
        judged(replace(columns[index], name=text), columns[index].name)
        for index, text in zip(cells.shown, names, strict=True)
    ]
    kept_delimiter = "," if separator.delimiter == " " else separator.delimiter
    return Table(
        name,
        cells.n_rows,
        tuple(named),
        cells,
        layout.header is not None,
        kept_delimiter,
        summary_rows,
    )


def _refuse_if_far_too_long(body: bytes, width: int) -> None:
    """Before the slow part, and with room for empty lines. The exact count follows."""
    likely_lines = body.count(b"\n", 0, _PROBE_BYTES) * len(body) / _PROBE_BYTES
    most = min(MAX_POINTS, MAX_VALUES / width)
    if 2 * likely_lines > most and (rows := body.count(b"\n") - body.count(b"\n\n")) > most + 100:
        check_table_size(rows, width)


def _count_summary_rows(cells: TextCells, width: int) -> int:
    count = 0
    for row in cells.rows(max(cells.n_rows - 8, 1), cells.n_rows)[::-1]:
        filled = [cell.strip() for cell in row if cell.strip()]
        sentence = (
            width > 1 and not any(map(is_number, filled)) and len(" ".join(filled).split()) > 2
        )
        note = sentence and len(filled) <= max(width // 2, 1) and not any(map(is_missing, filled))
        if not (note or _SUMMARY.fullmatch(filled[0] if filled else "")):
            break
        count += 1
    return count


def _check_row_lengths(cells: TextCells, layout: Layout, n: int) -> None:
    row = cells.first_row(layout.width, filled=True)
    if row is not None and row < n:
        raise InputError(
            f"Row {row + 1} of the data has more cells than the others ({layout.width})."
        )
    if (
        layout.separator.gap
        and (row := cells.first_row(layout.width - 1, filled=False)) is not None
        and row < n
    ):
        raise InputError(
            f"Row {row + 1} of the data has fewer cells than the others ({layout.width}), "
            "and spaces do not show which is missing. Write NA in its place."
        )


def _columns(cells: TextCells, layout: Layout, decimal: str | None, n: int) -> list[Column]:
    names, samples = layout.header or [""] * layout.width, {}
    for index, top in enumerate(zip(*layout.sample[: min(n, 300)], strict=True)):
        samples[index] = [cell for cell in top if not is_missing(cell)] or cells.some(index, 300)
    numeric = [
        i for i, sample in samples.items() if 2 * sum(map(is_number, sample)) >= max(len(sample), 1)
    ]
    decimals, ambiguous = _decimal_marks(cells, layout, {i: samples[i] for i in numeric}, decimal)
    numbers = cells.numbers(decimals)
    columns = []
    for index, sample in samples.items():
        if index in numbers:
            column = _number_column(
                cells, index, decimals[index], numbers[index], n, decimal is None
            )
            columns.append(replace(column, name=names[index], ambiguous=ambiguous.get(index, "")))
        elif 2 * sum(map(is_date, sample)) > len(sample):
            columns.append(Column(names[index], "date"))
        else:
            columns.append(Column(names[index], "text" if sample else "empty"))
    return columns


def _decimal_marks(
    cells: TextCells, layout: Layout, samples: dict[int, list[str]], told: str | None
) -> tuple[dict[int, str], dict[int, str]]:
    """Each column's decimal mark, and a cell of each column in which it cannot be told."""
    if told:
        return dict.fromkeys(samples, told), {}
    own, unsure = {}, {}
    for index, sample in samples.items():
        marks = Counter(map(decimal_mark, sample))
        if marks["?"] and not marks["."] + marks[","]:
            marks = Counter(map(decimal_mark, cells.marked(index)))
            unsure[index] = next(cell for cell in sample if decimal_mark(cell) == "?")
        if marks["."] + marks[","]:
            own[index] = "." if marks["."] >= marks[","] else ","
    elsewhere = set(own.values())
    usual = next(iter(elsewhere)) if len(elsewhere) == 1 else "."
    # 1.234 is doubted only among semicolons, which come with decimal commas; 1,234 always is.
    ambiguous = {
        index: cell
        for index, cell in unsure.items()
        if index not in own
        and len(elsewhere) != 1
        and ("," in cell or layout.separator.delimiter == ";")
    }
    return {index: own.get(index, usual) for index in samples}, ambiguous


def _number_column(
    cells: TextCells, index: int, decimal: str, numbers: Floats, n: int, may_doubt: bool
) -> Column:
    unread = cells.fill_gaps(index, decimal, numbers) if np.isnan(numbers[:n]).any() else []
    unread = [(row, word) for row, word in unread if row < n]
    firsts = {word: row for row, word in reversed(unread)}
    strays = tuple(sorted((row, word) for word, row in firsts.items())[:_MOST_STRAYS])
    # Whole numbers at the top say nothing of the decimal commas further down.
    commas = may_doubt and decimal == "." and any(decimal_mark(word) == "," for _, word in strays)
    if commas and "." not in map(decimal_mark, cells.marked(index)):
        return _number_column(cells, index, ",", cells.numbers({index: ","})[index], n, False)
    wordy = len(strays) > 3 and all(re.search("[A-Za-z]", word) for _, word in strays)
    if wordy and len(unread) > 0.1 * n:
        return Column(
            "", "text", left_out=f"numbers mixed with text, such as “{strays[0][1][:30]}”"
        )
    numbers[n:] = np.nan
    return Column("", "number", frozen(numbers), strays)
