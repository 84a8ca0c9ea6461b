"""Workbooks, read in a process of their own.

The reader holds the interpreter's lock for as long as it works, and a damaged file can make it ask
for more memory than there is. Apart, it can neither freeze the window nor take it down.
"""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from kmeans_gui import progress
from kmeans_gui.data.tables.table import Reading, Table
from kmeans_gui.data.tables.text import read_utf8
from kmeans_gui.errors import InputError

_READER = Path(__file__).with_name("workbook_reader.py")


def read_workbook(path: Path, reading: Reading) -> Table:
    command = [sys.executable, "-P", str(_READER), str(path), reading.sheet or ""]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as reader:
        try:
            output = _wait_for(reader, path.name)
        finally:
            reader.kill()
    if reader.returncode != 0:
        raise InputError("It is damaged, protected, too large or not a workbook.")
    first_line, _, data = output.partition(b"\n")
    sheets, sheet = json.loads(first_line)
    if sheet is None:
        wanted = (
            f"is no sheet “{reading.sheet}”" if reading.sheet else "are no numbers in any sheet"
        )
        raise InputError(f"There {wanted}. The sheets are: {', '.join(sheets)}.")
    table = read_utf8(path.name, data, reading, ",")
    return replace(table, sheets=tuple(sheets), sheet=sheet)


def _wait_for(reader: "subprocess.Popen[bytes]", name: str) -> bytes:
    while True:
        try:
            return reader.communicate(timeout=0.05)[0]
        except subprocess.TimeoutExpired:
            progress.report(f"Reading {name}")
