"""Which columns are measurements, and which number stands for "missing"."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from kmeans_gui.arrays import Floats
from kmeans_gui.data.tables.spelling import DATE
from kmeans_gui.data.tables.table import Column
from kmeans_gui.i18n import tr_noop

REASONS = {
    "text": tr_noop("text"),
    "mixed": tr_noop("numbers mixed with text"),
    "categories": tr_noop("categories"),
    "class": tr_noop("class labels"),
    "cluster": tr_noop("earlier clusters"),
    "date": tr_noop("dates or times"),
    "empty": tr_noop("empty"),
    "sparse": tr_noop("nearly empty"),
    "constant": tr_noop("the same in every row"),
    "id": tr_noop("an ID"),
    "index": tr_noop("row numbers"),
}
_MOST_CLASSES = 12
_ID = re.compile(
    r"(?i:(^|[^a-z])(id|zip|zipcode|postcode|postal|phone|telephone|tel|ssn|fips)($|[^a-z]))"
    r"|[a-z]I[dD]$|(?i:^(customer|user|student|row)id$)"
)
_COUNTER = re.compile(
    r"(?i)#|unnamed.*|(row(.?names?)?|index|idx|no|nr|num|number|obs|case|key)\.?"
    r"|.*[ _](no|nr|number)\.?"
)
_CLASS = re.compile(r"(?i)class|label|target|species|group")
_YEAR = re.compile(r"(?i)year|yr|ano|año|année|jahr|năm")
_DATED = re.compile(r"(?i:(^|[^a-z])(date|datum|data|fecha|day|time))|[a-z]Date")


def _present(numbers: Floats) -> Floats:
    gaps = np.isnan(numbers)
    return numbers[~gaps] if gaps.any() else numbers


def reason_to_leave_out(
    column: Column, header: str, examples: list[str], has_header: bool, is_first: bool
) -> str:
    """`header` is the column's name in the file, and `examples` are some of its texts."""
    if column.numbers is None:
        dated = 2 * sum(bool(DATE.match(text)) for text in examples) > len(examples)
        return column.left_out or ("date" if dated else "text" if examples else "empty")
    values, header = _present(column.numbers), header.strip()
    if (n := len(values)) == 0:
        return "empty"
    if not header and n < len(column.numbers) / 2:
        return "sparse"
    low, high = values.min(), values.max()
    if low == high and n > 1:
        return "constant"
    # As a spreadsheet counts days, as 20240131, and as seconds since 1970.
    spans = (20_000, 60_000), (1900_01_01, 2100_12_31), (5e8, 4e9)
    if _DATED.search(header) and any(a <= low <= high <= b for a, b in spans):
        return "date"
    if (values[:1000] % 1).any() or (values % 1).any():
        return ""
    if _YEAR.fullmatch(header) and 1000 <= low <= high <= 2200:
        return "date"
    if _ID.search(header):
        return "id"
    if re.fullmatch(r"(?i)cluster(_\d+)?", header):
        return "cluster"
    if _CLASS.fullmatch(header) and len(np.unique(values)) <= min(n / 2, 30):
        return "class"
    rising = bool((np.diff(values) > 0).all())
    if (_COUNTER.fullmatch(header) and rising) or (
        has_header and not header and (is_first or rising)
    ):
        return "index" if n > 2 and (rising or len(np.unique(values)) == n) else ""
    # Ages also count up, but not from 0 or 1, nor for this long.
    if high - low == n - 1 and (low in (0, 1) or n > 120) and header not in ("x", "y"):
        return "index" if (rising and n >= 8) or (n >= 20 and len(np.unique(values)) == n) else ""
    return ""


def unnamed_class(columns: Sequence[Column]) -> int | None:
    """With no header, the class is often the first or the last column, as small whole numbers.

    The sign is that the rows are sorted by it, or that no other column has so few values.
    """
    measured = [index for index, column in enumerate(columns) if not column.left_out]
    if len(measured) < 4 or any(column.numbers is None for column in columns):
        return None
    coded = {i: codes for i in measured if (codes := _small_codes(columns[i])) is not None}
    ends = (index for index in (measured[-1], measured[0]) if index in coded)
    return next((i for i in ends if len(coded) == 1 or (np.diff(coded[i]) >= 0).all()), None)


def _small_codes(column: Column) -> Floats | None:
    """Its values, if they are 0 or 1 and the next few whole numbers, in ten times as many rows."""
    assert column.numbers is not None
    values = _present(column.numbers)
    low, high = values.min(), values.max()
    few = low in (0, 1) and high - low < min(_MOST_CLASSES, len(values) / 10)
    return values if few and np.array_equal(np.unique(values), np.arange(low, high + 1)) else None


def likely_missing_code(columns: Iterable[Column]) -> str:
    """A round extreme that stands far from the rest of its column, such as -200 or 9999."""
    votes: Counter[str] = Counter()
    for column in columns:
        values = _present(column.numbers) if column.numbers is not None else np.empty(0)
        for extreme in {values.min(), values.max()} if len(values) > 3 else ():
            text = f"{extreme:.10g}"
            nines = bool(re.fullmatch(r"-9+(\.9+)?|9{3,}(\.9+)?", text))
            if nines or re.fullmatch(r"-[1-9]00+", text):
                rest = values[values != extreme]
                repeated = nines or len(values) - len(rest) > 1
                far = len(rest) > 1 and np.abs(rest - extreme).min() > np.ptp(rest)
                if repeated and len(rest) and (far or (extreme < -9 and rest.min() >= 0)):
                    votes[text] += 1
    return votes.most_common(1)[0][0] if votes else ""
