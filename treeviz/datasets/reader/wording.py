"""Notices, and users' words: tidying them, matching them and quoting them."""

import unicodedata
from collections.abc import Iterable, Sequence
from enum import IntEnum

import pandas as pd

from treeviz.datasets import TableError


class Rank(IntEnum):
    """What a notice tells of, the most serious first."""

    GIVEAWAY, DOUBT, LOSS, CHANGE, OMISSION = range(5)


Notice = tuple[Rank, str]
Reading = tuple[pd.Series, list[Notice]]  # values, and what to tell of them
LONGEST = 80


def in_order(notices: Iterable[Notice]) -> list[str]:
    return [text for _, text in sorted(notices, key=lambda notice: notice[0])]


def tidy(text: str) -> str:
    """Text on one line, without the differences that nobody can see."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def position_of(wanted: object, names: Sequence[str], noun: str) -> int:
    """Where a name is, whatever its letter case and padding."""
    name = tidy(str(wanted))
    alike = [at for at, other in enumerate(names) if tidy(other).casefold() == name.casefold()]
    if not alike:
        raise TableError(f"There is no {noun} {quoted(name)}. Choose from {listed(names, 30)}.")
    return next((at for at in alike if names[at] == name), alike[0])


def quoted(text: object) -> str:
    text = " ".join(str(text).splitlines())
    return f"“{text}”" if len(text) <= LONGEST else f"“{text[:LONGEST]}…”"


def listed(texts: Sequence[object], most: int = 5) -> str:
    rest = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(map(quoted, texts[:most])) + rest


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
