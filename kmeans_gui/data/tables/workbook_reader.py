"""Run as a script: takes a workbook, and gives its sheets' names and one sheet's filled rows."""

import io
import marshal
import re
import sys
import zipfile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def _without_gaps(raw: bytes) -> tuple[bytes, list[int]]:
    """An .xlsx file with its rows moved together, and the old line of each new one.

    The reader fills the whole range up to the last cell, even for one stray space far down.
    """
    if not zipfile.is_zipfile(io.BytesIO(raw)):
        return raw, []
    with zipfile.ZipFile(io.BytesIO(raw)) as old:
        parts = {name: old.read(name) for name in old.namelist() if "/media/" not in name}
    sheets = {name: part for name, part in parts.items() if name.startswith("xl/worksheets/")}
    numbers = sorted(
        {int(n) for part in sheets.values() for n in re.findall(rb'<row r="(\d+)', part)}
    )
    if not numbers or numbers[-1] < 2 * len(numbers) + 10_000:
        return raw, []
    places = {b"%d" % number: b"%d" % place for place, number in enumerate(numbers, 1)}
    reference = re.compile(rb'(<(?:c|row) r="[A-Z]*)(\d+)')
    with zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name, part in parts.items():
            moved = reference.sub(lambda m: m[1] + places[m[2]], part) if name in sheets else part
            new.writestr(name, moved)
    return file.getvalue(), [number - 1 for number in numbers]


def _filled_rows(sheet: CalamineSheet) -> dict[int, list[object]]:
    rows: dict[int, list[object]] = {}
    for line, row in enumerate(sheet.iter_rows() if sheet.height else ()):
        if row.count("") < len(row) and any(str(cell).strip() for cell in row):
            rows[line] = [cell if type(cell) in (float, int) else str(cell) for cell in row]
    used = [
        i
        for i, cells in enumerate(zip(*rows.values(), strict=True))
        if cells.count("") < len(cells)
    ]
    return (
        rows
        if len(used) == sheet.width
        else {line: [row[i] for i in used] for line, row in rows.items()}
    )


def _has_numbers(rows: list[list[object]]) -> bool:
    """A cover sheet may well have a year or a date on it."""
    numeric = (row for row in rows if any(str(cell).lstrip("-")[:1].isdigit() for cell in row))
    return 2 * sum(1 for _ in numeric) >= max(len(rows), 3)


def main(wanted: str) -> None:
    raw = sys.stdin.buffer.read()
    raw, old_lines = _without_gaps(raw)
    book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    options = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if wanted:
        options = [name for name in names if name.lower() == wanted.lower()]
        options = options or [name for number, name in enumerate(names, 1) if str(number) == wanted]
    chosen, rows = None, {}
    for name in options:
        rows = _filled_rows(book.get_sheet_by_name(name))
        if len(options) == 1 or _has_numbers(list(rows.values())[:1000]):
            chosen = name
            break
    lines = [old_lines[line] for line in rows] if old_lines else list(rows)
    marshal.dump((names, chosen, lines, list(rows.values())), sys.stdout.buffer)


if __name__ == "__main__":
    main(*sys.argv[1:])
