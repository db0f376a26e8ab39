"""Letting a caller follow long work, and stop it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
PACE = 500  # small jobs between checkpoints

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


def paced(items: Iterable[T]) -> Iterator[T]:
    """The items of a long loop of small jobs, with a checkpoint now and then."""
    for count, item in enumerate(items, 1):
        if count % PACE == 0:
            checkpoint()
        yield item
