"""Cutting text to length, so that two names never come to look alike."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from os.path import commonprefix

LONGEST_NAME = 60
FEWEST_LETTERS = 6  # of the end of a word, for it to be worth showing
WORD_START = re.compile(r"(?<=[ _])[^ _]|(?<=[a-z])[A-Z0-9]")


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def name(text: str, most: int = LONGEST_NAME, among: Iterable[str] = ()) -> str:
    """A name from the user's table, cut so that it looks like none of those that it is `among`."""
    return text if len(text) <= most else short_names([*among, text], most)[-1]


def short_names(names: Iterable[str], most: int = LONGEST_NAME) -> list[str]:
    """Names of at most `most` letters each, which differ wherever the whole ones do.

    A long name keeps its beginning and its last words. Those that then look alike show where they
    first differ instead, and any that still do are numbered.
    """
    names = list(names)
    if max(map(len, names), default=0) <= most:  # as is usual, and this is asked for every node
        return names
    short = {each: _ends(each, most) for each in names}
    for group in _alike(short):
        parting = len(commonprefix(group))  # noqa: RUF071 (these are no paths)
        short |= {each: _around(each, parting, most) for each in group}
    for place, each in enumerate(chain(*_alike(short)), 1):
        short[each] = f"{shorten(short[each], max(most - len(f' #{place}'), 2))} #{place}"
    return [short[each] for each in names]


def _ends(text: str, most: int) -> str:
    """The end gets about a third of the room, and at most half."""
    if len(text) <= most:
        return text
    starts = (word.start() for word in WORD_START.finditer(text, len(text) - most // 2))
    third = len(text) - most // 3
    no_word = third if most // 3 >= FEWEST_LETTERS else len(text)
    tail = text[min(starts, key=lambda start: abs(start - third), default=no_word) :]
    return f"{text[: most - len(tail) - 1].rstrip(' _')}…{tail}"


def _around(text: str, place: int, most: int) -> str:
    """The first letters of a text, and then as much as fits from the word at `place` on."""
    head = most // 4
    word = max(text.rfind(" ", 0, place), text.rfind("_", 0, place)) + 1
    start = max(word, place - head)
    if start <= head + 1:
        return shorten(text, most)
    return f"{text[:head].rstrip()}…{shorten(text[start:], most - head - 1)}"


def _alike(short: dict[str, str]) -> list[list[str]]:
    """The groups of whole names that share a short one."""
    groups = defaultdict(list)
    for whole, cut in short.items():
        groups[cut].append(whole)
    return [group for group in groups.values() if len(group) > 1]
