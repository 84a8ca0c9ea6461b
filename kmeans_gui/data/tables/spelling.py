"""How numbers, dates and missing values are written."""

import re

MISSING = frozenset(
    (
        "",
        "na",
        "n/a",
        "n.a.",
        "n.a",
        "nan",
        "null",
        "none",
        "nat",
        "<na>",
        "#n/a",
        "#na",
        "?",
        "-",
        "--",
        "–",
        "—",
        ".",
        "\\n",
    )
)
# What may stand around or within a number without changing it.
DECORATION = "$€£¥%+) '’\u00a0\u202f"


def number_pattern(decimal: str) -> str:
    """For Python and for DuckDB alike."""
    group = "[" + ("," if decimal == "." else ".") + " '’\u00a0\u202f]"
    whole = rf"(?:[1-9]\d{{0,2}}(?:{group}\d{{3}})+|\d+)"
    digits = rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    sign, gap = "[-+−]?", "[ \u00a0\u202f]?"
    amount = rf"(?:[$€£¥]{gap}{sign})?{digits}(?:{gap}[%$€£¥])?"
    return rf"(?:{sign}{amount}|\({amount}\)|{amount}-)"  # accountants write (5) and 5- for -5


WITH_POINT, WITH_COMMA = (re.compile(number_pattern(mark), re.ASCII) for mark in ".,")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d{{1,2}}\1\d{{1,4}}\b|\d{{1,2}}:\d\d|\d{{4}}-\d\d$"
    rf"|\d{{1,2}}[-. ]+{_MONTH}\b|{_MONTH}[-. ]+\d",
    re.IGNORECASE,
)


def is_number(cell: str) -> bool:
    return bool(WITH_POINT.fullmatch(cell) or WITH_COMMA.fullmatch(cell))


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def is_date(cell: str) -> bool:
    return bool(_DATE.match(cell))


def decimal_mark(cell: str) -> str:
    """The mark that the cell can only be read with; "?" if either would change its value."""
    point, comma = WITH_POINT.fullmatch(cell), WITH_COMMA.fullmatch(cell)
    if point and comma:
        return "?" if "." in cell or "," in cell else ""
    return "." if point else "," if comma else ""
