"""A table with the user's choice of what to cluster in it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from kmeans_gui.arrays import Floats, largest_magnitude
from kmeans_gui.data.dataset import Dataset, Source
from kmeans_gui.data.tables.judging import likely_missing_code
from kmeans_gui.data.tables.table import Table
from kmeans_gui.errors import InputError
from kmeans_gui.limits import check_size

MOST_GROUPS = 256
_MOST_GUESSED_GROUPS = 12


@dataclass(frozen=True)
class Tabular(Source):
    table: Table
    columns: tuple[int, ...]
    missing: tuple[str, ...] = ()  # codes, besides empty cells and NA
    groups: int | None = None  # the column of true groups
    names: int | None = None  # the column that names the points

    @classmethod
    def of(cls, table: Table) -> "Tabular":
        """With the choices that most people want."""
        numeric = [i for i, column in enumerate(table.columns) if column.numbers is not None]
        measured = [index for index in numeric if not table.columns[index].left_out]
        source = cls(table, tuple(measured or (numeric if len(table.columns) == 1 else ())))
        for index in [i for i, column in enumerate(table.columns) if column.kind == "text"][:5]:
            found = table.cells.categories(index, min(_MOST_GUESSED_GROUPS, table.n_rows * 2 // 3))
            amounts = table.cells.rows(0, 1)[0][index].strip()[:1].isdigit()  # such as "2,7 kg"
            if found is None and source.names is None and not amounts:
                source = replace(source, names=index)
            elif found and len(found[1]) > 1 and source.groups is None:
                source = replace(source, groups=index)
        return source

    def with_columns(self, wanted: Iterable[str]) -> "Tabular":
        """By name, or by number from 1; "2-5" is a range."""
        chosen = [index for word in wanted for index in self.find(word.strip())]
        return replace(self, columns=tuple(dict.fromkeys(chosen)))

    def find(self, word: str) -> range:
        names = [column.name for column in self.table.columns]
        for spelled in (names, [name.lower() for name in names]):
            if (key := word if spelled is names else word.lower()) in spelled:
                return range(spelled.index(key), spelled.index(key) + 1)
        first, _, last = word.partition("-")
        if (
            first.isdecimal()
            and (last or first).isdecimal()
            and 1 <= int(first) <= int(last or first) <= len(names)
        ):
            return range(int(first) - 1, int(last or first))
        known = ", ".join(names[:20]) + (", …" if len(names) > 20 else "")
        raise InputError(f"There is no column “{word}”. The {len(names)} columns are: {known}.")

    @property
    def title(self) -> str:
        return self.table.name

    @property
    def size(self) -> int:
        return self.table.n_rows * len(self.columns)

    def check(self) -> None:
        table, codes = self.table, {code.lower() for code in self.missing}
        if not self.columns:
            reasons = "; ".join(
                f"{column.name}: {column.left_out or 'not chosen'}" for column in table.columns[:6]
            )
            raise InputError(f"There is no column of measurements to cluster ({reasons}).")
        check_size(table.n_rows, len(self.columns))
        for column in (table.columns[index] for index in self.columns):
            if column.numbers is None:
                raise InputError(f"Column “{column.name}” cannot be clustered: {column.left_out}.")
            if column.ambiguous:
                raise InputError(
                    f"“{column.ambiguous}” in column “{column.name}” may have a decimal or a "
                    "thousands mark. Say which mark is the decimal one (--decimal)."
                )
            for row, word in column.strays:
                if word.lower() not in codes:
                    raise InputError(
                        f"Column “{column.name}” has “{word[:40]}” in row {row + 1} of the data. "
                        "Mend it, leave the column out, or name it as a missing value (--missing)."
                    )

    def dataset(self) -> Dataset:
        self.check()
        table = self.table
        columns = [table.columns[index] for index in self.columns]
        arrays = [column.numbers for column in columns if column.numbers is not None]
        codes, skipped = _numeric(self.missing), np.zeros(table.n_rows, np.bool_)
        for array in arrays:
            skipped |= np.isnan(array) | np.isin(array, codes)
        rows = np.flatnonzero(~skipped)
        if not len(rows):
            raise InputError("Every row has a missing value in one of the chosen columns.")
        whole = len(rows) == table.n_rows
        values = np.column_stack(arrays if whole else [array[rows] for array in arrays])
        largest_magnitude(values)
        groups, group_names = None, tuple[str, ...]()
        if self.groups is not None:
            if (found := table.cells.categories(self.groups, MOST_GROUPS)) is None:
                name = table.columns[self.groups].name
                raise InputError(f"Column “{name}” has too many values (over 256) to be groups.")
            # Only the groups that still have a row, so that "Total" is none.
            kept = np.flatnonzero(np.bincount(found[0][rows] + 1, minlength=len(found[1]) + 1)[1:])
            renumbered = np.full(len(found[1]) + 1, -1)
            renumbered[kept] = np.arange(len(kept))
            groups, group_names = renumbered[found[0][rows]], tuple(found[1][i] for i in kept)
        names = tuple(column.name for column in columns)
        skipped_rows = table.n_rows - len(rows)
        return Dataset(
            values, names, groups, group_names, rows, skipped_rows, self._notes(skipped_rows)
        )

    def likely_missing(self) -> str:
        code = likely_missing_code(self.table.columns[index] for index in self.columns)
        return "" if not code or float(code) in _numeric(self.missing) else code

    def _notes(self, skipped: int) -> tuple[str, ...]:
        table, notes = self.table, []
        if len(table.sheets) > 1:
            notes.append(f"From the sheet “{table.sheet}”, one of {len(table.sheets)}.")
        if incomplete := skipped - table.summary_rows:
            notes.append(
                f"Skipped {incomplete:,} row{'s' * (incomplete > 1)} with a missing value."
            )
        if table.summary_rows:
            notes.append("Skipped the totals or notes at the end.")
        unused = [
            column
            for index, column in enumerate(table.columns)
            if index not in self.columns and column.left_out
        ]
        if unused:
            named = ", ".join(f"{column.name} ({column.left_out})" for column in unused[:8])
            notes.append(f"Left out: {named}{f' and {len(unused) - 8} more' * (len(unused) > 8)}.")
        if code := self.likely_missing():
            notes.append(f"{code} looks like a code for a missing value, but is read as a number.")
        return tuple(notes)


def _numeric(codes: Iterable[str]) -> Floats:
    numbers = []
    for code in codes:
        try:
            numbers.append(float(code.replace(",", ".").replace("−", "-")))
        except ValueError:
            continue  # a word, which was never read as a number
    return np.array(numbers)
