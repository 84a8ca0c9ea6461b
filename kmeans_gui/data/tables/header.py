"""Tells a table's title lines, header and comments from its data."""

import re
from itertools import pairwise
from typing import NamedTuple

from kmeans_gui.data.tables.spelling import is_missing, is_number

_HEADER_SEARCH = 60


class Line(NamedTuple):
    number: int
    cells: list[str]


def is_comment(cells: list[str]) -> bool:
    """A row may also begin with "#N/A" or a color such as "#FF0000"."""
    first, rest = cells[0], cells[1:]
    spaced = first[1:2] in ("", " ", "#")
    return first[:1] == "#" and not is_missing(first) and (spaced or not any(map(is_number, rest)))


def split_header(
    lines: list[Line], width: int, told: bool | None
) -> tuple[list[str] | None, list[Line]]:
    """The names, if there are any, and the rows of data. `told` is the user's word on it."""
    rows = [line for line in lines if not is_comment(line.cells)]
    columns = list(zip(*[row.cells for row in rows if len(row.cells) == width][-200:], strict=True))
    numeric = [index for index, cells in enumerate(columns) if _mostly_numbers(cells)]
    used = sum(map(any, columns))

    def numbers(row: Line) -> int:
        return sum(is_number(cell) for index, cell in enumerate(row.cells) if index in numeric)

    def filled(row: Line) -> int:
        return sum(map(bool, row.cells))

    def could_be_names(row: Line) -> bool:
        words = any(not is_missing(row.cells[i]) for i in numeric if i < len(row.cells))
        return (
            words
            and not numbers(row)
            and 2 * filled(row) >= min(used + (len(row.cells) < 2), 2 * used)
        )

    top = rows[:_HEADER_SEARCH]
    complete = next((i for i, row in enumerate(top) if numbers(row) == len(numeric)), len(top))
    # Of two equally full rows of words the second may be units, which are then named, not dropped.
    options = [i for i in range(complete) if could_be_names(rows[i])][:: 1 if used > 1 else -1]
    if options:
        start = max(options, key=lambda index: filled(rows[index]))
    else:
        start = next(
            (
                i
                for i, row in enumerate(top)
                if numbers(row)
                or 2 * filled(row) > used
                or (is_missing(row.cells[0]) and filled(row) > 1)
            ),
            0,
        )
    if told or (told is None and (options or _numbers_as_names(rows[start:]))):
        names = rows[start].cells
        # R writes no name over its row names.
        unnamed = (
            len(names) == width - 1
            and any(columns[-1])
            and (0 not in numeric or columns[0][:2] == ("1", "2"))
        )
        return [""] * unnamed + names, rows[start + 1 :]
    above = lines[max(lines.index(rows[start]) - 1, 0)].cells
    return _commented_names(above, width) if told is None else None, rows[start:]


def _mostly_numbers(cells: tuple[str, ...]) -> bool:
    return 2 * sum(map(is_number, cells)) >= max(sum(not is_missing(cell) for cell in cells), 1)


def _commented_names(cells: list[str], width: int) -> list[str] | None:
    """NumPy writes the header as a comment, and some tables call their first column "#"."""
    if not is_comment(cells) or width == 1:
        return None
    names = (
        cells[1:]
        if cells[0] == "#" and len(cells) > width
        else [cells[0].lstrip("# ") or "#", *cells[1:]]
    )
    return names if len(names) == width else None


def _numbers_as_names(rows: list[Line]) -> bool:
    """Years, or the 0, 1, 2 that pandas writes, over rows that are neither."""

    def counts_up(cells: list[str]) -> bool:
        numbers = [int(cell) for cell in cells if re.fullmatch("[0-9]{1,4}", cell)]
        if len(cells) < 2 or not numbers or len(numbers) != sum(map(is_number, cells)):
            return False
        years = numbers[0] >= 1800 and numbers[-1] <= 2100 and cells[-1] == str(numbers[-1])
        places = len(numbers) > 1 and numbers == list(range(len(numbers)))
        return places or (years and all(a < b for a, b in pairwise(numbers)))

    first, rest = rows[0].cells, [row.cells for row in rows[1:50]]
    if not rest or not counts_up(first) or any(map(counts_up, rest)):
        return False
    return "0" not in first or all(any("." in cell or "," in cell for cell in row) for row in rest)
