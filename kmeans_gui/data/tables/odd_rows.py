"""Finds the rows that are no data: comments, notes and totals."""

import re
from collections.abc import Sequence
from itertools import islice

import numpy as np

from kmeans_gui.arrays import Ints, Mask
from kmeans_gui.data.tables.cells import Array, typed_cells
from kmeans_gui.data.tables.number_column import NumberColumn
from kmeans_gui.data.tables.spelling import (
    is_missing,
)
from kmeans_gui.data.tables.table import (
    Cells,
)

_TOTAL = re.compile(r"((grand )?totals?|sum|summe|gesamt)\s*:?", re.IGNORECASE)


def odd_rows(
    columns: list[NumberColumn],
    first: NumberColumn | None,
    arrays: Sequence[Array],
    cells: Cells,
    footer: int | None,
) -> dict[int, str]:
    """What each row is that is no data. When in doubt, it is data."""
    n = len(arrays[0])
    measured: list[Mask] = [
        has for column in columns if (has := column.values == column.values).any()
    ]
    has_number = np.logical_or.reduce(measured) if measured else np.ones(n, np.bool_)
    hashed = [row for row, word in (first.words if first else {}).items() if word.startswith("#")]
    kinds = dict.fromkeys(hashed, "comment")
    numbered, without = np.flatnonzero(has_number), np.flatnonzero(~has_number)
    for row, texts in zip(without.tolist(), cells(without), strict=True):
        filled = [cell.strip() for cell in texts if cell.strip()]
        words = sum(row in column.words for column in columns)
        if not filled:
            kinds[row] = "empty"
        elif (
            filled[0].startswith("#") and not is_missing(filled[0]) and (words or len(filled) == 1)
        ):
            kinds[row] = "comment"
        elif (words and (len(measured) > 1 or not numbered[0] < row < numbered[-1])) or (
            len(filled) == 1 and len(filled[0].split()) > 2
        ):
            kinds[row] = "note"
    tail = np.array(
        [*islice((r for r in range(n - 1, -1, -1) if kinds.get(r) != "empty"), footer or 0)]
    )
    kinds |= dict.fromkeys(tail.tolist(), "footer")
    if footer is None:
        kinds |= dict.fromkeys(_totals(columns, arrays, numbered), "total")
    return kinds


def _totals(columns: list[NumberColumn], arrays: Sequence[Array], rows: Ints) -> list[int]:
    """The last rows, if they are called totals or hold the sums or means of those above."""
    last = rows[-8:]
    texts = typed_cells(arrays)(last)
    labels = [next(filter(None, map(str.strip, row)), "") for row in texts]
    sums = [np.sum(above := column.values[: last[0]], where=above == above) for column in columns]
    for count in range(min(len(rows) - 2, 3), 0, -1):
        before, found = last[:-count], []
        for row, label in zip(last[-count:].tolist(), labels[-count:], strict=True):
            matches = [
                _sums_up(
                    column.values[row], total + np.nansum(column.values[before]), len(rows) - count
                )
                for column, total in zip(columns, sums, strict=True)
                if not np.isnan(column.values[row])
            ]
            named = labels.count(label) == 1 and bool(re.match(r"[^\W\d]", label))
            summed = (
                len(rows) > 5
                and all(match == "sum" for match in matches)
                and (named or len(matches) > 2)
            )
            averaged = (
                named
                and all(matches)
                and re.match("(?i)mean|average|mittel|m[eé]dia|moyenne", label)
            )
            if summed or averaged or (named and _TOTAL.fullmatch(label)):
                found.append(row)
        if len(found) == count:
            return found
    return []


def _sums_up(value: float, total: float, count: int) -> str:
    digits = len(repr(float(value)).partition(".")[2].rstrip("0"))
    rounding = 0.51 * 10.0**-digits + 1e-9 * abs(total)
    if abs(value - total) <= rounding < abs(total) / 10:
        return "sum"
    return "mean" if abs(value - total / count) <= rounding else ""
