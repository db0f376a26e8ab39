"""Random draws that a seed repeats on every machine and in every release.

Python promises that only of `Random(number).random()`: not of `shuffle` or `choice`, and NumPy
promises it of no Generator. Printed worksheets rest on this file, so no draw in it may change.
"""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """`Dice("sheet", 7, 12)`: any other words or numbers give unrelated draws."""

    def __init__(self, *seed: str | int) -> None:
        digest = sha256("/".join(map(str, seed)).encode()).digest()
        self._random = Random(int.from_bytes(digest, "big")).random

    def roll(self, low: int, high: int) -> int:
        """A whole number, which may be either end."""
        return low + int(self._random() * (high - low + 1))

    def pick(self, items: Sequence[T]) -> T:
        return items[self.roll(0, len(items) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Never give this a set, whose order differs from run to run."""
        left = list(items)
        return [left.pop(self.roll(0, len(left) - 1)) for _ in range(len(left))]

    def some(self, items: Sequence[T], count: int) -> list[T]:
        """So many of the items, in the order that they had."""
        return [items[place] for place in sorted(self.shuffled(range(len(items)))[:count])]
