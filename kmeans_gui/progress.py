"""Long work says how far it is; whoever listens may stop it by raising `Cancelled`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float | None], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


class Cancelled(Exception):
    """Nobody wants the result any more."""


def report(doing: str, fraction: float | None = None) -> None:
    listener = _listener.get()
    if listener is not None:
        listener(doing, fraction)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def task(doing: str, fraction: float | None = None) -> Iterator[None]:
    """Speak for everything inside: its reports can still cancel, but they say `doing`."""
    outer = _listener.get() or (lambda *_: None)
    outer(doing, fraction)
    with listening(lambda *_: outer(doing, fraction)):
        yield
