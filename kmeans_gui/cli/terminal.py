"""Progress and tables on a terminal."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from kmeans_gui import progress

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
