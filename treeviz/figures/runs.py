"""Keeping a Scene small: what stays the same from notch to notch is drawn once."""

from collections.abc import Hashable, Iterable, Iterator
from typing import TypeVar

from treeviz.player import Span

T = TypeVar("T", bound=Hashable)


def lasting(frames: Iterable[Iterable[T]]) -> Iterator[tuple[T, Span]]:
    """Given the things at each notch, each thing with a run of notches for which it stays."""
    since: dict[T, int] = {}
    notch = 0
    for notch, things in enumerate(frames):
        now = {thing: since.pop(thing, notch) for thing in things}
        yield from ((thing, (first, notch)) for thing, first in since.items())
        since = now
    yield from ((thing, (first, notch + 1)) for thing, first in since.items())
