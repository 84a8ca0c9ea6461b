"""The stated limits, and the checks that refuse input past them."""

from numbers import Integral

from kmeans_gui.errors import InputError

MAX_POINTS = 10_000_000
MAX_COLUMNS = 1_000
MAX_VALUES = 100_000_000
MAX_K = 256
MAX_SEED = 2**31 - 1
MAX_ITERATIONS = 1_000_000_000


def check_size(rows: int, columns: int) -> None:
    for count, limit, noun in (
        (rows, MAX_POINTS, "points"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_VALUES, "values"),
    ):
        if count > limit:
            raise InputError(f"{count:,} {noun} are past the limit of {limit:,}.")


def check_whole(value: object, name: str, low: int, high: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise InputError(f"{name} must be a whole number, not {value!r}.")
    if int(value) < low:
        raise InputError(f"{name} must be at least {low}, not {value}.")
    if int(value) > high:
        raise InputError(f"{name} is {int(value):,}, past the limit of {high:,}.")


def check_k(k: int, n_points: int = MAX_K) -> None:
    check_whole(k, "K", 1, MAX_K)
    if k > n_points:
        raise InputError(f"K ({k}) cannot be more than the number of points, N ({n_points:,}).")
