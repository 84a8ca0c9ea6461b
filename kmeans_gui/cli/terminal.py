"""Progress and tables on a terminal."""

import re
import sys
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from kmeans_gui import progress
from kmeans_gui.i18n import tr
from kmeans_gui.model.prepared import PreparedData, dwarfing_note

_SECONDS_BETWEEN_LINES = 0.2


@contextmanager
def progress_line() -> Iterator[None]:
    """One line on standard error, rewritten in place, and only if someone is watching."""
    due, width = time.monotonic() + _SECONDS_BETWEEN_LINES, 0

    def show(doing: str, fraction: float | None) -> None:
        nonlocal due, width
        if time.monotonic() > due and sys.stderr.isatty():
            line = doing if fraction is None else f"{doing} ({fraction:.0%})"
            due, width = time.monotonic() + _SECONDS_BETWEEN_LINES, max(width, len(line))
            print(f"\r{line:{width}}", end="", file=sys.stderr, flush=True)

    try:
        with progress.listening(show):
            yield
    finally:
        if width:
            print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)


def aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)) for row in rows)


def data_notes(prepared: PreparedData, options: Namespace, *, to_stderr: bool) -> list[str]:
    """What was skipped or looks wrong. Beside JSON, a person still sees it on standard error."""
    # Beside JSON, the counts of lines are in the JSON.
    shown = (note for note in prepared.dataset.notes if not (to_stderr and note.topic == "lines"))
    told = "--groups" * (options.groups is not None)  # then it is no guess to overrule
    notes = [with_option(note.text, note.option * (note.option != told)) for note in shown]
    if prepared.dwarfing and not prepared.standardized:
        wide, narrow = (prepared.dataset.columns[index] for index in prepared.dwarfing)
        notes.append(with_option(dwarfing_note(wide, narrow), "--standardize"))
    for note in notes * to_stderr:
        print(printable(note), file=sys.stderr)
    return notes


def with_option(text: str, option: str) -> str:
    return tr("{text} See {option}.", text=text, option=option) if option else text


def printable(text: str) -> str:
    """A file's text must not steer the terminal, nor fail on one that lacks its letters."""
    plain = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", text)
    encoding = sys.stdout.encoding or "utf-8"
    return plain.encode(encoding, "replace").decode(encoding)
