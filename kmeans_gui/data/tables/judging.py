"""Which columns are measurements, and which number stands for "missing"."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from kmeans_gui.arrays import Floats
from kmeans_gui.data.tables.table import Column, present

_ID = re.compile(r"(?i:(^|[^a-z])id($|[^a-z]))|[a-z]I[dD]$|(?i:^(customer|user|student|row)id$)")
_COUNTER = re.compile(
    r"|#|unnamed.*|(row|index|idx|no|nr|num|number|obs|case|key)\.?|.*[ _](no|nr|number)\.?", re.I
)
_DATED = re.compile(r"(^|[^a-z])(date|datum|day)", re.I)
_SHORTEST_COUNT = 8  # fewer rows may count up by chance


def judged(column: Column, header: str) -> Column:
    """With the reason to leave it out, if there is one. `header` is its name in the file."""
    if column.numbers is None:
        reasons = {"text": "text", "date": "dates or times", "empty": "empty"}
        return replace(column, left_out=column.left_out or reasons[column.kind])
    return replace(column, left_out=_reason(present(column.numbers), header.strip()))


def _reason(values: Floats, header: str) -> str:
    n = len(values)
    if n == 0:
        return "empty"
    low, high = values.min(), values.max()
    if low == high and n > 1:
        return "the same in every row"
    if (values[:1000] % 1).any() or (values % 1).any():
        return ""
    if _ID.search(header):
        return "an ID"
    if _DATED.search(header) and 1900_01_01 <= low <= high <= 2100_12_31:
        return "dates or times"
    counts_up = high - low == n - 1 and (np.diff(values) == 1).all()
    if _COUNTER.fullmatch(header) and header and n > 2 and (np.diff(values) > 0).all():
        return "row numbers"
    shuffled = n >= 20 and low in (0, 1) and high - low == n - 1 and len(np.unique(values)) == n
    return "row numbers" if shuffled or (counts_up and n >= _SHORTEST_COUNT) else ""


def likely_missing_code(columns: Iterable[Column]) -> str:
    """A round extreme that stands far from the rest of its column, such as -200 or 9999."""
    votes: Counter[str] = Counter()
    for column in columns:
        values = present(column.numbers) if column.numbers is not None else np.empty(0)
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
