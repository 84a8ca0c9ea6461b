"""A column that is mostly numbers, from its cells."""

import re

import numpy as np

from kmeans_gui.arrays import Floats, Ints, frozen
from kmeans_gui.data.tables.cells import Array, as_text
from kmeans_gui.data.tables.spelling import (
    column_mark,
    decimal_mark,
    is_missing,
    parse_number,
)
from kmeans_gui.data.tables.table import (
    Column,
)

_MOST_STRAYS = 1_000


class NumberColumn:
    """Typed cells stay as they are, and only text is parsed."""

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
