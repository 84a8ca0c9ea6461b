"""Opens a file by what is in it, whatever it is called."""

from dataclasses import replace
from pathlib import Path

from kmeans_gui.data import image_file
from kmeans_gui.data.photo import Photo
from kmeans_gui.data.tables.columnar import read_npy
from kmeans_gui.data.tables.source import Tabular
from kmeans_gui.data.tables.table import Reading
from kmeans_gui.data.tables.text import read_text
from kmeans_gui.data.tables.workbook import read_workbook
from kmeans_gui.errors import InputError
from kmeans_gui.files import read_bytes

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def open_data(path: Path, reading: Reading) -> Tabular | Photo:
    raw = read_bytes(path)
    try:
        if image_file.SIGNATURE.match(raw):
            return Photo.of(path.name, raw, path)
        if raw.startswith(_WORKBOOKS):
            table = read_workbook(path, reading)
        elif raw.startswith(b"\x93NUMPY"):
            table = read_npy(path.name, raw)
        else:
            table = read_text(path.name, raw, reading)
    except InputError as error:
        raise InputError(f"Cannot read {path.name}. {error}") from None
    return Tabular.of(replace(table, path=path))
