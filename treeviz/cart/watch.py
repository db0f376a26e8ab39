"""Letting a caller follow long work, and stop it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_watcher: ContextVar[Callable[[], object]] = ContextVar("watcher", default=lambda: None)


@contextmanager
def watching(watcher: Callable[[], object]) -> Iterator[None]:
    """Have `watcher` called many times a second while trees grow. If it raises, the work ends."""
    before = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(before)


def checkpoint() -> None:
    _watcher.get()()
