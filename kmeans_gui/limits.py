"""The stated limits, and the checks that refuse input past them."""

from numbers import Integral

from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr

MAX_POINTS = 10_000_000
MAX_COLUMNS = 1_000
MAX_VALUES = 100_000_000
MAX_K = 256
MAX_SEED = 2**31 - 1
MAX_ITERATIONS = 1_000_000_000


def check_size(rows: int, columns: int) -> None:
    for count, limit, message in (
        (rows, MAX_POINTS, tr("{count:,} points are past the limit of {limit:,}.")),
        (columns, MAX_COLUMNS, tr("{count:,} columns are past the limit of {limit:,}.")),
        (rows * columns, MAX_VALUES, tr("{count:,} values are past the limit of {limit:,}.")),
    ):
        if count > limit:
            raise InputError(message.format(count=count, limit=limit))


def check_whole(value: object, name: str, low: int, high: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise InputError(
            tr("{name} must be a whole number, not {value!r}.", name=name, value=value)
        )
    if int(value) < low:
        raise InputError(
            tr("{name} must be at least {low}, not {value}.", name=name, low=low, value=value)
        )
    if int(value) > high:
        raise InputError(
            tr(
                "{name} is {value:,}, past the limit of {high:,}.",
                name=name,
                value=int(value),
                high=high,
            )
        )


def check_k(k: int, n_points: int = MAX_K) -> None:
    check_whole(k, "K", 1, MAX_K)
    if k > n_points:
        raise InputError(
            tr("K ({k}) cannot be more than the number of points, N ({n:,}).", k=k, n=n_points)
        )
