"""A table as it was read: every row and column, before any is chosen."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from kmeans_gui.arrays import Floats, Ints
from kmeans_gui.errors import InputError
from kmeans_gui.limits import MAX_COLUMNS, check_size

Row = Sequence[str]
_SPARE_COLUMNS = 100  # for names, dates and the like, beside those that are clustered


@dataclass(frozen=True)
class Reading:
    """What the user says about a file, where the file itself does not."""

    sheet: str | None = None
    header: bool | None = None
    decimal: str | None = None


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Literal["number", "text", "date", "empty"]
    numbers: Floats | None = None  # NaN where a cell is missing or stray
    strays: tuple[tuple[int, str], ...] = ()  # the first row of each word among the numbers
    ambiguous: str = ""  # a cell that is one number with a decimal point, another with a comma
    left_out: str = ""  # why it is not clustered unless asked for


class Cells(ABC):
    """The cells as they were written."""

    @abstractmethod
    def rows(self, start: int, stop: int) -> list[Row]: ...

    @abstractmethod
    def categories(self, column: int, most: int) -> tuple[Ints, tuple[str, ...]] | None:
        """Each row's place among the column's values (-1 if missing); None if over `most`."""


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    n_rows: int
    columns: tuple[Column, ...]
    cells: Cells
    has_header: bool = True
    delimiter: str = ","
    summary_rows: int = 0  # totals and notes at the end, which are no points
    sheets: tuple[str, ...] = ()
    sheet: str = ""
    path: Path | None = None

    def all_rows(self) -> Iterator[Row]:
        batch = 200_000 // len(self.columns) + 1
        for start in range(0, self.n_rows, batch):
            yield from self.cells.rows(start, min(start + batch, self.n_rows))


def check_table_size(rows: int, columns: int) -> None:
    spare = min(max(columns - MAX_COLUMNS, 0), _SPARE_COLUMNS)
    check_size(rows, columns - spare if spare < _SPARE_COLUMNS else columns)
    if rows == 0:
        raise InputError("There are no rows of data.")


def column_names(header: Sequence[str]) -> list[str]:
    """Each with a name of its own."""
    names: dict[str, None] = {}
    for number, given in enumerate(header, 1):
        name = base = " ".join(given.split()) or f"column {number}"
        copy = 1
        while name in names:
            copy += 1
            name = f"{base} ({copy})"
        names[name] = None
    return list(names)


def present(numbers: Floats) -> Floats:
    gaps = np.isnan(numbers)
    return numbers[~gaps] if gaps.any() else numbers
