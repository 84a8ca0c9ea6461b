"""Orange's tab-separated format."""

import re
from collections.abc import Sequence

from kmeans_gui.data.tables.header import Header
from kmeans_gui.data.tables.spelling import is_number

_TYPE = re.compile(r"c|d|s|t|continuous|discrete|string|time|\S+( \S+)+|")


def column_roles(lines: Sequence[bytes], header: Header) -> dict[int, str] | None:
    """Orange's two further header lines give each column's type and role."""
    rows = [line.decode(errors="replace").rstrip("\r\n").split("\t") for line in lines]
    if (
        len(rows) < 2
        or not {"c", "d", "continuous", "discrete"} & set(rows[0])
        or any(map(is_number, rows[1]))
    ):
        return None
    if not all(map(_TYPE.fullmatch, rows[0])):
        return None
    roles = {
        i: "categories" for i, kind in enumerate(rows[0]) if kind not in ("c", "continuous", "")
    }
    flags = {
        "class": "class",
        "c": "class",
        "meta": "text",
        "m": "text",
        "ignore": "text",
        "i": "text",
    }
    return roles | {
        i: flags[flag.split()[0]]
        for i, flag in enumerate(rows[1])
        if flag.strip() and flag.split()[0] in flags
    }
