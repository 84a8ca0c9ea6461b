"""Delimited text in DuckDB, which splits it and turns cells into numbers."""

import glob
import re
import tempfile
from pathlib import Path
from typing import Any

import duckdb
import numpy as np

from kmeans_gui.arrays import Floats, Ints, frozen
from kmeans_gui.data.tables.spelling import DECORATION, MISSING, is_missing, number_pattern
from kmeans_gui.data.tables.table import Cells, Row
from kmeans_gui.errors import InputError

_OFFLINE: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "temp_directory": "",
}


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _trimmed(column: int) -> str:
    return f"trim(c{column}, ' \t\u00a0')"


def _present(column: int) -> str:
    return f"lower({_trimmed(column)}) NOT IN ({', '.join(map(_quoted, MISSING))})"


def _matches(column: int, decimal: str) -> str:
    return f"regexp_full_match({_trimmed(column)}, {_quoted(number_pattern(decimal))})"


def _number(column: int, decimal: str) -> str:
    """Slower than `_cast`: it reads thousands, money and brackets, and refuses 1_000."""
    dropped = DECORATION + ("," if decimal == "." else ".")
    minus_first = f"regexp_replace({_trimmed(column)}, '^(.*)-$', '-\\1')"
    cleaned = f"translate({minus_first}, {_quoted(f'(−{decimal}{dropped}')}, '--.')"
    return f"CASE WHEN {_matches(column, decimal)} THEN TRY_CAST({cleaned} AS DOUBLE) END"


def _has_data(width: int, comments: bool) -> str:
    """False for empty rows, and for comments as `header.is_comment` knows them."""
    cells = [f"c{index}" for index in range(width + 1)]
    filled = f"(c0 > '!' OR trim(concat({', '.join(cells)}), ' \t') <> '')"
    rest = f"concat_ws('|', '', {', '.join(cells[1:])}, '')"
    numbers = f"regexp_matches({rest}, '\\| *[-+]?[0-9.,]+ *\\|')"
    spaced = "regexp_matches(c0, '#( |#|$)')"
    comment = f"ltrim(c0) LIKE '#%' AND {_present(0)} AND ({spaced} OR NOT {numbers})"
    return f"{filled} AND NOT coalesce({comment}, false)" if comments else filled


