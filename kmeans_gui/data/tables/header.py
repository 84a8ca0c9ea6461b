"""Proposes which line is the header. Lines above it are titles; those below it are rows."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from kmeans_gui.data.tables.spelling import is_missing, is_number, mostly_numbers
from kmeans_gui.data.tables.table import ReadOptions
from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr


class Record(NamedTuple):
    line: int  # its first, from 0
    end: int  # the line after its last
    cells: list[str]


class Header(NamedTuple):
    options: ReadOptions  # with `skip_rows` and `header`
    names: list[str]  # as written; empty if there are none
    first_line: int  # of the rows
    width: int
    sample: list[list[str]]  # the first rows that have numbers
    numeric: list[int]


def find_header(records: list[Record], options: ReadOptions) -> Header:
    rows = [row for row in records if any(row.cells) and row.line >= (options.skip_rows or 0)]
    counted = [row.cells for row in rows if any(map(is_number, row.cells))]
    plain = [cells for cells in counted if not cells[0].startswith("#")] or counted
    if not plain:
        raise InputError(tr("There is no column of numbers in it."))
    lengths = [len(cells) for cells in plain]
    width = max(set(lengths), key=lambda length: (lengths.count(length), length))
    columns = list(zip(*[cells for cells in plain if len(cells) == width][-200:], strict=True))
    numeric = [index for index, cells in enumerate(columns) if mostly_numbers(cells)]
    start, named = _guess(
        rows[: 1 if options.skip_rows is not None else 400], rows, numeric, columns
    )
    named = named if options.header is None else options.header
    first = rows[start]
    names = list(first.cells) if named else []
    if names and names[0].startswith("#") and names[0] != "#":  # as NumPy writes it
        names[0] = names[0].lstrip("# ")
    elif names[:1] == ["#"] and len(names) == width + 1:
        del names[0]
    elif len(names) == width - 1 and any(columns[-1]) and len(set(columns[0])) == len(columns[0]):
        names.insert(0, "")  # R writes no name over its row names
    sample = [row.cells for row in rows[start + named :] if any(map(is_number, row.cells))]
    skipped = first.line if options.skip_rows is None else options.skip_rows
    options = replace(options, skip_rows=skipped, header=named)
    return Header(options, names, first.end if named else first.line, width, sample, numeric)


def _guess(
    top: list[Record], rows: list[Record], numeric: list[int], columns: list[tuple[str, ...]]
) -> tuple[int, bool]:
    """The first of the `top` rows that belongs to the table, and whether it holds names."""
    used, candidates, start = sum(map(any, columns)), dict[int, int](), None
    for index, (_, _, cells) in enumerate(top):
        bare = cells[1:] if cells[0] == "#" and len(cells) > len(columns) else cells
        present = [bare[i] for i in numeric if i < len(bare) and not is_missing(bare[i])]
        numbers, filled = sum(map(is_number, present)), sum(map(bool, cells))
        comment = cells[0].startswith("#") and not is_missing(cells[0])
        if comment and (len(bare) != len(columns) or len(columns) == 1):
            continue
        if present and _numbers_as_names(cells, [row.cells for row in rows[index + 1 :][:50]]):
            return index, True
        if (
            present
            and 2 * numbers < len(present) + (len(present) > 2)
            and 2 * filled >= min(used + (len(cells) < 2), 2 * used)
        ):
            # Of equally full rows the first has the names, and the next their units.
            candidates[index] = filled - (used if comment else 0)
        elif numbers == len(numeric) or (numbers and 2 * filled > used and len(cells) >= used):
            later = (row.cells for row in top[index + 1 : index + 3])
            titled = numbers < len(numeric) and any(_all_words(row, numeric) for row in later)
            if not titled:
                start = index if start is None else start
                break
        elif start is None and not comment and 2 * filled > used and numbers == len(present):
            start = index
    if candidates:
        order = reversed(candidates) if used == 1 or max(candidates.values()) <= 0 else candidates
        return max(order, key=candidates.__getitem__), True
    return start or 0, False


def _all_words(cells: list[str], numeric: list[int]) -> bool:
    return all(
        i < len(cells) and not (is_missing(cells[i]) or is_number(cells[i])) for i in numeric
    )


def _numbers_as_names(first: list[str], rest: list[list[str]]) -> bool:
    """Years, or the 0, 1, 2 that pandas writes, over rows that are neither."""

    def in_order(cells: list[str]) -> bool:
        written = [cell for cell in cells if is_number(cell)]
        if len(cells) < 2 or not all(re.fullmatch("[0-9]{1,4}", cell) for cell in written):
            return False
        numbers = list(map(int, written))
        steps = {(b > a) - (b < a) for a, b in pairwise(numbers)}
        if numbers and min(numbers) >= 1800 and max(numbers) <= 2100:
            return steps in ({1}, {-1}) or (not steps and cells[-1] == written[0])
        return len(numbers) > 1 and numbers == list(range(len(numbers)))

    if not rest or not in_order(first) or any(map(in_order, rest)):
        return False
    years = re.compile(r"(18|19|20)\d\d")
    if "0" not in first:  # a column of years is no header
        place = next(i for i, cell in enumerate(first) if is_number(cell))
        return not all(years.fullmatch("".join(row[place : place + 1])) for row in rest)
    if len(first) > 4 or first[0] == "":
        return True
    return all(any("." in cell or "," in cell for cell in row) for row in rest)
