"""Workbooks, read in a process of their own.

The reader holds the interpreter's lock for as long as it works, and a damaged file can make it ask
for more memory than there is. Apart, it can neither freeze the window nor take it down.
"""

import marshal
import subprocess
import sys
import tempfile
from bisect import bisect_left
from contextlib import suppress
from pathlib import Path

import numpy as np

from kmeans_gui import progress
from kmeans_gui.data.tables.build import build_table
from kmeans_gui.data.tables.cells import as_text, typed_cells
from kmeans_gui.data.tables.header import Record, find_header
from kmeans_gui.data.tables.table import Layout, ReadOptions, Table, check_table_size
from kmeans_gui.errors import InputError
from kmeans_gui.i18n import tr

READER_FLAG = "--read-workbook"  # a packaged program has no Python but itself
_READER = Path(__file__).with_name("workbook_reader.py")


def read_workbook(name: str, raw: bytes, options: ReadOptions, layout: Layout) -> Table:
    layout.sheets, sheet, lines, rows = marshal.loads(_run_reader(name, raw, options.sheet or ""))
    if sheet is None:
        message = (
            tr("There is no sheet “{sheet}”. The sheets are: {sheets}.")
            if options.sheet
            else tr("There are no numbers in any sheet that is shown. The sheets are: {sheets}.")
        )
        raise InputError(message.format(sheet=options.sheet, sheets=", ".join(layout.sheets)))
    layout.options = ReadOptions(
        sheet=sheet, decimal=options.decimal, header=options.header, skip_rows=options.skip_rows
    )
    check_table_size(len(rows), len(rows[0]) if rows else 0)
    top = zip(lines, rows[: 600 + (options.skip_rows or 0)], strict=False)
    records = [Record(line, line + 1, [as_text(cell).strip() for cell in row]) for line, row in top]
    by_line = {record.line: "\t".join(record.cells) for record in records}
    layout.first_lines = [by_line.get(line, "") for line in range(min(lines[-1] + 1, 40))]
    header = find_header(records, layout.options)
    layout.options, first = header.options, bisect_left(lines, header.first_line)
    above, empty = (
        header.options.skip_rows or 0,
        lines[-1] + 1 - header.first_line - len(rows[first:]),
    )
    layout.lines.update({"above": above, "header": header.first_line - above, "empty": empty})
    arrays = [np.array(column, object) for column in zip(*rows[first:], strict=True)]
    names, numbers = header.names or [""] * len(arrays), np.array(lines[first:]) + 1
    return build_table(name, names, arrays, typed_cells(arrays), options, layout, numbers)


def _run_reader(name: str, raw: bytes, sheet: str) -> bytes:
    import psutil

    script = [READER_FLAG] if getattr(sys, "frozen", False) else ["-P", str(_READER)]
    command, hidden = [sys.executable, *script, sheet], getattr(subprocess, "CREATE_NO_WINDOW", 0)
    most = (350 << 20) + 60 * len(raw)  # a few bytes can describe millions of cells

    def family() -> list[psutil.Process]:
        """On Windows, a virtual environment's Python starts the real one."""
        first = psutil.Process(reader.pid)
        return [first, *first.children(recursive=True)]

    with tempfile.TemporaryFile() as book:
        book.write(raw)
        book.seek(0)
        with subprocess.Popen(
            command,
            stdin=book,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=hidden,
        ) as reader:
            try:
                while True:
                    with suppress(subprocess.TimeoutExpired):
                        output = reader.communicate(timeout=0.05)[0]
                        break
                    progress.report(tr("Reading {name}", name=name))
                    with suppress(psutil.Error):
                        if sum(each.memory_info().rss for each in family()) > most:
                            break
            finally:
                with suppress(psutil.Error):
                    for each in family()[::-1] if reader.poll() is None else ():
                        each.kill()
    if reader.returncode != 0:
        raise InputError(tr("It is damaged or protected, or its cells span too large a range."))
    return output