class TextCells(Cells):
    """No text of the user's ever becomes part of a query: columns are called c0, c1 and so on."""

    def __init__(self, data: bytes, delimiter: str, width: int, *, verbatim: bool = False) -> None:
        """Holds one column more than `width`, to catch the rows that are too long."""
        self._database = duckdb.connect(config=_OFFLINE)
        self.shown = list(range(width))
        self._categories: dict[int, tuple[Ints, tuple[str, ...]]] = {}
        self._underscores, self._points = b"_" in data, b"." in data
        keep = "true" if verbatim else _has_data(width, b"#" in data)
        columns = ", ".join(f"c{index}: 'VARCHAR'" for index in range(width + 1))
        # DuckDB takes a path for a pattern or an address, so it only ever sees a private copy.
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, "table.csv")
            copy.write_bytes(data)
            try:
                self._database.execute(
                    f"CREATE TABLE cells AS FROM read_csv(?, columns={{{columns}}}, delim=?,"
                    "auto_detect=false, header=false, quote='\"', escape='\"', new_line='\\n',"
                    f"null_padding=true, strict_mode=false, parallel=?) WHERE {keep}",
                    [glob.escape(str(copy)), delimiter, not _has_quoted_line_end(data)],
                )
            except duckdb.Error:
                raise InputError(
                    "It cannot be split into rows: a quote may be left open."
                ) from None
        self._database.execute("SET enable_external_access = false")
        self.n_rows: int = self._fetch("SELECT count(*) FROM cells")[0][0]

    def _cast(self, column: int, decimal: str) -> str:
        cell = f"c{column}"
        if decimal == ",":
            pointless = f"replace({cell}, '.', 'x')" if self._points else cell
            cell = f"replace({pointless}, ',', '.')"
        return f"TRY_CAST({cell} AS DOUBLE)"

    def _fetch(self, query: str) -> list[tuple[Any, ...]]:
        with self._database.cursor() as cursor:
            return cursor.execute(query).fetchall()

    def _arrays(self, expressions: list[str]) -> list[Any]:
        named = ", ".join(
            f"{expression} AS v{index}" for index, expression in enumerate(expressions)
        )
        with self._database.cursor() as cursor:
            return list(cursor.sql(f"SELECT {named} FROM cells").fetchnumpy().values())

    def rows(self, start: int, stop: int) -> list[Row]:
        cells = ", ".join(f"coalesce(c{index}, '')" for index in self.shown)
        return list(
            self._fetch(f"SELECT {cells} FROM cells WHERE rowid >= {start} AND rowid < {stop}")
        )

    def categories(self, column: int, most: int) -> tuple[Ints, tuple[str, ...]] | None:
        if column in self._categories:
            return self._categories[column] if len(self._categories[column][1]) <= most else None
        cell = f"c{self.shown[column]}"
        # Spellings that differ only in padding are one group, so there may be more of them.
        query = f"SELECT {cell} FROM cells WHERE {cell} IS NOT NULL GROUP BY 1 ORDER BY min(rowid)"
        spellings = [spelling for (spelling,) in self._fetch(f"{query} LIMIT {4 * most + 40}")]
        names = tuple(dict.fromkeys(s.strip() for s in spellings if not is_missing(s.strip())))
        if len(names) > most or len(spellings) == 4 * most + 40:
            return None
        places = np.array(
            [-1, *(names.index(s.strip()) if s.strip() in names else -1 for s in spellings)]
        )
        with self._database.cursor() as cursor:
            query = f"SELECT coalesce(list_position(?::VARCHAR[], {cell}), 0) AS v FROM cells"
            spelled = np.asarray(cursor.execute(query, [spellings]).fetchnumpy()["v"])
        self._categories[column] = frozen(places.take(spelled)), names
        return self._categories[column]

    def numbers(self, decimals: dict[int, str]) -> dict[int, Floats]:
        """By a plain cast, which reads nearly every file. NaN where that gives no finite number."""
        casts = [f"coalesce({self._cast(*pair)}, 'nan')" for pair in decimals.items()]
        if self._underscores:
            casts = [
                f"if(contains(c{i}, '_'), 'nan', {cast})"
                for i, cast in zip(decimals, casts, strict=True)
            ]
        arrays = self._arrays(casts) if casts else []
        for array in arrays:
            array[np.isinf(array)] = np.nan
        return dict(zip(decimals, arrays, strict=True))

    def fill_gaps(self, column: int, decimal: str, numbers: Floats) -> list[tuple[int, str]]:
        """Reads what `numbers` could not. Returns the row and text of each cell that is left."""
        cast = self._cast(column, decimal)
        failed = f"NOT coalesce(isfinite({cast}), false) OR contains(c{column}, '_')"
        unread = f"SELECT rowid AS row, c{column} FROM cells WHERE c{column} > '' AND ({failed})"
        parts = f"row, coalesce({_number(column, decimal)}, 'nan') AS number, {_trimmed(column)}"
        with self._database.cursor() as cursor:
            query = f"SELECT {parts} FROM ({unread}) WHERE {_present(column)}"
            rows, values, words = cursor.execute(query).fetchnumpy().values()
        read = np.isfinite(values)
        numbers[np.asarray(rows)[read]] = np.asarray(values)[read]
        return sorted(
            zip(np.asarray(rows)[~read].tolist(), np.asarray(words)[~read].tolist(), strict=True)
        )

    def marked(self, column: int) -> list[str]:
        """One cell for each way in which the column's points and commas can be read."""
        ways = f"{_matches(column, '.')}, {_matches(column, ',')}"
        marks = f"regexp_matches(c{column}, '[.,]')"
        query = (
            f"SELECT arg_min({_trimmed(column)}, rowid) FROM cells WHERE {marks} GROUP BY {ways}"
        )
        return [cell for (cell,) in self._fetch(query)]

    def some(self, column: int, most: int) -> list[str]:
        query = f"SELECT {_trimmed(column)} FROM cells WHERE {_present(column)} LIMIT {most}"
        return [cell for (cell,) in self._fetch(query)]

    def first_row(self, column: int, *, filled: bool) -> int | None:
        test = (
            f"c{column} IS NOT NULL AND {_trimmed(column)} <> ''"
            if filled
            else f"c{column} IS NULL"
        )
        row: int | None = self._fetch(f"SELECT min(rowid) FROM cells WHERE {test}")[0][0]
        return row


def _has_quoted_line_end(data: bytes) -> bool:
    """DuckDB cannot share such a file between threads."""
    return b'"' in data and not re.fullmatch(rb'(?:[^"]*+"[^"\n]*+")*+[^"]*+', data)
