"""Finds a text table's separator and first row, by trying each on the first lines."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from kmeans_gui.data.tables.header import Line, is_comment, split_header
from kmeans_gui.data.tables.spelling import is_number
from kmeans_gui.errors import InputError

_SAMPLE_BYTES = 500_000
_SAMPLE_LINES = 600


class Separator(NamedTuple):
    delimiter: str
    gap: bytes = b""  # for aligned text: a run of these is one separator
    trust: float = 1.0

    def tidy(self, data: bytes) -> bytes:
        """Aligned text with one delimiter between cells and none at the ends of lines."""
        if not self.gap:
            return data
        mark = self.delimiter.encode()
        data = data.replace(self.gap, mark).replace(b"\t", mark).replace(mark + b" ", mark)
        while mark * 2 in data:
            data = data.replace(mark * 2, mark)
        return data.replace(b"\n" + mark, b"\n").replace(mark + b"\n", b"\n").strip(mark)


# In order of preference. Spaces are trusted less, since they also stand within cells.
_SEPARATORS = (
    *map(Separator, "\t;|,"),
    Separator("\t", b"\t", 0.9),
    Separator("\t", b"  ", 0.8),
    Separator(" ", b" ", 0.8),
)


@dataclass(frozen=True)
class Layout:
    separator: Separator
    first_line: int  # of the data, from 0
    header: list[str] | None
    width: int
    sample: list[list[str]]  # the first rows of data, trimmed and padded to the width
    score: float  # how well this layout explains them


def find_layout(data: bytes, header: bool | None, delimiter: str | None = None) -> Layout:
    """`data` is UTF-8 with plain line ends."""
    lines = data[:_SAMPLE_BYTES].split(b"\n")
    lines = lines[:-1] if len(data) > _SAMPLE_BYTES and len(lines) > 1 else lines
    if declared := re.fullmatch(rb'"?sep=([!-~\t])"?[,;\t]*', lines[0], re.IGNORECASE):
        delimiter, lines[0] = declared[1].decode(), b""
    head = b"\n".join(lines[:_SAMPLE_LINES])
    present = [
        s for s in _SEPARATORS if s == _SEPARATORS[0] or (s.gap or s.delimiter.encode()) in head
    ]
    options = (
        _tried(head, option, header)
        for option in ([Separator(delimiter)] if delimiter else present)
    )
    best = max(filter(None, options), key=lambda layout: (layout.score, layout.width), default=None)
    if best is None or best.score == 0:
        raise InputError("There is no column of numbers in it.")
    return best


def _tried(head: bytes, separator: Separator, header: bool | None) -> Layout | None:
    lines = _lines(separator.tidy(head).decode(errors="replace"), separator.delimiter)
    rows = (cells for _, cells in lines if any(map(is_number, cells)) and not is_comment(cells))
    widths = Counter(map(len, rows))
    if not widths:
        return None
    width = max(widths, key=lambda count: (widths[count], count))
    names, body = split_header(lines, width, header)
    if not body:
        return None
    score = _evenness(body, width, bool(separator.gap)) * _legibility(body) * separator.trust
    # One name above "1,5" says one column with a decimal comma, unless it has a comma itself.
    if names and width == 1 and re.search("[,;\t]", names[0]):
        score *= 0.2
    elif len(names) != width if names else body[0] is not lines[0]:
        score *= 0.7
    width = max(width, len(names or ()))
    sample = [(row.cells + [""] * width)[:width] for row in body]
    names = names and names + [""] * (width - len(names))
    return Layout(separator, body[0].number, names, width, sample, round(score, 6))


def _evenness(body: list[Line], width: int, aligned: bool) -> float:
    """1 if all rows are equally long. Short rows count half; a long one halves the whole."""
    share = sum(
        1 if len(row.cells) == width else 0.5 * (len(row.cells) < width) for row in body
    ) / len(body)
    unreadable = any(any(row.cells[width:]) for row in body) or (aligned and share < 0.9)
    return share / 2 if unreadable else share


def _legibility(body: list[Line]) -> float:
    """The share of the digits that end up in numbers."""
    digits = [(sum(map(str.isdigit, cell)), cell) for row in body[:50] for cell in row.cells]
    in_numbers = sum(count for count, cell in digits if is_number(cell))
    return (in_numbers + 1) / (sum(count for count, _ in digits) + 1)


def _lines(text: str, delimiter: str) -> list[Line]:
    reader = csv.reader(text.split("\n"), delimiter=delimiter, skipinitialspace=delimiter != " ")
    lines, number = [], 0
    try:
        for cells in reader:
            if any(trimmed := [cell.strip() for cell in cells]):
                lines.append(Line(number, trimmed))
            number = reader.line_num
    except csv.Error:
        return []
    return lines
