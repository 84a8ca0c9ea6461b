"""How numbers, dates and missing values are written."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

_NO_VALUE = r"|na|n/a|n.a.|n.a|nan|null|none|nat|<na>|?|-|--|–|—|.|..|...|\n"
_ERRORS = "#n/a|#na|#div/0!|#value!|#num!|#ref!|#name?|#null!|#nv|#wert!|#n/d"
MISSING = frozenset(f"{_NO_VALUE}|{_ERRORS}".split("|"))
_GAPS = " '’\u00a0\u202f"


def _pattern(decimal: str) -> re.Pattern[str]:
    group = "[" + ("," if decimal == "." else ".") + _GAPS + "]"
    whole = rf"(?:[1-9]\d{{0,2}}(?:{group}\d{{3}})+|\d+)"
    digits = rf"({whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)([eE][-+]?\d+)?"
    unit = "(?:[ \u00a0\u202f]?[%$€£¥])?"
    # Accountants write (5) and 5- for -5.
    return re.compile(rf"([-+−(]?(?:[$€£¥]\s?[-−]?)?){digits}{unit}([-)]?)", re.ASCII)


_NUMBERS = {mark: _pattern(mark) for mark in ".,"}
_DIGITS = {a: str.maketrans(a, ".", b + _GAPS) for a, b in (".,", ",.")}
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d{{1,2}}\1\d{{1,4}}|\d{{1,2}}:\d\d|\d{{4}}-\d\d$"
    rf"|\d{{1,2}}[-. ]+{_MONTH}\b|{_MONTH}[-. ]+\d",
    re.IGNORECASE,
)


def parse_number(cell: str, decimal: str) -> float:
    """NaN if it is none."""
    if not (match := _NUMBERS[decimal].fullmatch(cell)):
        return math.nan
    before, digits, exponent, after = match.groups("")
    value = float(digits.translate(_DIGITS[decimal]) + exponent)
    if ("(" in before) != (after == ")") or math.isinf(value):
        return math.nan
    return -value if after or "-" in before or "−" in before else value


@lru_cache(maxsize=4096)  # each guess looks at the same first cells
def is_number(cell: str) -> bool:
    return any(not math.isnan(parse_number(cell, mark)) for mark in ".,")


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def mostly_numbers(cells: Iterable[str]) -> bool:
    present = [cell for cell in cells if not is_missing(cell)]
    return 2 * sum(map(is_number, present)) >= max(len(present), 1)


@lru_cache(maxsize=4096)
def decimal_mark(cell: str) -> str:
    """The mark that the cell can only be read with; "?" if either would change its value."""
    point, comma = (pattern.fullmatch(cell) for pattern in _NUMBERS.values())
    if point and comma:
        return "?" if "." in cell or "," in cell else ""
    return "." if point else "," if comma else ""


def column_mark(cells: Iterable[str]) -> str:
    """As `decimal_mark`, by the most cells that can tell."""
    votes = Counter(map(decimal_mark, cells))
    if votes["."] or votes[","]:
        return "." if votes["."] >= votes[","] else ","
    return "?" if votes["?"] else ""
