"""Checked values and arrays, to and from JSON."""

import base64
import math
from typing import Any, TypeVar

import numpy as np

from kmeans_gui.arrays import Floats, frozen

_Value = TypeVar("_Value")
_MOST_LISTED = 2_000  # longer arrays are packed


def typed(value: Any, kind: type[_Value]) -> _Value:
    if kind is float and type(value) is int:
        value = float(value)
    if type(value) is not kind or (isinstance(value, float) and not math.isfinite(value)):
        raise ValueError(f"{str(value)[:30]!r} should be a {kind.__name__}")
    if isinstance(value, str):
        value.encode()  # refuses the half characters that JSON lets through
    return value


def each(values: Any, kind: type[_Value]) -> tuple[_Value, ...]:
    return tuple(typed(value, kind) for value in typed(values, list))


def index(value: Any, size: int) -> int:
    if not 0 <= typed(value, int) < size:
        raise ValueError(f"{value} should be from 0 to {size - 1}")
    return int(value)


def one_of(value: Any, options: Any) -> Any:
    if value not in options:
        raise ValueError(f"{str(value)[:30]!r} is unknown")
    return value


def pack(data: bytes) -> str:
    return base64.b64encode(data).decode()


def unpack(text: Any) -> bytes:
    return base64.b64decode(typed(text, str), validate=True)


def write_array(array: Floats) -> Any:
    if array.size <= _MOST_LISTED and np.isfinite(array).all():
        return array.tolist()
    return pack(array.astype("<f8").tobytes())


def read_array(value: Any, width: int | None, *, gaps: bool = False) -> Floats:
    """Rows of `width` numbers, or with None a flat list. Only with `gaps` may any be NaN."""
    if isinstance(value, str):
        array = np.frombuffer(unpack(value), "<f8").astype(np.float64)
    else:
        array = np.array(typed(value, list), np.float64)
        if array.size and array.shape[1:] != (() if width is None else (width,)):
            raise ValueError("an array has the wrong shape")
    if (np.abs(array) > 1e154).any() or (not gaps and np.isnan(array).any()):
        raise ValueError("an array holds something other than ordinary numbers")
    return frozen(array if width is None else array.reshape(-1, width))
