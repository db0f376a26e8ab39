"""Letting a caller follow long work, and stop it."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain, islice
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


def now_and_then(watcher: Callable[[], object], pause: float = 0.1) -> Callable[[], None]:
    """A watcher that is too slow for every checkpoint, with `pause` seconds before each call."""
    due = time.monotonic() + pause

    def look() -> None:
        nonlocal due
        if time.monotonic() > due:
            watcher()
            due = time.monotonic() + pause

    return look


def checkpoint() -> None:
    _watcher.get()()


def paced(items: Iterable[T]) -> Iterable[T]:
    """The items of a long loop of small jobs, with a checkpoint now and then. It reads ahead."""
    if isinstance(items, list) and len(items) < PACE:
        return items
    return chain.from_iterable(_stretches(iter(items)))


def _stretches(items: Iterator[T]) -> Iterator[list[T]]:
    while len(stretch := list(islice(items, PACE))) == PACE:
        yield stretch
        checkpoint()
    yield stretch
