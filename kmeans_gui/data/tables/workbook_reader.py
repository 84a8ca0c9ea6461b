"""Run as a script: prints a workbook's sheet names as a line of JSON, then one sheet as CSV."""

import csv
import json
import sys

from python_calamine import CalamineWorkbook, SheetTypeEnum

_MOST_MEMORY = 4 << 30


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return str(cell).replace("\r\n", "\n").replace("\r", "\n")


def _has_digits(rows: list[list[str]]) -> bool:
    """A cover sheet may well have a year or a date on it."""
    numeric = (row for row in rows if any(cell.lstrip("-")[:1].isdigit() for cell in row))
    return 2 * sum(1 for _ in numeric) >= max(sum(map(any, rows)), 3)


def main(path: str, wanted: str) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    with open(path, "rb") as file:  # noqa: PTH123
        book = CalamineWorkbook.from_filelike(file)
    sheets = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    options = [name for name in sheets if name.lower() == wanted.lower()] if wanted else sheets
    options = options or [name for number, name in enumerate(sheets, 1) if str(number) == wanted]
    chosen, rows = None, []
    for name in options:
        rows = [list(map(_text, row)) for row in book.get_sheet_by_name(name).to_python()]
        if len(options) == 1 or _has_digits(rows[:1000]):
            chosen = name
            break
    with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False) as out:
        out.write(json.dumps([sheets, chosen]) + "\n")
        csv.writer(out, lineterminator="\n").writerows(rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
