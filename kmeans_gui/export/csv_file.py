"""Writes CSV that the spreadsheet program which made the source reads rightly, and safely."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from kmeans_gui import progress
from kmeans_gui.data.dataset import Source
from kmeans_gui.data.tables.dialect import SEPARATORS
from kmeans_gui.data.tables.encoding import WESTERN
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.data.tables.spelling import is_missing, is_number
from kmeans_gui.data.tables.table import Layout
from kmeans_gui.errors import InputError
from kmeans_gui.files import replacing
from kmeans_gui.i18n import tr

_NOT_TEXT = ("xlsx", "xls", "ods", "json", "arff", "npy", "mat", "parquet", "gz", "pdf", "png")
RISKY = re.compile(r"\s*[=+@-]")


class CsvStyle(NamedTuple):
    delimiter: str = ","
    decimal: str = "."
    code_page: bool = False  # the source's bytes are written back, whatever they stand for


def style_for(source: Source, path: Path) -> CsvStyle:
    """The source's own, so that the same spreadsheet program reads it."""
    layout = source.table.layout if isinstance(source, Tabular) else Layout()
    separator, decimal = layout.options.separator or ",", layout.options.decimal or "."
    delimiter, suffix = SEPARATORS.get(separator, separator), path.suffix.lower()
    if suffix == ".tsv" or (delimiter == "\t" and suffix != ".csv"):
        delimiter = "\t"
    elif delimiter.isspace():  # no spreadsheet splits a .csv file there
        delimiter = ";" if decimal == "," else ","
    return CsvStyle(
        delimiter, decimal if layout.options.separator else ".", layout.assumed_encoding
    )


def as_text(cell: str) -> str:
    """Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first."""
    risky = RISKY.match(cell) and not (is_number(cell.strip()) or is_missing(cell.strip()))
    return f"'{cell}" if risky else cell


def write_csv(
    path: Path, header: Sequence[str], parts: Iterable[Iterable[Sequence[object]]], style: CsvStyle
) -> None:
    if path.suffix.lower().lstrip(".") in _NOT_TEXT:
        kinds = ".csv, .tsv, .txt"
        raise InputError(
            tr("This can be saved as {kinds}, not as “{name}”.", kinds=kinds, name=path.name)
        )
    with replacing(path) as scratch:
        with scratch.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(
                text := io.StringIO(), delimiter=style.delimiter, lineterminator="\n"
            )
            plain = True
            for rows in chain([[list(map(as_text, header))]], parts):
                progress.report(tr("Writing {name}", name=path.name))
                writer.writerows(rows)
                plain &= text.getvalue().isascii()
                file.write(text.getvalue())
                text.seek(text.truncate(0))
        if not plain:
            scratch.write_bytes(_encoded(scratch.read_bytes().decode(), style))


def _encoded(text: str, style: CsvStyle) -> bytes:
    if style.code_page:
        with suppress(UnicodeError):
            return text.translate({ord(new): old for old, new in WESTERN.items()}).encode("latin-1")
    return text.encode("utf-8-sig")  # without the mark, Excel garbles accents
