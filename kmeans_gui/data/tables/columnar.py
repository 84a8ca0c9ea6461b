"""Tables that are arrays already: .npy files and DataFrames."""

import io
import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kmeans_gui.arrays import Ints, frozen
from kmeans_gui.data.tables.judging import judged
from kmeans_gui.data.tables.spelling import is_missing
from kmeans_gui.data.tables.table import Cells, Column, Row, Table, check_table_size, column_names
from kmeans_gui.errors import InputError


def _text(value: object) -> str:
    return "" if value is None or (isinstance(value, float) and math.isnan(value)) else str(value)


class ArrayCells(Cells):
    def __init__(self, arrays: Sequence[NDArray[Any]]) -> None:
        self._arrays = arrays

    def _texts(self, column: int, part: slice) -> list[str]:
        array = self._arrays[column][part]
        return list(
            map(_text, (array.astype(str) if array.dtype.kind in "MmS" else array).tolist())
        )

    def rows(self, start: int, stop: int) -> list[Row]:
        texts = (self._texts(column, slice(start, stop)) for column in range(len(self._arrays)))
        return list(zip(*texts, strict=True))

    def categories(self, column: int, most: int) -> tuple[Ints, tuple[str, ...]] | None:
        texts = self._texts(column, slice(None))
        names = tuple(name for name in dict.fromkeys(texts) if not is_missing(name))
        places = {name: place for place, name in enumerate(names)}
        if len(names) > most:
            return None
        return np.array([places.get(text, -1) for text in texts], np.intp), names


def from_arrays(name: str, header: Sequence[str], arrays: Sequence[NDArray[Any]]) -> Table:
    check_table_size(len(arrays[0]) if arrays else 0, len(arrays))
    columns = []
    for title, given, array in zip(column_names(header), header, arrays, strict=True):
        column = Column(title, "date" if array.dtype.kind in "Mm" else "text")
        if array.dtype.kind in "iuf":
            numbers = array.astype(np.float64, copy=False)
            strays = tuple((row, "inf") for row in np.flatnonzero(np.isinf(numbers))[:1].tolist())
            numbers = np.where(np.isinf(numbers), np.nan, numbers) if strays else numbers
            column = Column(title, "number", frozen(numbers), strays)
        columns.append(judged(column, given))
    return Table(name, len(arrays[0]), tuple(columns), ArrayCells(arrays), any(header))


def read_npy(name: str, raw: bytes) -> Table:
    stream, formats = io.BytesIO(raw), np.lib.format
    try:
        version = formats.read_magic(stream)
        read = formats.read_array_header_1_0 if version == (1, 0) else formats.read_array_header_2_0
        shape, by_columns, dtype = read(stream)
    except Exception:  # NumPy's header parser lets many kinds of error through
        raise InputError("Its .npy header is damaged.") from None
    if dtype.hasobject:
        raise InputError("It holds pickled Python objects, which could run code when opened.")
    if len(shape) not in ((1,) if dtype.names else (1, 2)) or min(shape) < 0:
        raise InputError(f"It must be rows of numbers, but its shape is {shape}.")
    check_table_size(shape[0], math.prod(shape[1:]))
    if not 0 < math.prod(shape) * dtype.itemsize <= len(raw) - stream.tell():
        raise InputError("It is empty or cut short.")
    flat = np.frombuffer(raw, dtype, math.prod(shape), stream.tell())
    if dtype.names:
        plain = [field for field in dtype.names if flat[field].ndim == 1]
        return from_arrays(name, plain, [flat[field] for field in plain])
    matrix = flat.reshape(shape[0], -1, order="F" if by_columns else "C")
    return from_arrays(name, [""] * matrix.shape[1], list(matrix.T))


def from_data_frame(frame: Any) -> Table:
    """Anything with `columns` whose columns NumPy can read, as pandas' and Polars' can."""
    check_table_size(len(frame), len(frame.columns))
    arrays = []
    for index, name in enumerate(frame.columns):
        array = np.array(frame.iloc[:, index] if hasattr(frame, "iloc") else frame[name])
        if array.dtype.kind == "O":
            with suppress(ValueError):  # then it is text
                texts = map(_text, array)
                array = np.array([np.nan if is_missing(text) else float(text) for text in texts])
        arrays.append(array)
    return from_arrays("Your table", [str(name) for name in frame.columns], arrays)
