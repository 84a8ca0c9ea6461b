"""Array types, and the boundary where users' arrays are checked."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr
from kmeans_gui.limits import check_size

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Ints = NDArray[np.intp]
Labels = NDArray[np.integer[Any]]  # one byte where there are centroids, since K is at most 256
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]

_Array = TypeVar("_Array", bound=NDArray[Any])
_Item = TypeVar("_Item")
_Scalar = TypeVar("_Scalar", bound=np.generic)
_CACHED_VALUES = 1 << 16


def frozen(array: _Array) -> _Array:
    array.setflags(write=False)
    return array


def blocks(rows: int, width: int = 1) -> Iterator[slice]:
    """Runs of rows that stay in the processor's cache, given `width` doubles for each row."""
    size = max(_CACHED_VALUES // width, 1)
    return (slice(start, start + size) for start in range(0, rows, size))


def mostly_early(items: Sequence[_Item], most: int) -> list[_Item]:
    """Up to `most` of them, from the first to the last, ever farther apart."""
    if len(items) <= most:
        return list(items)
    return [items[i - 1] for i in np.unique(np.geomspace(1, len(items), most).round().astype(int))]


def look_up(table: NDArray[_Scalar], indices: NDArray[np.integer]) -> NDArray[_Scalar]:
    """`table[indices]`, in blocks: NumPy first widens the indices, which is slow out of cache."""
    found = np.empty(len(indices), table.dtype)
    for block in blocks(len(indices), 4):
        table.take(indices[block], out=found[block], mode="wrap")
    return found


def take_rows(table: NDArray[_Scalar], rows: Ints) -> NDArray[_Scalar]:
    """`table[rows]` in either memory order: `take` would first copy a table kept by columns."""
    return table.take(rows, axis=0) if table.flags.c_contiguous else table.T.take(rows, axis=1).T


def sum_by(labels: Labels | Ints, weights: Floats, k: int) -> Floats:
    return np.bincount(labels, weights, k).astype(np.float64, copy=False)


def as_matrix(given: ArrayLike, name: str = "X") -> Floats:
    """N x D float64, copied only if need be. A flat list is one column."""

    def refusal(message: str, **values: object) -> InputError:
        return InputError(message.format(name=name, **values))

    if hasattr(given, "toarray"):
        raise refusal(tr("{name} is sparse. Pass {name}.toarray() instead."))
    try:
        array = np.asanyarray(given)
    except ValueError:
        raise refusal(tr("{name} is ragged: its rows differ in length.")) from None
    if array.ndim not in (1, 2):
        raise refusal(
            tr("{name} must be rows of numbers, but it has {count} dimensions."), count=array.ndim
        )
    if array.size == 0:
        raise refusal(tr("{name} is empty."))
    check_size(len(array), array.size // len(array))
    if array.dtype.kind == "O" and hasattr(given, "columns"):
        for title, cells in zip(given.columns, array.T, strict=True):
            if any(isinstance(cell, str) for cell in cells):
                raise refusal(
                    tr("{name} has text in column {title!r}. Leave that column out."), title=title
                )
    if array.dtype.kind not in "biufO":
        kind = tr("text") if array.dtype.kind in "UST" else array.dtype.name
        raise refusal(tr("{name} must hold real numbers, not {kind}."), kind=kind)
    try:
        values = np.ascontiguousarray(array, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise refusal(tr("{name} must hold only numbers ({cause})."), cause=error) from None
    if hasattr(array, "mask"):
        values = np.where(array.mask, np.nan, values)
    return values.reshape(len(values), -1)


def largest_magnitude(values: Floats, name: str = "") -> float:
    """Also refuses NaN, infinity, and values whose squares would overflow."""
    magnitude, name = float(max(values.max(), -values.min())), name or tr("The data")
    if not np.isfinite(magnitude):
        row, column = np.argwhere(~np.isfinite(values))[0]
        what = "NaN" if np.isnan(values[row, column]) else tr("infinity")
        raise InputError(
            tr(
                "{name} has {what} in row {row}, column {column}.",
                name=name,
                what=what,
                row=row + 1,
                column=column + 1,
            )
        )
    if magnitude > (np.finfo(float).max / 4 / values.size) ** 0.5:
        raise InputError(
            tr(
                "{name} has a value of {value:.3g}, too large to square and sum.",
                name=name,
                value=magnitude,
            )
        )
    return magnitude
