"""Accounts for every line of a table's file, and says what was guessed."""

from collections import Counter
from collections.abc import Iterator

from kmeans_gui.data.dataset import Note
from kmeans_gui.data.tables.table import Table
from kmeans_gui.i18n import tr, trn


def count_lines(table: Table, used: int) -> dict[str, int]:
    """How many are "header" and "data", and how many were skipped for each other reason."""
    lines = table.layout.lines + Counter(table.not_data.values())
    lines["missing"] = table.n_rows - used - len(table.not_data)
    lines["data"] = used + lines.pop("continued", 0)
    return dict(+lines)


def layout_notes(table: Table, used: int) -> Iterator[Note]:
    layout, lines = table.layout, Counter(count_lines(table, used))
    if table.line_numbers is not None:
        header, data, total = lines["header"], lines["data"], lines.total()
        text = trn(
            "{n} line: {header:,} of header, {data:,} of data, {skipped:,} skipped.",
            "{n} lines: {header:,} of header, {data:,} of data, {skipped:,} skipped.",
            total, header=header, data=data, skipped=total - header - data,
        )  # fmt: skip
        yield Note(text, "lines")
    texts = {
        "above": trn(
            "Skipped {n} line above the table.",
            "Skipped {n} lines above the table.",
            lines["above"],
        ),
        "empty": trn("Skipped {n} empty line.", "Skipped {n} empty lines.", lines["empty"]),
        "comment": trn("Skipped {n} comment.", "Skipped {n} comments.", lines["comment"]),
        "note": trn(
            "Skipped {n} row of words ({place}).",
            "Skipped {n} rows of words (the first: {place}).",
            lines["note"],
            place=table.place(
                min((r for r, kind in table.not_data.items() if kind == "note"), default=0)
            ),
        ),
        "total": trn(
            "Skipped {n} row of totals at the end.",
            "Skipped {n} rows of totals at the end.",
            lines["total"],
        ),
        "footer": trn(
            "Skipped {n} row at the end.", "Skipped {n} rows at the end.", lines["footer"]
        ),
    }
    yield from (Note(text) for reason, text in texts.items() if lines[reason])
    if quotes := layout.literal_quotes:
        yield Note(
            trn(
                "A quote on line {line:,} would swallow rows, so it is read as plain text.",
                "Quotes on {n} lines, from line {line:,}, would swallow rows, so they are read "
                "as plain text.",
                len(quotes),
                line=quotes[0],
            )
        )
    if len(layout.sheets) > 1:
        sheet, count = layout.options.sheet, len(layout.sheets)
        yield Note(tr("From the sheet “{sheet}”, one of {count}.", sheet=sheet, count=count))
    if layout.assumed_encoding:
        text = tr("The text is not Unicode, so the Western code page (cp1252) is assumed.")
        yield Note(text, option="--encoding")
