"""From columns of cells, typed or text, to a table: its numbers, and the rows that are no data."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kmeans_gui.arrays import Floats, Ints, Mask, frozen
from kmeans_gui.data.tables.column_inference import reason_to_leave_out
from kmeans_gui.data.tables.spelling import (
    column_mark,
    decimal_mark,
    is_missing,
    mostly_numbers,
    parse_number,
)
from kmeans_gui.data.tables.table import (
    Cells,
    Column,
    Layout,
    ReadOptions,
    Table,
    check_table_size,
)

Array = NDArray[Any]
_TOTAL = re.compile(r"((grand )?totals?|sum|summe|gesamt)\s*:?", re.IGNORECASE)
_MOST_STRAYS = 1_000


def as_text(value: object) -> str:
    if isinstance(value, float):
        return "" if value != value else repr(float(value)).removesuffix(".0")
    return "" if value is None else str(value)


def typed_cells(arrays: Sequence[Array]) -> Cells:
    return lambda rows: list(zip(*(map(as_text, a[rows].tolist()) for a in arrays), strict=True))


def build_table(
    name: str,
    header: Sequence[str],
    arrays: Sequence[Array],
    cells: Cells,
    told: ReadOptions,
    layout: Layout,
    line_numbers: Ints | None = None,
    declared: Mapping[int, str] = {},
) -> Table:
    """`declared` has the columns that the file itself says are no measurements, with the reason."""
    check_table_size(n := len(arrays[0]) if arrays else 0, len(arrays))
    read = {
        index: _Numbers(array)
        for index, array in enumerate(arrays)
        if array.dtype.kind in "iuf" or mostly_numbers(sample(array))
    }
    marks = {column.mark for column in read.values()} - {"", "?"}
    decimal = layout.options.decimal or (marks.pop() if len(marks) == 1 else None)
    for each in read.values():
        each.parse(told.decimal, decimal, layout.options.separator == "semicolon")
    kinds = _odd_rows(list(read.values()), read.get(0), arrays, cells, told.skip_footer)
    is_row = np.ones(n, np.bool_)
    if line_numbers is not None:  # an array's or a DataFrame's row is a row, however empty
        is_row[[row for row, kind in kinds.items() if kind == "empty"]] = False
    rows = np.flatnonzero(is_row)
    check_table_size(len(rows), len(arrays))
    layout.lines["empty"] += n - len(rows)
    not_data = {int(rows.searchsorted(r)): kind for r, kind in kinds.items() if kind != "empty"}
    footer = next(i for i in range(len(rows) + 1) if len(rows) - 1 - i not in not_data)
    if line_numbers is not None:
        layout.options = replace(layout.options, decimal=decimal, skip_footer=footer)
    kept, columns, shown = slice(None) if len(rows) == n else rows, list[Column](), list[int]()
    for index, (given, array) in enumerate(zip(header, arrays, strict=True)):
        column = (
            read[index].column(kept, not_data) if index in read else Column("", None, array[kept])
        )
        examples = sample(column.texts) if column.texts is not None else []
        reason = declared.get(index) or reason_to_leave_out(
            column, given, examples, any(header), not shown
        )
        if given.strip() or reason != "empty":  # else it is only a gap in the sheet
            columns.append(replace(column, name=_unique_name(given, columns), left_out=reason))
            shown.append(index)
    check_table_size(len(rows), len(shown))

    def shown_cells(which: Ints) -> Sequence[Sequence[str]]:
        found, blank = cells(rows[which]), [""] * len(header)
        if len(shown) == len(header) and set(map(len, found)) == {len(header)}:
            return found
        return [[full[i] for i in shown] for full in ([*row, *blank] for row in found)]

    numbers = None if line_numbers is None else line_numbers[kept]
    return Table(name, len(rows), tuple(columns), shown_cells, layout, not_data, numbers)


def sample(array: Array) -> list[str]:
    """Some cells that are not missing, from all over the column."""
    texts = (as_text(cell).strip() for cell in array[:: len(array) // 300 + 1])
    if not (found := [text for text in texts if not is_missing(text)]) and len(array) > 300:
        texts = (as_text(cell).strip() for cell in array[array == array])
        found = list(islice((text for text in texts if not is_missing(text)), 300))
    return found


def _unique_name(given: str, before: Sequence[Column]) -> str:
    name = base = " ".join(given.split()) or f"column {len(before) + 1}"
    taken, copy = {column.name for column in before}, 1
    while name in taken:
        copy += 1
        name = f"{base} ({copy})"
    return name


class _Numbers:
    """A column that is mostly numbers. Typed ones stay as they are, and only text is parsed."""

    def __init__(self, array: Array) -> None:
        self._array, self.ambiguous = array, ""
        self.words: dict[int, str] = {}  # by row
        if array.dtype.kind in "iuf":
            self.values: Floats = array.astype(np.float64, copy=False)
        else:
            typed = np.array(
                [type(cell) in (float, int) and abs(cell) < 1e308 for cell in array.tolist()]
            )
            self.values = np.where(typed, array, np.nan).astype(np.float64)
            rows = np.flatnonzero(~typed & (array == array))
            texts = zip(rows.tolist(), (as_text(cell).strip() for cell in array[rows]), strict=True)
            self.words = {row: text for row, text in texts if not is_missing(text)}
        if (infinite := np.isinf(self.values)).any():
            self.values = np.where(infinite, np.nan, self.values)
            self.words |= dict.fromkeys(np.flatnonzero(infinite).tolist(), "inf")
        self._distinct = dict.fromkeys(self.words.values())
        self.mark = column_mark(self._distinct)

    def parse(self, told: str | None, usual: str | None, among_semicolons: bool) -> None:
        if not self.words:
            return
        mark = told or self.mark.strip("?") or usual
        if mark is None and self.mark == "?":
            # 1.234 is doubted only among semicolons, which come with decimal commas.
            doubtful = (word for word in self._distinct if decimal_mark(word) == "?")
            self.ambiguous = next((w for w in doubtful if "," in w or among_semicolons), "")
        parsed = {word: parse_number(word, mark or ".") for word in self._distinct}
        self.values[list(self.words)] = [parsed[word] for word in self.words.values()]
        percents = [
            row for row, word in self.words.items() if "%" in word and parsed[word] == parsed[word]
        ]
        if percents and np.nan_to_num(np.delete(self.values, percents)).any():
            self.ambiguous = self.words[percents[0]]
        self.words = {row: word for row, word in self.words.items() if np.isnan(parsed[word])}

    def column(self, kept: Ints | slice, not_data: dict[int, str]) -> Column:
        values = self.values[kept]
        if not_data:
            values = values.copy()
            values[list(not_data)] = np.nan
        if not self.words:
            return Column("", frozen(values), ambiguous=self.ambiguous)
        places = np.arange(len(self.values))[kept].searchsorted(list(self.words)).tolist()
        words = [
            pair
            for pair in zip(places, self.words.values(), strict=True)
            if pair[0] not in not_data
        ]
        firsts = {word: row for row, word in sorted(words, reverse=True)}
        if (
            len(firsts) > 3
            and len(words) > 0.1 * len(values)
            and all(re.search(r"[^\W\d]", word) for word in firsts)
        ):
            return Column("", None, self._array[kept], left_out="mixed")
        strays = tuple(sorted((row, word) for word, row in firsts.items())[:_MOST_STRAYS])
        return Column(
            "", frozen(values), self._array[kept] if strays else None, strays, self.ambiguous
        )


def _odd_rows(
    columns: list[_Numbers],
    first: _Numbers | None,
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


def _totals(columns: list[_Numbers], arrays: Sequence[Array], rows: Ints) -> list[int]:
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
